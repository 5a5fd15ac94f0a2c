"""What rebuilds a shipped model or a published table. Each takes the data folder as an argument."""

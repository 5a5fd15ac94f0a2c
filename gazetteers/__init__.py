"""The name lists inside the bundled model, and how they are made."""

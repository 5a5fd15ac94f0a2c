"""Writing entities, and the transcripts around them, in each output format."""

"""The Italian model, and the EVALITA 2011 task repeated on KIND."""

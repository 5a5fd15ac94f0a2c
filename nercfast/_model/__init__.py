"""What a model is made of, and the file that holds it."""

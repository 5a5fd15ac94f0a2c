"""Lists of names, in marisa-tries."""

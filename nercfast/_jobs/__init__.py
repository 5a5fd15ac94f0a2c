"""Tagging an archive: inputs are grouped into tasks, and a task gives pieces of the output."""

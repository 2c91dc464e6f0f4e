"""Writes edited data back into a file, and leaves the rest of its text as it was typed."""

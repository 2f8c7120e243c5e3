"""Term banks to entries, and settled entries back to files."""

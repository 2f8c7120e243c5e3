"""A job's segments, and edits to their translations."""

"""A job under review: its flags, what was decided, undo and saving. The screen only shows it."""

"""The review screen. Only this package knows Textual."""

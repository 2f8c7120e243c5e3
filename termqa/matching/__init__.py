"""The one matcher: where the terms are in a text, in any of their forms."""

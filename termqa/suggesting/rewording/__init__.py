"""Puts a term in the place of other words, and mends the grammar around it."""

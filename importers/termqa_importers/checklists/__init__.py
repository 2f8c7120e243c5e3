"""Checklists: the rules that users write for themselves, in a table or in Xbench."""

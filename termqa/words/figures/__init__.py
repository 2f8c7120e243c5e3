"""Reads the figures of a text as its locale means them. `text.Figures` is the way in."""

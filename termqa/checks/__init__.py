"""The checks, which turn a batch of segments into findings."""

"""From term banks and segments to findings."""

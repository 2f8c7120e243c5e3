"""Words and their forms: what one language needs, with no notion of a term."""

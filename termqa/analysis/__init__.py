"""How often terms occur, how fixed they are, and what is used instead."""

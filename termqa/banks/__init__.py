"""How the entries of term banks are understood."""

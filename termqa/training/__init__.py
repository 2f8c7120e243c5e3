"""What a morph-masking model needs from the matcher: dictionaries, constraints and data."""

"""The check of terms: what is missing, nearly right, forbidden or not kept."""

"""From an entry as a person wrote it to its terms: brackets, slashes and notes."""

"""The check of doubled words, spaces, brackets and punctuation."""

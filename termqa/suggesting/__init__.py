"""Better translations to offer for a flagged segment."""

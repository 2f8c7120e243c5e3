"""What reviewers decide: the records, their store, and the rules for making and applying them."""

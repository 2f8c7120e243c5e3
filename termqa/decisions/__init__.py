"""What reviewers decide, and the files that keep it."""

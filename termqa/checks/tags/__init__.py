"""The check of tags, placeholders and addresses."""

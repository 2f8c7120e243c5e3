"""Running the checks over files, and saving edits into them."""

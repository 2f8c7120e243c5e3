"""The candidate terms of a job that has no bank, and how each was translated."""

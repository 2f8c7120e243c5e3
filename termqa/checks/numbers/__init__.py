"""The `numbers` check: values, units, dates, times and codes that a translation changes."""

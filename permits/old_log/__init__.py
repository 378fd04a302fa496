"""Permits from the years before Siltline, imported from the village's old log."""

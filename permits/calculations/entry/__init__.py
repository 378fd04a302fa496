"""Entering a drainage study by hand, as rows."""

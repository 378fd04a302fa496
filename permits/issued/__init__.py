"""Permits that have been issued, or are deemed to have been."""

"""Runoff, pond routing and soil loss, in US customary units. It knows no law, and imports no Django."""

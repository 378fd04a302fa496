"""Violations, what the village does about them, and appeals."""

"""Inspections by the village: of a site, and of a pond long after."""

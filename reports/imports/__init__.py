"""Importing a village's old permit log, and the county's list of parcels."""

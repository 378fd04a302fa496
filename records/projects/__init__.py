"""A project is the file for one site: its address and parcels, its parties, and who may see it."""

"""The file folder: a site, its parties, and who may see it."""

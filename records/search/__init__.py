"""Finding projects, parcels and parties by any of their words."""

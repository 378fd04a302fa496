"""Changes to an issued permit: amendments, extensions and transfers."""

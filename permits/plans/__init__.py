"""A plan's contents and figures, version by version, held against the standards."""

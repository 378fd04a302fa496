"""A plan's contents and figures, version by version, checked against the ordinance's standards."""

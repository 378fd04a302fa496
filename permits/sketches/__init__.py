"""A plan that a homeowner draws in the browser: measured here, printed to scale, and filed as the plan."""

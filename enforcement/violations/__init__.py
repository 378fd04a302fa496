"""A violation: what, under which sections, by whom, and for which days."""

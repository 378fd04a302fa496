"""Which permits a site needs, and the village's letters and determinations on that question."""

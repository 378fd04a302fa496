"""Which permits a site needs, and the village's written word on that."""

"""Applications, their review, and the permits that come of them."""

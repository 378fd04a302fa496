"""What follows when a fact of the site changes or a review ends, and what is left for a person to decide."""

"""Who works for the village, who stands in for whom, and everyone's accounts."""

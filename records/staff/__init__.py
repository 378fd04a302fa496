"""Who works for the village, and who stands in for whom."""

"""The reports: for the DNR, for the village board, and the clerk's lists of money."""

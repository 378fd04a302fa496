"""The JSON API, through which other programs read the village's records."""

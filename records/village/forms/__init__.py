"""The forms of the settings pages, by topic."""

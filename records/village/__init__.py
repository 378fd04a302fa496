"""The village's own settings, and its set-up."""

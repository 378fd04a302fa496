"""The village's files, and the mechanisms that every kind of case shares."""

"""Zip files to download: one project's file, or all of the village's records."""

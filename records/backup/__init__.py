"""Backing up, restoring and upgrading a village."""

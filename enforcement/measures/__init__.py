"""Warnings, notices and orders, and how each was served."""

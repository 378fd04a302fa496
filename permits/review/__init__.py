"""Deciding one permit of an application, against the clock."""

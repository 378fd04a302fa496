"""Reviewing and deciding one permit of an application, within the time that the ordinance allows."""

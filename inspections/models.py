"""Django looks here. Each subject keeps its own models."""

from inspections.site_log.models import LogEntry, Rainfall
from inspections.visits.models import Observation, Visit

__all__ = ["LogEntry", "Observation", "Rainfall", "Visit"]

"""Django looks here. Each subject keeps its own models."""

from permits.applications.models import Answers, Application
from permits.issued.models import Permit
from permits.review.models import Notice, Review

__all__ = ["Answers", "Application", "Notice", "Permit", "Review"]

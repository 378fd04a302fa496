"""Django looks here. Each subject keeps its own models."""

from permits.applications.models import Answers, Application
from permits.issued.models import Permit
from permits.plans.models import Finding, Plan, Requirement
from permits.review.models import Notice, Review
from permits.screening.models import Determination, Referral

__all__ = [
    "Answers",
    "Application",
    "Determination",
    "Finding",
    "Notice",
    "Permit",
    "Plan",
    "Referral",
    "Requirement",
    "Review",
]

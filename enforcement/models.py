"""Gathers the models where Django looks for them. Each is defined in its own subject's package."""

from enforcement.abatement.models import Abatement, Cost, Levy
from enforcement.appeals.models import Appeal
from enforcement.complaints.models import Complaint
from enforcement.court.models import Citation, CourtOrder, CourtPayment
from enforcement.measures.models import Measure, Service
from enforcement.violations.models import Violation

__all__ = [
    "Abatement",
    "Appeal",
    "Citation",
    "Complaint",
    "Cost",
    "CourtOrder",
    "CourtPayment",
    "Levy",
    "Measure",
    "Service",
    "Violation",
]

"""The pages that decide a review, under the names that they were released with.

They are defined in `permits.review.steps`. A new step needs no line here.
"""

from permits.review.steps.approving import Approve
from permits.review.steps.asking_for_more import FindIncomplete, RequestInformation
from permits.review.steps.base import Decision, ListDecision
from permits.review.steps.disapproving import Disapprove
from permits.review.steps.reporting import Issue, ReportDeficiencies, SendBack, SendDeficiencies
from permits.review.steps.verifying import Verify

__all__ = [
    "Approve",
    "Decision",
    "Disapprove",
    "FindIncomplete",
    "Issue",
    "ListDecision",
    "ReportDeficiencies",
    "RequestInformation",
    "SendBack",
    "SendDeficiencies",
    "Verify",
]

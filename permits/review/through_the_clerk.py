"""The actions for when one office reviews and another issues, under the names that they were released with.

They are defined in `permits.review.steps`. A new step needs no line here.
"""

from permits.review.steps.reporting import (
    approve_plan,
    issue_permit,
    report,
    report_deficiencies,
    send_back,
    send_deficiencies,
)
from permits.review.steps.verifying import longest_period, verify

__all__ = [
    "approve_plan",
    "issue_permit",
    "longest_period",
    "report",
    "report_deficiencies",
    "send_back",
    "send_deficiencies",
    "verify",
]

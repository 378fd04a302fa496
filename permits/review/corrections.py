"""The actions that correct a review's record, under the names that they were released with.

They are defined in `permits.review.steps`. A new step needs no line here.
"""

from permits.review.steps.late_entry import correct_late_entry, correct_late_withdrawal, unsent_notice
from permits.review.steps.recounting import correct_count, correct_receipt
from permits.review.steps.reissuing import reissue

__all__ = [
    "correct_count",
    "correct_late_entry",
    "correct_late_withdrawal",
    "correct_receipt",
    "reissue",
    "unsent_notice",
]

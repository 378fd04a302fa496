"""The pages that correct a review's record, under the names that they were released with.

They are defined in `permits.review.steps`. A new step needs no line here.
"""

from permits.review.steps.late_entry import CorrectLateEntry
from permits.review.steps.recounting import CorrectCount, CorrectReceipt
from permits.review.steps.reissuing import Reissue

__all__ = ["CorrectCount", "CorrectLateEntry", "CorrectReceipt", "Reissue"]

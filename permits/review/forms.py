"""A review's forms, under the names that they were released with.

They are defined in `permits.review.steps`. A new step needs no line here.
"""

from permits.review.steps.answering import AnswerForm
from permits.review.steps.approving import ApprovalForm, authorization_end
from permits.review.steps.base import ListForm
from permits.review.steps.informing import InformedForm
from permits.review.steps.late_entry import LateEntryForm
from permits.review.steps.recounting import CountForm, ReceiptForm
from permits.review.steps.reissuing import ReissueForm
from permits.review.steps.verifying import VerificationForm

__all__ = [
    "AnswerForm",
    "ApprovalForm",
    "CountForm",
    "InformedForm",
    "LateEntryForm",
    "ListForm",
    "ReceiptForm",
    "ReissueForm",
    "VerificationForm",
    "authorization_end",
]

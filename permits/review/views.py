"""A review's other pages, under the names that they were released with.

They are defined in `permits.review.steps`. A new step needs no line here.
"""

from permits.review.steps.answering import Answer
from permits.review.steps.base import ReviewPage
from permits.review.steps.informing import RecordInformed, TakeBack

__all__ = ["Answer", "RecordInformed", "ReviewPage", "TakeBack"]

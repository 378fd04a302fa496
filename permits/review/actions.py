"""A review's actions, under the names that they were released with.

They are defined in `permits.review.steps`. A new step needs no line here.
"""

from permits.review.steps.answering import answer, answer_tray
from permits.review.steps.approving import approve, query_distant
from permits.review.steps.asking_for_more import find_incomplete, request_information
from permits.review.steps.disapproving import disapprove
from permits.review.steps.informing import BY_PHONE, WAYS_TO_TELL, record_informed, take_back, tell
from permits.review.steps.plan_work import mark

__all__ = [
    "BY_PHONE",
    "WAYS_TO_TELL",
    "answer",
    "answer_tray",
    "approve",
    "disapprove",
    "find_incomplete",
    "mark",
    "query_distant",
    "record_informed",
    "request_information",
    "take_back",
    "tell",
]

"""A review's moves, under the names that they were released with.

They are defined in `permits.review.steps`. A new step needs no line here.
"""

from permits.review.models import Review
from permits.review.steps.answering import ANSWER
from permits.review.steps.approving import APPROVE
from permits.review.steps.asking_for_more import FIND_INCOMPLETE, REQUEST_INFORMATION
from permits.review.steps.disapproving import DISAPPROVE
from permits.review.steps.informing import RECORD_INFORMED, TAKE_BACK
from permits.review.steps.late_entry import CORRECT_LATE_ENTRY
from permits.review.steps.plan_work import ENTER_FIGURES, FEE_IN_LIEU, FIND, MARK, REQUIRE_MORE, REVISE
from permits.review.steps.recounting import CORRECT_COUNT, CORRECT_RECEIPT
from permits.review.steps.reissuing import REISSUE
from permits.review.steps.reporting import ISSUE, REPORT_DEFICIENCIES, SEND_BACK, SEND_DEFICIENCIES
from permits.review.steps.verifying import VERIFY
from records import moves

Move = moves.Move[Review]

__all__ = [
    "ANSWER",
    "APPROVE",
    "CORRECT_COUNT",
    "CORRECT_LATE_ENTRY",
    "CORRECT_RECEIPT",
    "DISAPPROVE",
    "ENTER_FIGURES",
    "FEE_IN_LIEU",
    "FIND",
    "FIND_INCOMPLETE",
    "ISSUE",
    "MARK",
    "RECORD_INFORMED",
    "REISSUE",
    "REPORT_DEFICIENCIES",
    "REQUEST_INFORMATION",
    "REQUIRE_MORE",
    "REVISE",
    "SEND_BACK",
    "SEND_DEFICIENCIES",
    "TAKE_BACK",
    "VERIFY",
    "Move",
]

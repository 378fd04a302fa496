"""Asking the applicant for more: information that the reviewer needs, or a required item that was never sent."""

from collections.abc import Sequence

from accounts.models import User
from permits.plan_room import sending
from permits.plan_room.models import Comment
from permits.review import completeness, notices
from permits.review.models import Notice, Review
from permits.review.prerequisites import has_begun
from permits.review.states import UNDECIDED
from permits.review.steps.base import ListDecision, reviewer_issues
from permits.review.steps.commented import CommentedDecision
from records.moves import Move

REQUEST_INFORMATION = Move[Review](
    "request_information",
    "Request information",
    steps=["review"],
    states=UNDECIDED,
    guard=has_begun,
    offered=reviewer_issues,
)


def request_information(review: Review, *, by: User, items: Sequence[str], comments: Sequence[Comment] = ()) -> None:
    """Ask the applicant for more information. Their answer starts a new review period (`after_information`)."""
    sending.draw_clippings(comments)
    with REQUEST_INFORMATION.making(review, by=by) as act:
        notices.give_list(act, review, Notice.Kind.INFORMATION_REQUEST, items, comments)


class RequestInformation(CommentedDecision):
    move = REQUEST_INFORMATION
    action = request_information
    lead = (
        "The review period stops once the applicant is told, and a new one starts when they answer. The ordinance "
        "does not say outright that a request stops the period, so if the plan cannot pass, a disapproval is safer."
    )
    question = "What do you need?"
    button = "Issue the request"


def first_round(review: Review) -> str:
    """Marking an application incomplete after a request would trade the shorter review period for the longer one."""
    if review.after_information and review.rules.first_round != review.rules.after_information:
        return "This application has already been reviewed as complete. Request information instead."
    return ""


def _can_find_incomplete(review: Review) -> str:
    return first_round(review) or completeness.unsent_notice(review)


FIND_INCOMPLETE = Move[Review](
    "find_incomplete", "Mark incomplete", steps=["verify"], states=UNDECIDED, guard=_can_find_incomplete
)


def find_incomplete(review: Review, *, by: User, items: Sequence[str]) -> None:
    """Tell the applicant that required items are missing. The full period (`first_round`) starts when they arrive."""
    with FIND_INCOMPLETE.making(review, by=by) as act:
        notices.give_list(act, review, Notice.Kind.INCOMPLETE, items)


class FindIncomplete(ListDecision):
    move = FIND_INCOMPLETE
    action = find_incomplete
    title = "Mark the application incomplete"
    lead = (
        "Use this when the applicant did not send something that the ordinance requires. "
        "The full review period starts when the missing items arrive."
    )
    question = "What is missing?"
    button = "Issue the notice"

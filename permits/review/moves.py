"""Who may do what to a review, and when. Actions, pages and buttons all ask here."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

from accounts.models import User
from ordinances import words
from ordinances.permit_rules import Step
from permits.review import checklist
from permits.review.models import WITH_APPLICANT, Review, State
from records.access import Who
from records.act import Act
from records.acting import acting_on
from records.refusals import Refusal


@dataclass(frozen=True)
class Move:
    """A move belongs to its `states`. There, a `guard` can still hold it up, and says what would free it."""

    page: str
    label: str
    step: Step
    states: Collection[State]
    guard: Callable[[Review], str] = lambda review: ""
    members: bool = False

    def who(self, review: Review) -> Who:
        return Who(review.rules.roles(self.step), members=self.members)

    def obstacle(self, review: Review) -> str:
        if review.state in self.states:
            return self.guard(review)
        if review.state == State.DEEMED_APPROVED and review.permit:
            return f"Too late: {review} was deemed approved at the end of {words.weekday(review.permit.issued_on)}."
        return f"That cannot be done now. {review} stands as “{review.get_state_display()}”."

    @contextmanager
    def making(self, review: Review, *, by: User, at: datetime | None = None, confirmed: bool = False) -> Iterator[Act]:
        with acting_on(review.project, review, by=by, who=self.who(review), at=at, confirmed=confirmed) as act:
            if obstacle := self.obstacle(review):
                raise Refusal(obstacle)
            yield act


def _fee_is_in(review: Review) -> str:
    return "The review begins when the fee is paid or waived." if review.state == State.AWAITING_FEE else ""


def _nothing_lacks(review: Review) -> str:
    if lacking := checklist.lacking(review):
        return (
            f"The checklist marks {words.counted(len(lacking), 'item')} as lacking. Change the mark, or ask for more."
        )
    return _fee_is_in(review)


def _first_round(review: Review) -> str:
    # Otherwise this would trade the shorter clock for the longer one.
    return "It has been reviewed as complete. Request information instead." if review.after_information else ""


def _came_on_paper(review: Review) -> str:
    return "" if review.received_on_paper else "It came in online, so its date is certain."


UNDECIDED = [State.AWAITING_FEE, State.IN_REVIEW]

MARK = Move("review", "Review the plan", "review", [State.AWAITING_FEE, State.IN_REVIEW, *WITH_APPLICANT])
APPROVE = Move("approve", "Approve", "review", UNDECIDED, _nothing_lacks)
REQUEST_INFORMATION = Move("request_information", "Request information", "review", UNDECIDED, _fee_is_in)
FIND_INCOMPLETE = Move("find_incomplete", "Mark incomplete", "review", UNDECIDED, _first_round)
DISAPPROVE = Move("disapprove", "Disapprove", "review", UNDECIDED, _fee_is_in)
RECORD_INFORMED = Move("record_informed", "Record that the applicant was told", "inform", [State.NOT_YET_INFORMED])
TAKE_BACK = Move("take_back", "Take the letter back", "review", [State.NOT_YET_INFORMED])
ANSWER = Move("answer", "Answer the village", "intake", WITH_APPLICANT, members=True)
CORRECT_RECEIPT = Move("correct_receipt", "Correct the date of receipt", "intake", UNDECIDED, _came_on_paper)
CORRECT_LATE_ENTRY = Move(
    "correct_late_entry", "Correct: the applicant was told in time", "review", [State.DEEMED_APPROVED]
)
CORRECT_EARLY_RECEIPT = Move(
    "correct_early_receipt", "Correct: it was received later", "review", [State.DEEMED_APPROVED], _came_on_paper
)

DECISIONS = [APPROVE, REQUEST_INFORMATION, FIND_INCOMPLETE, DISAPPROVE]
CORRECTIONS = [CORRECT_RECEIPT, CORRECT_LATE_ENTRY, CORRECT_EARLY_RECEIPT]

"""Who may do what to a review, and when. Actions, pages and buttons all ask here."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

from accounts.models import User
from ordinances import words
from ordinances.permit_rules import Step
from permits.review import checklist, clock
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
        # The applicant may read this, so it says nothing of a letter that has not gone out.
        return f"That cannot be done while {review} stands as it does. See the project's page."

    @contextmanager
    def making(self, review: Review, *, by: User, at: datetime | None = None, confirmed: bool = False) -> Iterator[Act]:
        with acting_on(review.project, review, by=by, who=self.who(review), at=at, confirmed=confirmed) as act:
            if obstacle := self.obstacle(review):
                raise Refusal(obstacle)
            yield act


def _fee_is_in(review: Review) -> str:
    return "The review begins when the fee is paid or waived." if clock.complete_at(review) is None else ""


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
# An answer may never come, or turn out not to be needed.
DECIDABLE = [*UNDECIDED, *WITH_APPLICANT]

MARK = Move("review", "Review the plan", "review", DECIDABLE)
APPROVE = Move("approve", "Approve", "review", DECIDABLE, _nothing_lacks)
REQUEST_INFORMATION = Move("request_information", "Request information", "review", UNDECIDED, _fee_is_in)
FIND_INCOMPLETE = Move("find_incomplete", "Mark incomplete", "review", UNDECIDED, _first_round)
DISAPPROVE = Move("disapprove", "Disapprove", "review", DECIDABLE, _fee_is_in)
RECORD_INFORMED = Move("record_informed", "Record that the applicant was told", "inform", [State.NOT_YET_INFORMED])
TAKE_BACK = Move("take_back", "Take the letter back", "review", [State.NOT_YET_INFORMED])
ANSWER = Move("answer", "Answer the village", "intake", WITH_APPLICANT, members=True)
CORRECT_RECEIPT = Move(
    "correct_receipt", "Correct the date of receipt", "intake", [*UNDECIDED, State.INCOMPLETE], _came_on_paper
)
CORRECT_LATE_ENTRY = Move(
    "correct_late_entry", "Correct: it was answered or withdrawn in time", "review", [State.DEEMED_APPROVED]
)
CORRECT_COUNT = Move("correct_count", "Correct: the count began on the wrong day", "review", [State.DEEMED_APPROVED])
REISSUE = Move("reissue", "Reissue with corrected details or term", "review", [State.APPROVED, State.DEEMED_APPROVED])

DECISIONS = [APPROVE, REQUEST_INFORMATION, FIND_INCOMPLETE, DISAPPROVE]
CORRECTIONS = [CORRECT_RECEIPT, CORRECT_LATE_ENTRY, CORRECT_COUNT, REISSUE]

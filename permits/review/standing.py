"""Where a review stands for one person: whose move it is, by when, and which buttons they may press."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from permits.review import clock, moves
from permits.review.models import OPEN, WITH_VILLAGE, Review, State
from records.access import CASHIER
from records.deadlines.models import Deadline
from records.village.models import Village

TONES = {
    State.AWAITING_FEE: "waiting",
    State.INCOMPLETE: "waiting",
    State.AWAITING_INFORMATION: "waiting",
    State.IN_REVIEW: "active",
    State.NOT_YET_INFORMED: "alarm",
    State.APPROVED: "good",
    State.DEEMED_APPROVED: "good",
    State.DISAPPROVED: "alarm",
    State.WITHDRAWN: "plain",
}


@dataclass(frozen=True)
class Button:
    page: str
    label: str
    url: str
    obstacle: str


@dataclass(frozen=True)
class Standing:
    review: Review
    village: Village
    viewer: User

    @cached_property
    def state(self) -> State:
        """A decision that the applicant has not been told of is not theirs to see."""
        if self.viewer.is_staff or self.review.state != State.NOT_YET_INFORMED:
            return State(self.review.state)
        return State.IN_REVIEW if self.review.clock_started_at else self.review.stage

    @property
    def doubt(self) -> str:
        return clock.doubt_about(self.village, self.review) if self.viewer.is_staff else ""

    @property
    def tone(self) -> str:
        return TONES[self.state]

    @property
    def villages_move(self) -> bool:
        return self.state in WITH_VILLAGE

    @property
    def applicants_move(self) -> bool:
        return self.state in OPEN and not self.villages_move

    @cached_property
    def is_theirs(self) -> bool:
        return not self.viewer.is_staff or self.review.project.has_member(self.viewer)

    @cached_property
    def deadlines(self) -> dict[str, Deadline]:
        return {kind.removeprefix("review."): deadline for kind, deadline in clock.running(self.review).items()}

    @property
    def dates(self) -> list[Deadline]:
        return sorted(self.deadlines.values(), key=lambda deadline: deadline.due_at)

    @property
    def takes_payment(self) -> bool:
        return self.state == State.AWAITING_FEE and CASHIER.includes(self.viewer)

    @cached_property
    def hear_by(self) -> Deadline | None:
        return clock.hear_by(self.review)

    @property
    def if_answered_today(self) -> date:
        return clock.would_end(self.village, self.review, timezone.now())

    @property
    def if_paid_on_arrival(self) -> date:
        return clock.would_end(self.village, self.review, self.review.items_received_at)

    def _buttons(self, offered: list[moves.Move]) -> list[Button]:
        review = self.review
        return [
            Button(move.page, move.label, reverse(move.page, args=[review.pk]), move.guard(review))
            for move in offered
            if review.state in move.states and move.who(review).includes(self.viewer, review.project)
        ]

    @cached_property
    def decisions(self) -> list[Button]:
        """Approval stays on offer while it is held up, because changing a mark on the same page can free it."""
        return [button for button in self._buttons(moves.DECISIONS) if button.page == "approve" or not button.obstacle]

    @property
    def obstacles(self) -> list[str]:
        return [button.obstacle for button in self.decisions if button.obstacle]

    @property
    def next_steps(self) -> list[Button]:
        return self._buttons([moves.RECORD_INFORMED, moves.TAKE_BACK, moves.ANSWER])

    @property
    def corrections(self) -> list[Button]:
        return [button for button in self._buttons(moves.CORRECTIONS) if not button.obstacle]

"""Where a review stands for one person: whose move it is, by when, and which buttons they may press."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

from django.utils import timezone

from accounts.models import User
from ordinances import words
from ordinances.screening import Outcome
from permits.agreements.models import Agreement
from permits.guarantees.moves import DEMAND
from permits.review import clock, guards, moves
from permits.review.models import Review
from permits.review.states import OPEN, WITH_VILLAGE, State
from permits.screening.needs import needs
from permits.variances import actions as variance
from permits.variances.models import Variance, on_site
from records.access import CASHIER
from records.deadlines.duties import owed
from records.deadlines.models import Deadline, Task
from records.holds import Hold, stops_on
from records.moves import Button, buttons, open_buttons
from records.village.models import Village

TONES = {
    State.AWAITING_FEE: "waiting",
    State.INCOMPLETE: "waiting",
    State.AWAITING_INFORMATION: "waiting",
    State.AWAITING_VERIFICATION: "active",
    State.IN_REVIEW: "active",
    State.DEFICIENT: "alarm",
    State.PLAN_APPROVED: "active",
    State.NOT_YET_INFORMED: "alarm",
    State.APPROVED: "good",
    State.DEEMED_APPROVED: "good",
    State.DISAPPROVED: "alarm",
    State.WITHDRAWN: "plain",
}


@dataclass(frozen=True)
class Standing:
    review: Review
    village: Village
    viewer: User

    @cached_property
    def state(self) -> State:
        """A decision that the applicant has not been told of is not theirs to see."""
        review = self.review
        if self.viewer.is_staff:
            return State(review.state)
        began_meanwhile = review.stage == State.AWAITING_FEE and review.clock_started_at
        return State.IN_REVIEW if began_meanwhile or review.stage == State.DEFICIENT else review.stage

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

    @cached_property
    def asks(self) -> list[str]:
        """What the applicant must do before the permit can issue, though no clock stops for it."""
        review, bill = self.review, self.review.lieu_bill
        if self.state not in OPEN:
            return []
        stricter = review.requirements.filter(withdrawn=False).order_by("id")
        asked = [f"Pay the fee in lieu of {words.money(bill.balance)}."] if bill and bill.balance > 0 else []
        if short := guards.guarantee_short(review):
            asked.append(f"Give a financial guarantee of {words.money(short)}.")
        return asked + [f"Meet this stricter requirement: {one}" for one in stricter]

    @property
    def takes_payment(self) -> bool:
        return self.state == State.AWAITING_FEE and CASHIER.includes(self.viewer)

    @cached_property
    def hear_by(self) -> Deadline | None:
        return next((one for one in self.dates if one.kind != clock.ARGUABLE), None)

    @property
    def if_answered_today(self) -> date:
        return clock.would_end(self.village, self.review, timezone.now())

    @property
    def if_paid_on_arrival(self) -> date:
        return clock.would_end(self.village, self.review, self.review.items_received_at)

    def _buttons(self, offered: list[moves.Move]) -> list[Button]:
        return buttons(offered, self.review, self.viewer)

    @cached_property
    def decisions(self) -> list[Button]:
        """Approval stays on offer while it is held up, because changing a mark on the same page can free it."""
        return [button for button in self._buttons(moves.DECISIONS) if button.route == "approve" or not button.obstacle]

    @property
    def obstacles(self) -> list[str]:
        return [button.obstacle for button in self.decisions if button.obstacle]

    @property
    def has_open_standards(self) -> bool:
        return any(not (line.is_resolved or line.awaits_judgment) for line in self.review.lines)

    @property
    def next_steps(self) -> list[Button]:
        offered = [*moves.NEXT_STEPS, *[moves.FIND_INCOMPLETE] * bool(self.review.rules.steps.verify)]
        if self.review.rules.plan_facts and not self.review.plan.figures:
            offered.append(moves.ENTER_FIGURES)
        return [button for button in self._buttons(offered) if not button.obstacle]

    @property
    def tools(self) -> list[Button]:
        return [button for button in self._buttons([*moves.TOOLS, DEMAND]) if not button.obstacle]

    @cached_property
    def others_awaited(self) -> list[str]:
        """The permits that this site needs besides, and does not have yet."""
        found = [] if self.review.application.imported else needs(self.review.project, self.village.pack())
        return [
            need.rules.name.lower()
            for need in found
            if need.holds_up_zoning and (need.is_applied_for or need.outcome == Outcome.REQUIRED)
        ]

    @property
    def reviews(self) -> bool:
        return bool(self._buttons([moves.MARK]))

    @cached_property
    def issue_waits(self) -> str:
        if self.state == State.PLAN_APPROVED:
            return guards.can_issue(self.review)
        return guards.is_recorded(self.review) if self.state in OPEN else ""

    @property
    def corrections(self) -> list[Button]:
        return [button for button in self._buttons(moves.CORRECTIONS) if not button.obstacle]

    @property
    def agreement(self) -> Agreement | None:
        agreement: Agreement | None = getattr(self.review, "agreement", None)
        return agreement if agreement and agreement.is_needed else None

    @cached_property
    def stops(self) -> list[Hold]:
        return stops_on(self.review.project)

    @cached_property
    def owed(self) -> list[Deadline | Task]:
        """What the permit's holder owes."""
        return [one for one in owed(project=self.review.project, about=self.review.number) if one.is_permittees]

    @property
    def variances(self) -> list[tuple[Variance, list[Button]]]:
        return [(one, open_buttons([variance.DECIDE], one, self.viewer)) for one in on_site(self.review)]

    @property
    def variance_request(self) -> list[Button]:
        return open_buttons([variance.REQUEST], self.review, self.viewer)

"""A review as one person sees it, with the buttons that they may press."""

from decimal import Decimal
from functools import cached_property

from permits.applications import fees
from permits.guarantees.moves import DEMAND
from permits.plan_room import stamping
from permits.review.all_steps import Place, moves_in
from permits.review.progress import Progress
from permits.review.states import State
from permits.review.steps import plan_work
from permits.review.steps.approving import APPROVE
from permits.review.steps.asking_for_more import FIND_INCOMPLETE
from permits.variances import actions as variance_actions
from permits.variances.models import Variance, on_site
from records.access import CASHIER
from records.moves import Button, buttons, open_buttons
from records.presence import OF_REVIEW, has_any


class Standing(Progress):
    @property
    def takes_payment(self) -> bool:
        return self.state == State.AWAITING_FEE and CASHIER.includes(self.viewer)

    @cached_property
    def fee_to_start(self) -> Decimal:
        return fees.to_start(self.review)

    @property
    def awaits_the_bank(self) -> bool:
        return fees.is_on_its_way(self.review)

    @property
    def says_how_to_pay(self) -> bool:
        """Where two permits wait for their fees, only the first one's card does."""
        waiting = self.review.application.reviews.filter(state=State.AWAITING_FEE).order_by("id")
        return self.review == next((review for review in waiting if not fees.is_on_its_way(review)), None)

    @property
    def reviews(self) -> bool:
        """Whether the viewer may fill in the checklist now."""
        return bool(buttons([plan_work.MARK], self.review, self.viewer))

    @property
    def may_stamp(self) -> bool:
        """Whether to offer the stamp: the plan is approved, and has none."""
        review = self.review
        is_approved = review.state == State.PLAN_APPROVED or (review.permit and review.permit.in_force)
        if not (is_approved and stamping.PLACE.who(review).includes(self.viewer)):
            return False
        return not stamping.stamp_of(review) and not stamping.PLACE.obstacle(review)

    @cached_property
    def decisions(self) -> list[Button]:
        """Approval is offered even while it is held up, because changing the checklist on that page can free it."""
        offered = buttons(moves_in(Place.DECISIONS), self.review, self.viewer)
        return [button for button in offered if button.route == APPROVE.route or not button.obstacle]

    @property
    def obstacles(self) -> list[str]:
        return [button.obstacle for button in self.decisions if button.obstacle]

    @property
    def next_steps(self) -> list[Button]:
        review = self.review
        moves = moves_in(Place.NEXT_STEPS)
        if review.rules.steps.verify:
            moves.append(FIND_INCOMPLETE)  # The office that verifies does not use the checklist's page.
        if review.rules.plan_facts and not review.plan.figures:
            moves.append(plan_work.ENTER_FIGURES)
        return open_buttons(moves, review, self.viewer)

    @property
    def tools(self) -> list[Button]:
        return open_buttons([*plan_work.TOOLS, DEMAND], self.review, self.viewer)

    @property
    def corrections(self) -> list[Button]:
        return open_buttons(moves_in(Place.CORRECTIONS), self.review, self.viewer)

    @property
    def variances(self) -> list[tuple[Variance, list[Button]]]:
        if not has_any(Variance, self.review.project, OF_REVIEW):
            return []
        rows = []
        for variance in on_site(self.review):
            rows.append((variance, open_buttons(variance_actions.MOVES, variance, self.viewer)))
        return rows

    @property
    def variance_request(self) -> list[Button]:
        return open_buttons([variance_actions.REQUEST], self.review, self.viewer)

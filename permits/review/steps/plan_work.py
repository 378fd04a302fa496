"""Work on the plan before a decision.

The checklist's page is `permits.review.workspace`. The other moves here have their actions and pages in
`permits.plans`.
"""

from collections.abc import Mapping

from accounts.models import User
from permits.applications import answers
from permits.review import checklist
from permits.review.models import Review
from permits.review.states import DECIDABLE, GRANTED, WITH_APPLICANT, State
from records.moves import Move


def figures_can_change(review: Review) -> str:
    """Once the plan is approved, figures may be entered only to settle whether something must be recorded."""
    if review.state != State.PLAN_APPROVED:
        return ""
    recording = review.rules.recording
    if recording and recording.when.holds(review.known) is None:
        return ""
    return "The plan has been approved as it is. To change its figures, send it back to review."


def permit_is_open(review: Review) -> str:
    if review.permit and review.permit.closed_on:
        return "The permit is closed."
    return ""


def no_fee_in_lieu_yet(review: Review) -> str:
    if review.lieu_bill:
        return "A fee in lieu has been agreed. The clerk can change what is owed."
    return ""


MARK = Move[Review]("review", "Review the plan", steps=["review"], states=DECIDABLE)
FIND = Move[Review]("make_finding", "Make a finding", steps=["review"], states=DECIDABLE)
ENTER_FIGURES = Move[Review](
    "revision",
    "Enter the plan's figures",
    steps=["review", "intake"],
    states=[*DECIDABLE, State.PLAN_APPROVED],
    guard=figures_can_change,
)
REVISE = Move[Review]("revision", "Revise the plan", steps=[], states=WITH_APPLICANT, members=True)
AMEND_FIGURES = Move[Review](
    "revision",
    "Revise the figures for an amendment",
    steps=["review", "intake"],
    states=GRANTED,
    guard=permit_is_open,
    offered=lambda rules: rules.life.amendment,
    whoever_is_responsible=True,
)
REQUIRE_MORE = Move[Review](
    "require_more",
    "Set a stricter requirement",
    steps=["review"],
    states=DECIDABLE,
    offered=lambda rules: rules.cites.stricter_requirements,
)
FEE_IN_LIEU = Move[Review](
    "fee_in_lieu",
    "Agree a fee in lieu",
    steps=["review"],
    states=DECIDABLE,
    guard=no_fee_in_lieu_yet,
    offered=lambda rules: rules.cites.fee_in_lieu,
)

# The links beside the checklist.
TOOLS = [ENTER_FIGURES, REQUIRE_MORE, FEE_IN_LIEU]


def mark(review: Review, typed: Mapping[str, str], *, by: User, seen: int | None = None, form: str = "") -> None:
    """Save the reviewer's checklist of what the ordinance says a plan must contain (the pack's `plans`)."""
    with MARK.making(review, by=by):
        answers.store(review.application, checklist.section(review), typed, by=by, seen=seen, form=form)

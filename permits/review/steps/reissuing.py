"""Reissuing a permit whose printed details were wrong."""

from dataclasses import replace
from datetime import date
from typing import Any

from accounts.models import User
from permits import events
from permits.issued import editions
from permits.issued.granting import grant, stated_authorization_end
from permits.issued.models import State as PermitState
from permits.review.models import Review
from permits.review.states import GRANTED
from permits.review.steps.approving import authorization_end, query_distant
from permits.review.steps.base import ReviewPage
from records.moves import Move
from ui import fields
from ui.forms import Form


def is_active(review: Review) -> str:
    if review.application.imported:
        return "This permit was imported from the village's old log, so there is no document to reissue."
    if review.permit and review.permit.state != PermitState.ACTIVE:
        return f"The permit is {review.permit.status.lower()}."
    return ""


REISSUE = Move[Review]("reissue", "Reissue with corrected details", steps=["issue"], states=GRANTED, guard=is_active)


def reissue(
    review: Review, *, by: User, reason: str, authorization_ends: date | None = None, confirmed: bool = False
) -> None:
    """Replace the permit's document with one that has the project's present details.

    This is no new decision, so the day of issue and the conditions stay as they were.
    """
    with REISSUE.making(review, by=by) as act:
        query_distant(act, authorization_ends, confirmed)
        old = review.permit
        assert old
        old_paper = old.paper
        assert old_paper
        permit = grant(
            act,
            review,
            deemed=old.deemed,
            authorization_ends=authorization_ends,
            added_conditions=old.added_conditions,
            signer=by,
            office=by.title_among(review.rules.roles("issue")),
            changes=editions.out_of_date(old),
            **editions.count_of_days(old),
        )
        act.record(events.REISSUED, paper=permit.paper, number=review.number, reason=reason)
        assert permit.paper
        editions.supersede(replace(act, about=permit.number), old_paper, permit.paper, reason)


class ReissueForm(Form):
    reason = fields.Reason()

    def __init__(self, *args: Any, review: Review, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if review.rules.term and review.rules.term.or_until:
            self.fields["authorization_ends"] = authorization_end()


class Reissue(ReviewPage):
    move = REISSUE
    action = reissue
    form_class = ReissueForm
    title = "Reissue the permit"
    lead = (
        "A new edition is issued by itself whenever the permit's details change. Use this page to correct the building "
        "permit's last day, or to bring in the village's present wording and letterhead. The day of issue stays."
    )
    button = "Reissue the permit"
    done = "The permit is reissued."

    def form_options(self) -> dict[str, Any]:
        return {"review": self.subject}

    def initial(self) -> dict[str, Any]:
        return {"authorization_ends": stated_authorization_end(self.subject)}

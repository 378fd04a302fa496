"""Filling in the village's form from the plan, inside an action."""

from typing import Any

from permits import events, paper_kinds
from permits.agreements.models import Agreement
from permits.practices.listing import as_planned, planned_practices
from permits.review.models import Review
from records.act import Act
from records.papers.actions import cover_all
from records.papers.issuing import issue, notify, send, void
from records.village.models import Village


def wording(village: Village, agreement: Agreement) -> dict[str, Any]:
    review, known = agreement.review, agreement.review.known
    permit = review.permit
    listed = permit.practices.filter(retired=False).order_by("id") if permit else None
    return {
        "agreement": agreement,
        "review": review,
        "project": review.project,
        "clauses": [
            village.worded(review.pack, review.permit_kind, one) for one in agreement.form.clauses if one.applies(known)
        ],
        "practices": listed or [as_planned(row) for row in planned_practices(review)],
    }


def approve(act: Act, review: Review) -> None:
    """It is approved with the plan. One that has been recorded stays as it is."""
    agreement = Agreement.objects.filter(review=review).first()
    if not (agreement and agreement.is_needed) or agreement.recorded_on:
        return
    if agreement.paper:
        void(agreement.paper, "It was replaced by a later version.")
    form, own = agreement.form, agreement.own_files
    agreement.approve()
    agreement.approved_on = act.day
    agreement.paper = None if own else issue(act, paper_kinds.AGREEMENT, form.title, **wording(act.village, agreement))
    agreement.save()
    act.record(events.AGREEMENT_APPROVED, paper=agreement.paper, title=form.title, items=[one.name for one in own])
    text = f"Sign it before a notary. It must then be recorded with the {form.county} Register of Deeds ({form.cite})."
    if agreement.paper:
        send(act, agreement.paper, text)
        cover_all(act, agreement.paper)
    else:
        notify(act, f"{form.title} approved", text)

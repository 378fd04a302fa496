"""Filling in the village's form from the plan, inside an action."""

from dataclasses import replace
from typing import Any

from permits import events, paper_kinds
from permits.agreements.models import Agreement
from permits.practices.listing import as_planned, planned_practices
from permits.practices.models import Practice
from permits.review.models import Review
from records.act import Act
from records.papers.actions import cover_all
from records.papers.issuing import issue, notify, notify_one, send, send_to, void
from records.projects.responsible import applicants_parties
from records.village.models import Village


def wording(village: Village, agreement: Agreement) -> dict[str, Any]:
    """The data with which the village's form is filled in, on the screen and on paper."""
    review = agreement.review
    known = review.known
    clauses = []
    for clause in agreement.form.clauses:
        if clause.applies(known):
            clauses.append(village.worded(review.pack, review.permit_kind, clause))
    return {
        "agreement": agreement,
        "review": review,
        "project": review.project,
        "clauses": clauses,
        "practices": _practices(review),
    }


def _practices(review: Review) -> list[Practice] | list[dict[str, str]]:
    """The practices in the inventory or, until there are any, those in the plan."""
    if review.permit:
        in_inventory = list(review.permit.practices.filter(retired=False).order_by("id"))
        if in_inventory:
            return in_inventory
    return [as_planned(row) for row in planned_practices(review)]


def approve(act: Act, review: Review) -> None:
    """Approve the agreement along with the plan, and send it to be signed. A recorded agreement stays as it is."""
    agreement = Agreement.objects.filter(review=review).first()
    if agreement is None or not agreement.is_needed or agreement.recorded_on:
        return
    if agreement.paper:
        void(agreement.paper, "It was replaced by a later version.")
    form = agreement.form
    own_files = agreement.own_files
    agreement.approve()
    agreement.approved_on = act.day
    if own_files:
        agreement.paper = None
    else:
        agreement.paper = issue(act, paper_kinds.AGREEMENT, form.title, **wording(act.village, agreement))
    agreement.save()
    file_names = [document.name for document in own_files]
    act.record(events.AGREEMENT_APPROVED, paper=agreement.paper, title=form.title, items=file_names)
    text = how_to_sign(agreement, form.title.lower())
    act = replace(act, about="")  # It belongs to the application, whoever holds the permit.
    others = [signer for signer in agreement.signers if signer not in applicants_parties(act.project)]
    if agreement.paper:
        send(act, agreement.paper, text)
        for signer in others:
            send_to(act, agreement.paper, signer, text)
        cover_all(act, agreement.paper)
    else:
        notify(act, f"{form.title} approved", text)
        for signer in others:
            notify_one(act, signer, f"{form.title} approved", text)


def how_to_sign(agreement: Agreement, what: str) -> str:
    form = agreement.form
    return (
        f"Sign the {what} before a notary. It must then be recorded with the {form.county} Register of Deeds "
        f"({form.cite})."
    )

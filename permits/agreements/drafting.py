"""Filling in the village's form from the plan, inside an action."""

from dataclasses import replace
from typing import Any

from accounts.models import User
from permits import events, paper_kinds
from permits.agreements.models import Agreement
from permits.practices.listing import as_planned, planned_practices
from permits.practices.models import Practice
from permits.review.models import Review
from records.act import Act
from records.papers.actions import cover_all
from records.papers.issuing import issue, notify, notify_one, send, send_to, void
from records.projects.models import Party
from records.projects.responsible import applicants_parties
from records.village.models import Village

LISTED = ("kind", "drainage_area", "schedule")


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
        "drafted_by": agreement.drafted_by,
        "practices": _practices(review),
    }


def _practices(review: Review) -> list[Practice] | list[dict[str, str]]:
    """The practices in the inventory or, until there are any, those in the plan."""
    if review.permit:
        in_inventory = list(review.permit.practices.filter(retired=False).order_by("id"))
        if in_inventory:
            return in_inventory
    return [as_planned(row) for row in planned_practices(review)]


def listed(agreement: Agreement) -> dict[str, str]:
    """The land and the practices as a document would list them today, by a label for each."""
    review, project = agreement.review, agreement.project
    lines = {"The land": ", ".join(filter(None, [project.address, *project.parcel_numbers]))}
    if review.permit and review.permit.practices.exists():
        for practice in review.permit.practices.filter(retired=False).select_related("keeper").order_by("id"):
            lines[practice.name] = _described([getattr(practice, name) for name in LISTED], practice.keeper)
    else:
        for planned in map(as_planned, planned_practices(review)):
            lines[planned["name"]] = _described([planned[name] for name in LISTED], agreement.responsible)
    return lines


def _described(details: list[str], keeper: Party | None) -> str:
    return ", ".join(filter(None, [*details, f"maintained by {keeper}"]))


def changes_since(before: dict[str, str], now: dict[str, str]) -> list[str]:
    sentences = []
    for label in before | now:
        if label not in now:
            sentences.append(f"{label} is taken out.")
        elif label not in before:
            sentences.append(f"{label} is added: {now[label]}.")
        elif before[label] != now[label]:
            sentences.append(f"{label} is now: {now[label]}.")
    return sentences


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
    agreement.lists = listed(agreement)
    if own_files:
        agreement.paper = None
    else:
        agreement.drafted_by = agreement.drafted_by or _reviewers_name(act, review)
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


def _reviewers_name(act: Act, review: Review) -> str:
    """The reviewer who is acting, or who last acted on the project. A plan can be deemed approved with none."""
    reviewers = User.objects.holding(review.rules.steps.review)
    if act.by and act.by in reviewers:
        return str(act.by)
    latest = act.project.history.filter(by__in=reviewers).order_by("id").last()
    return str(latest.by) if latest else ""


def how_to_sign(agreement: Agreement, what: str) -> str:
    form = agreement.form
    return (
        f"Sign the {what} before a notary. It must then be recorded with the {form.county} Register of Deeds "
        f"({form.cite})."
    )

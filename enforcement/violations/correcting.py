"""Corrects a responsible party's details, removes evidence that was added by mistake, and withdraws a referral."""

from collections.abc import Sequence

from django.db.models import QuerySet

from accounts.models import User
from enforcement import events, paper_kinds
from enforcement.parties import chosen_party
from enforcement.violations.actions import IN_THE_FIELD
from enforcement.violations.models import Violation
from records.documents.models import Document
from records.history.models import Event
from records.moves import Move
from records.papers.issuing import void
from records.projects.corrections import change_contact, changes_between, contact_in_words
from records.projects.details import Contact
from records.projects.models import Party
from records.refusals import Refusal


def own_parties(violation: Violation) -> list[Party]:
    """Those responsible who are on no application. An application's parties are corrected with its details."""
    project = violation.project
    if not project.applications.exists():
        return violation.responsible
    return [party for party in violation.responsible if party not in project.parties]


def removable_files(violation: Violation) -> QuerySet[Document]:
    """A complaint's photo is left out: it goes when the complaint is reopened."""
    files: QuerySet[Document] = violation.evidence.exclude(kind="complaint").order_by("id")
    return files


def removable_notes(violation: Violation) -> list[Event]:
    """The notes of what was seen that have not been removed as mistakes."""
    history = violation.project.history.filter(data__number=violation.number).order_by("id")
    struck = set()
    for event in history.filter(code=events.EVIDENCE_STRUCK.code):
        struck.update(event.data["notes"])
    notes = history.filter(code=events.EVIDENCE.code).exclude(pk__in=struck)
    return [note for note in notes if note.data.get("reason")]


def _has_own_party(violation: Violation) -> str:
    if not own_parties(violation):
        return "Those responsible are the project's own parties. Correct their details on the project's page."
    return ""


def _has_evidence(violation: Violation) -> str:
    if not (removable_files(violation).exists() or removable_notes(violation)):
        return "No evidence has been added."
    return ""


def _is_referred(violation: Violation) -> str:
    if not violation.referred_on:
        return "The violation has not been referred."
    return ""


CORRECT_PARTY = Move[Violation](
    "correct_responsible", "Correct a party's name or address", [*IN_THE_FIELD, "intake"], guard=_has_own_party
)
STRIKE_EVIDENCE = Move[Violation]("strike_evidence", "Remove evidence as a mistake", IN_THE_FIELD, guard=_has_evidence)
WITHDRAW_REFERRAL = Move[Violation]("withdraw_referral", "Withdraw the referral", ["enforce"], guard=_is_referred)


def correct_party(violation: Violation, *, by: User, party: int | str, contact: Contact, reason: str) -> None:
    """Correct a responsible party's name, address, phone or e-mail. Letters already sent stay as they are."""
    with CORRECT_PARTY.making(violation, by=by) as act:
        named = chosen_party(own_parties(violation), party)
        if named is None:
            raise Refusal("That party is not named in this violation.")
        before = contact_in_words(named)
        change_contact(act, named, contact)
        changes = changes_between(before, contact_in_words(named))
        act.record(events.PARTY_CORRECTED, number=violation.number, name=named.name, items=changes, reason=reason)


def strike_evidence(
    violation: Violation, *, by: User, reason: str, documents: Sequence[int | str] = (), notes: Sequence[int | str] = ()
) -> None:
    """Take files or notes out of a violation's evidence. They stay in the project's file and its history."""
    with STRIKE_EVIDENCE.making(violation, by=by) as act:
        files = list(removable_files(violation).filter(pk__in=documents))
        note_keys = {str(key) for key in notes}
        written = [note for note in removable_notes(violation) if str(note.pk) in note_keys]
        if not (files or written):
            raise Refusal("Choose what to remove.")
        violation.evidence.remove(*files)
        items = [file.name for file in files]
        items.extend(f"The note “{note.data['reason']}”" for note in written)
        keys = [note.pk for note in written]
        act.record(events.EVIDENCE_STRUCK, number=violation.number, notes=keys, items=items, reason=reason)


def withdraw_referral(violation: Violation, *, by: User, reason: str) -> None:
    """Record that the attorney is no longer asked to act, and void each referral."""
    with WITHDRAW_REFERRAL.making(violation, by=by) as act:
        violation.referred_on = None
        violation.save()
        referrals = act.project.papers.filter(kind=paper_kinds.REFERRAL.code, title__endswith=violation.number)
        for paper in referrals.filter(void_mark=None):
            void(paper, f"It was withdrawn: {reason}")
        act.record(events.REFERRAL_WITHDRAWN, number=violation.number, reason=reason)

"""Amending a recorded agreement. The recorded one cannot change, so a new instrument is signed and recorded."""

from collections.abc import Iterator
from datetime import date

from django.db.models import QuerySet
from django.urls import reverse

from accounts.models import User
from ordinances import words
from permits import events, paper_kinds
from permits.agreements import drafting
from permits.agreements.models import Agreement, AgreementAmendment, State
from permits.review.models import Review
from records.act import Act
from records.deadlines.duties import Duty
from records.deadlines.reminders import DUTY
from records.moves import Move
from records.papers.actions import cover_all
from records.papers.issuing import issue, notify_one, send_to, void
from records.projects.models import Party
from records.projects.responsible import each_once
from records.refusals import Refusal

OWNER = "The owner"


def standing(agreement: Agreement) -> QuerySet[AgreementAmendment]:
    return agreement.amendments.filter(withdrawn=False).order_by("id")


def legal_description(agreement: Agreement) -> str:
    """As the latest recorded instrument has it."""
    latest = standing(agreement).exclude(recorded_on=None).last()
    return latest.described_as if latest else agreement.legal_description


def outdated_by(agreement: Agreement) -> str:
    """What has changed since the document, or its latest amendment, was written."""
    if agreement.lists is None:  # It is a draft, or an earlier release kept no list.
        return ""
    waiting = standing(agreement).filter(recorded_on=None).first()
    if waiting:
        return " ".join(drafting.changes_since(waiting.lists, _with_owner(agreement)))
    return " ".join(drafting.changes_since(agreement.lists, drafting.listed(agreement)))


def _with_owner(agreement: Agreement) -> dict[str, str]:
    """A sale leaves a recorded document true, but not one that the old owner has yet to sign."""
    return drafting.listed(agreement) | {OWNER: str(agreement.project.owner)}


def is_unamended(agreement: Agreement) -> str:
    if amendment := standing(agreement).first():
        return f"{amendment} rests on this recording."
    return ""


def _none_is_waiting(agreement: Agreement) -> str:
    if waiting := standing(agreement).filter(recorded_on=None).first():
        return f"{waiting} is still to be recorded. Withdraw it first, if it needs other words."
    return ""


def _is_outdated(agreement: Agreement) -> str:
    if not outdated_by(agreement):
        return "Nothing has changed since it was recorded."
    return _none_is_waiting(agreement)


def _stands(amendment: AgreementAmendment) -> str:
    if amendment.withdrawn:
        return "This amendment was withdrawn."
    return ""


def _is_unrecorded(amendment: AgreementAmendment) -> str:
    if amendment.recorded_on:
        return "It is recorded, so only another amendment can change it."
    return _stands(amendment)


WRITE = Move[Agreement]("amend_agreement", "Write an amendment", ["review"], [State.RECORDED], guard=_none_is_waiting)
NONE_NEEDED = Move[Agreement](
    "no_amendment", "It need not be amended", ["review"], [State.RECORDED], guard=_is_outdated
)
RECORD = Move[AgreementAmendment](
    "record_amendment", "Enter or correct the recording", ["intake", "issue"], guard=_stands
)
WITHDRAW = Move[AgreementAmendment]("withdraw_amendment", "Withdraw the amendment", ["review"], guard=_is_unrecorded)


def follow_inventory(act: Act, review: Review, listed_before: dict[str, str]) -> None:
    """An amended plan has changed the practices. An agreement that is not yet recorded is written again."""
    agreement: Agreement = review.agreement
    if agreement.state == State.DRAFT:
        return
    if not agreement.recorded_on:
        drafting.approve(act, review)
    elif agreement.lists is None:
        agreement.lists = listed_before
        agreement.save()


def write(agreement: Agreement, *, by: User, text: str, described_as: str, drafted_by: str = "") -> AgreementAmendment:
    """Issue an amendment that lists the practices as they are today, and send it to each party who must sign it.

    It names as its drafter the person who writes it, unless `drafted_by` names another.
    """
    with WRITE.making(agreement, by=by) as act:
        review = agreement.review
        practices = list(review.permit.practices.standing()) if review.permit else []
        signers: list[Party | None] = [act.project.owner]
        if agreement.form.village_signs:
            signers += [practice.keeper for practice in practices] or [agreement.responsible]

        amendment: AgreementAmendment = agreement.amendments.create(
            number=standing(agreement).count() + 1,
            text=text,
            described_as=described_as,
            written_on=act.day,
            lists=_with_owner(agreement),
        )
        amendment.signers.set(each_once(signers))
        amendment.paper = issue(
            act,
            paper_kinds.AGREEMENT_AMENDMENT,
            str(amendment),
            to=act.project.owner,
            agreement=agreement,
            amendment=amendment,
            review=review,
            practices=practices,
            signers=each_once(signers),
            drafted_by=drafted_by or by.name,
        )
        amendment.save()
        act.record(events.AMENDMENT_WRITTEN, paper=amendment.paper, title=str(amendment), reason=text)
        for signer in each_once(signers):
            send_to(act, amendment.paper, signer, drafting.how_to_sign(agreement, "amendment"))
        cover_all(act, amendment.paper)
        return amendment


def find_none_needed(agreement: Agreement, *, by: User, reason: str) -> None:
    """Record the reviewer's judgment that what has changed needs no new instrument. They can still write one later."""
    with NONE_NEEDED.making(agreement, by=by) as act:
        act.record(events.NO_AMENDMENT_NEEDED, title=str(agreement), items=[outdated_by(agreement)], reason=reason)
        agreement.lists = drafting.listed(agreement)
        agreement.save()


def record(amendment: AgreementAmendment, *, by: User, number: str, day: date, reason: str = "") -> None:
    """Enter the number and date from the Register of Deeds' stamp. Entering them again is a correction."""
    with RECORD.making(amendment, by=by) as act:
        if not amendment.written_on <= day <= act.day:
            raise Refusal(
                f"Enter a date between {words.day(amendment.written_on)}, when it was written, and today.", "day"
            )
        if number == amendment.agreement.recorded_as:
            raise Refusal("That is the number of the document that it amends. Copy its own number.", "number")
        if amendment.recorded_on and not reason:
            raise Refusal("Say why you are correcting it.", "reason")
        event = events.RECORDING_CORRECTED if amendment.recorded_on else events.RECORDED
        if not amendment.recorded_on:
            amendment.agreement.lists = {label: text for label, text in amendment.lists.items() if label != OWNER}
            amendment.agreement.save()
        amendment.recorded_as, amendment.recorded_on = number, day
        amendment.save()
        act.record(event, what=str(amendment), number=number, day=day, reason=reason)


def withdraw(amendment: AgreementAmendment, *, by: User, reason: str) -> None:
    """Withdraw an amendment that has not been recorded, and tell those who were to sign it."""
    with WITHDRAW.making(amendment, by=by) as act:
        assert amendment.paper
        amendment.withdrawn = True
        amendment.save()
        void(amendment.paper, f"It was withdrawn: {reason}")
        act.record(events.AMENDMENT_WITHDRAWN, title=str(amendment), reason=reason)
        for signer in amendment.signers.order_by("id"):
            notify_one(act, signer, f"{amendment} is withdrawn", f"Do not sign or record it. {reason}")


def duties(agreement: Agreement) -> Iterator[Duty]:
    cite, number, page = agreement.form.cite, agreement.review.number, agreement.get_absolute_url()
    waiting = list(standing(agreement).filter(recorded_on=None))
    if outdated_by(agreement):
        label = f"Decide whether the recorded {agreement.form.title.lower()} must be amended"
        if waiting:
            label = f"{waiting[0]} is out of date before it is recorded: withdraw it, and write another"
        owners = WRITE.who(agreement).roles
        yield Duty(DUTY, agreement, label, cite, page, owners=owners, about=number, name=f"outdated {len(waiting)}")
        return
    for amendment in waiting:
        title = str(amendment).lower()
        for signer in amendment.signers.order_by("id"):
            label = f"Sign {title} before a notary, so that it can be recorded"
            yield Duty(DUTY, amendment, label, cite, page, party=signer, about=number)
        label = f"Have {title} recorded with the Register of Deeds, once it is signed"
        recording_page = reverse(RECORD.route, args=[amendment.pk])
        yield Duty(DUTY, amendment, label, cite, recording_page, owners=RECORD.who(amendment).roles, about=number)

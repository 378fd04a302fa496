"""Drafting, signing and recording an agreement. The pack's `life.agreement` says what it must contain."""

from collections.abc import Iterator
from datetime import date

from django.urls import reverse

from accounts.models import User
from ordinances import words
from ordinances.clauses import FileKind
from ordinances.wisconsin import local_day
from permits import events
from permits.agreements import amending, drafting
from permits.agreements.models import Agreement, State
from permits.review.states import WITH_VILLAGE
from records.act import Act
from records.deadlines.duties import Duty
from records.deadlines.reminders import DUTY
from records.documents.trays import Tray
from records.mail.outbox import tell_staff
from records.moves import Move
from records.presence import OF_REVIEW, has_any
from records.projects.details import CONTACT_FIELDS, Contact
from records.projects.models import Project
from records.projects.responsible import applicants_parties
from records.refusals import AsksFirst, Refusal
from records.village.models import Village

UNRECORDED = [State.APPROVED, State.SIGNED]


def _is_needed(agreement: Agreement) -> str:
    if not agreement.is_needed:
        return "Nothing needs to be recorded for this permit."
    return ""


COMPLETE = Move[Agreement](
    "complete_agreement", "Change the draft", ["intake", "review"], [State.DRAFT], guard=_is_needed, members=True
)
REVISE = Move[Agreement]("revise_agreement", "Revise the approved document", ["review"], UNRECORDED, guard=_is_needed)
SIGN = Move[Agreement](
    "sign_agreement", "Enter the date it was signed", ["intake", "issue"], transition=Agreement.sign, guard=_is_needed
)
RECORD = Move[Agreement](
    "record_agreement", "Enter the recording", ["intake", "issue"], transition=Agreement.record, guard=_is_needed
)
CORRECT = Move[Agreement]("correct_recording", "Correct the recording", ["intake", "issue"], [State.RECORDED])
STRIKE = Move[Agreement](
    "strike_agreement_step",
    "Remove the last entry as a mistake",
    ["intake", "issue"],
    transition=Agreement.step_back,
    guard=amending.is_unamended,
)
MOVES = [RECORD, SIGN, COMPLETE, REVISE, amending.WRITE, amending.NONE_NEEDED, CORRECT, STRIKE]


def own_tray(agreement: Agreement, by: User) -> Tray:
    """Where the applicant's own version of the document is uploaded."""
    hint = "Upload this only if it is to be used in place of the village's form."
    own_version = FileKind(label="The applicant's own version", hint=hint, required=False, versioned=True)
    kinds = {agreement.own_kind: own_version}
    return Tray(agreement.project, f"agreement-{agreement.pk}", kinds, in_office=not agreement.project.has_member(by))


def complete(
    agreement: Agreement,
    *,
    by: User,
    contact: Contact,
    described_as: str,
    drafted_by: str = "",
    on_village_form: bool = False,
) -> None:
    """Change who is responsible for maintenance, the legal description, the drafter, or which version is used.

    Once the document is approved only the reviewer can change it, and doing so approves the new wording.
    """
    move = COMPLETE if agreement.state == State.DRAFT else REVISE
    with move.making(agreement, by=by) as act:
        review = agreement.review
        _name_responsible_party(agreement, contact)
        documents = own_tray(agreement, by).file(act)
        review.application.documents.add(*documents)
        agreement.described_as = described_as
        agreement.drafted_by = drafted_by
        agreement.on_village_form = on_village_form and not documents
        agreement.save()
        items = [f"Responsible party: {agreement.responsible}"]
        if drafted_by:
            items.append(f"Drafted by: {drafted_by}")
        items += [document.name for document in documents]
        act.record(events.AGREEMENT_CHANGED, title=str(agreement), items=items)
        if move is REVISE:
            drafting.approve(act, review)
        elif review.state in WITH_VILLAGE:
            subject = f"The draft {str(agreement).lower()} for {review} was changed"
            tell_staff(act, review.rules.steps.review, subject, "\n".join(items))


def _name_responsible_party(agreement: Agreement, contact: Contact) -> None:
    previous = agreement.responsible
    if all(getattr(contact, name) == getattr(previous, name, None) for name in CONTACT_FIELDS):
        return
    agreement.named_party = contact.as_party()
    permit = agreement.review.permit
    if permit:
        # A practice that has since been handed over stays with whoever took it.
        permit.practices.filter(keeper=previous, handovers=None).update(keeper=agreement.named_party)


def sign(agreement: Agreement, *, by: User, day: date) -> None:
    """Note the day on which the last party signed before a notary."""
    with SIGN.making(agreement, by=by) as act:
        _check_day(act, agreement, day, confirmed=True)
        agreement.sign()
        agreement.signed_on = day
        agreement.save()
        act.record(events.AGREEMENT_SIGNED, title=str(agreement), day=day)


def record(agreement: Agreement, *, by: User, number: str, day: date, confirmed: bool = False) -> None:
    """Enter the document number and date from the Register of Deeds' stamp."""
    with RECORD.making(agreement, by=by) as act:
        _check_day(act, agreement, day, confirmed)
        agreement.record()
        agreement.recorded_as = number
        agreement.recorded_on = day
        agreement.save()
        act.record(events.RECORDED, what=str(agreement), number=number, day=day)


def correct(agreement: Agreement, *, by: User, number: str, day: date, reason: str, confirmed: bool = False) -> None:
    """Correct a document number or recording date that was entered wrongly."""
    with CORRECT.making(agreement, by=by) as act:
        _check_day(act, agreement, day, confirmed)
        agreement.recorded_as = number
        agreement.recorded_on = day
        agreement.save()
        act.record(events.RECORDING_CORRECTED, what=str(agreement), number=number, day=day, reason=reason)


def _check_day(act: Act, agreement: Agreement, day: date, confirmed: bool) -> None:
    assert agreement.review.application.received_at
    assert agreement.approved_on
    applied = local_day(agreement.review.application.received_at)
    if not applied <= day <= act.day:
        raise Refusal(f"Enter a date between {words.day(applied)}, when the application came in, and today.", "day")
    if confirmed:
        return
    if agreement.signed_on:
        if day < agreement.signed_on:
            raise AsksFirst(f"That date is before it was signed, on {words.day(agreement.signed_on)}.")
    elif day < agreement.approved_on:
        raise AsksFirst(f"That date is before it was approved, on {words.day(agreement.approved_on)}.")


def duties(village: Village, project: Project) -> Iterator[Duty]:
    """The applicant must sign an approved document, and then the village must have it recorded."""
    if not has_any(Agreement, project, OF_REVIEW):
        return
    for agreement in Agreement.objects.of(project).exclude(state=State.DRAFT).select_related("review__application"):
        agreement.review.application.project = project
        if agreement.recorded_on:
            yield from amending.duties(agreement)
            continue
        if not agreement.is_needed:
            continue
        title = agreement.form.title.lower()
        cite = agreement.form.cite
        number = agreement.review.number
        if amending.outdated_by(agreement):
            label = f"Revise the {title}: what it lists has changed since it was approved"
            page, owners = reverse(REVISE.route, args=[agreement.pk]), REVISE.who(agreement).roles
            yield Duty(DUTY, agreement, label, cite, page, owners=owners, about=number, name="revise")
        if agreement.state == State.APPROVED:
            label = f"Sign the {title} before a notary, so that it can be recorded"
            page = agreement.get_absolute_url()
            yield Duty(DUTY, agreement, label, cite, page, about=number, name="sign")
            for signer in agreement.signers:
                if signer not in applicants_parties(project):
                    yield Duty(DUTY, agreement, label, cite, page, party=signer, about=number, name="sign")
        else:
            label = f"Have the {title} recorded with the Register of Deeds"
            page = reverse(RECORD.route, args=[agreement.pk])
            yield Duty(DUTY, agreement, label, cite, page, owners=RECORD.who(agreement).roles, about=number)

from collections.abc import Iterator
from datetime import date

from django.urls import reverse

from accounts.models import User
from ordinances import words
from ordinances.clauses import FileKind
from ordinances.wisconsin import local_day
from permits import events
from permits.agreements import drafting
from permits.agreements.models import Agreement, State
from permits.review.states import WITH_VILLAGE
from records.act import Act
from records.deadlines.duties import Duty
from records.deadlines.reminders import DUTY
from records.documents.trays import Tray
from records.mail.outbox import tell_staff
from records.moves import Move
from records.projects.details import CONTACT_FIELDS, Contact
from records.projects.models import Project
from records.refusals import AsksFirst, Refusal
from records.village.models import Village

UNRECORDED = [State.APPROVED, State.SIGNED]


def _is_needed(agreement: Agreement) -> str:
    return "" if agreement.is_needed else "Nothing needs to be recorded for this permit."


COMPLETE = Move[Agreement](
    "complete_agreement", "Change the draft", ["intake", "review"], [State.DRAFT], _is_needed, members=True
)
REVISE = Move[Agreement]("revise_agreement", "Revise it", ["review"], UNRECORDED, _is_needed)
SIGN = Move[Agreement](
    "sign_agreement", "Record the signing", ["intake", "issue"], transition=Agreement.sign, guard=_is_needed
)
RECORD = Move[Agreement](
    "record_agreement", "Enter the recording", ["intake", "issue"], transition=Agreement.record, guard=_is_needed
)
CORRECT = Move[Agreement]("correct_recording", "Correct the recording", ["intake", "issue"], [State.RECORDED])
MOVES = [RECORD, SIGN, COMPLETE, REVISE, CORRECT]


def own_tray(agreement: Agreement, by: User) -> Tray:
    hint = "To use in place of the village's form."
    kinds = {
        agreement.own_kind: FileKind(label="The applicant's own version", hint=hint, required=False, versioned=True)
    }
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
    """Once it is approved only the reviewer can change it, and that approves the new words."""
    move = COMPLETE if agreement.state == State.DRAFT else REVISE
    with move.making(agreement, by=by) as act:
        review, was = agreement.review, agreement.responsible
        if any(getattr(contact, name) != getattr(was, name, None) for name in CONTACT_FIELDS):
            agreement.named_party = contact.as_party()
            if review.permit:
                review.permit.practices.filter(keeper=was, handovers=None).update(keeper=agreement.named_party)
        documents = own_tray(agreement, by).file(act)
        review.application.documents.add(*documents)
        agreement.described_as, agreement.drafted_by = described_as, drafted_by
        agreement.on_village_form = on_village_form and not documents
        agreement.save()
        items = [f"Responsible party: {agreement.responsible}", *(one.name for one in documents)]
        act.record(events.AGREEMENT_CHANGED, title=str(agreement), items=items)
        if move is REVISE:
            drafting.approve(act, review)
        elif review.state in WITH_VILLAGE:
            tell_staff(act, review.rules.steps.review, f"The draft for {review} was changed", "\n".join(items))


def sign(agreement: Agreement, *, by: User, day: date) -> None:
    with SIGN.making(agreement, by=by) as act:
        _check_day(act, agreement, day, confirmed=True)
        agreement.sign()
        agreement.signed_on = day
        agreement.save()
        act.record(events.AGREEMENT_SIGNED, title=str(agreement), day=day)


def record(agreement: Agreement, *, by: User, number: str, day: date, confirmed: bool = False) -> None:
    with RECORD.making(agreement, by=by) as act:
        _check_day(act, agreement, day, confirmed)
        agreement.record()
        agreement.recorded_as, agreement.recorded_on = number, day
        agreement.save()
        act.record(events.RECORDED, what=str(agreement), number=number, day=day)


def correct(agreement: Agreement, *, by: User, number: str, day: date, reason: str, confirmed: bool = False) -> None:
    with CORRECT.making(agreement, by=by) as act:
        _check_day(act, agreement, day, confirmed)
        agreement.recorded_as, agreement.recorded_on = number, day
        agreement.save()
        act.record(events.RECORDING_CORRECTED, what=str(agreement), number=number, day=day, reason=reason)


def _check_day(act: Act, agreement: Agreement, day: date, confirmed: bool) -> None:
    assert agreement.review.application.received_at
    assert agreement.approved_on
    applied = local_day(agreement.review.application.received_at)
    if not applied <= day <= act.day:
        raise Refusal(f"It must be from {words.day(applied)}, when the application came, to today.", "day")
    if not confirmed and day < (last_step := agreement.signed_on or agreement.approved_on):
        raise AsksFirst(
            f"That is before it was {'signed' if agreement.signed_on else 'approved'}, on {words.day(last_step)}."
        )


def duties(village: Village, project: Project) -> Iterator[Duty]:
    for agreement in Agreement.objects.of(project).filter(state__in=UNRECORDED):
        if not agreement.is_needed:
            continue
        form, about = agreement.form, agreement.review.number
        if agreement.state == State.APPROVED:
            label = f"Sign the {form.title.lower()} before a notary, for recording"
            yield Duty(DUTY, agreement, label, form.cite, agreement.get_absolute_url(), about=about, name="sign")
        else:
            label, page = f"Have the {form.title.lower()} recorded", reverse(RECORD.route, args=[agreement.pk])
            yield Duty(DUTY, agreement, label, form.cite, page, owners=RECORD.who(agreement).roles, about=about)

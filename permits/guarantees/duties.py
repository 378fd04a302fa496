"""The tasks that follow from a guarantee: providing it, releasing it, and renewing a bond before it expires."""

from collections.abc import Iterator
from dataclasses import replace

from django.urls import reverse

from ordinances import words
from permits import events
from permits.guarantees import grounds, moves
from permits.guarantees.models import Guarantee, Instrument, Portion
from records.act import Act
from records.deadlines.duties import Duty
from records.deadlines.kinds import DeadlineKind
from records.deadlines.models import Deadline
from records.deadlines.reminders import DUTY
from records.mail.outbox import tell_staff
from records.papers.issuing import notify
from records.presence import OF_REVIEW, has_any
from records.projects.models import Project
from records.village.models import Village

EXPIRY = "guarantee.expiry"


def duties(village: Village, project: Project) -> Iterator[Duty]:
    if not has_any(Guarantee, project, OF_REVIEW):
        return
    for guarantee in Guarantee.objects.filter(review__application__project=project).order_by("id"):
        if guarantee.review.permit and not moves.RECEIVE.obstacle(guarantee):
            yield _duty_to_provide(guarantee)
        for share in guarantee.shares:
            ground = grounds.release_is_due(guarantee, share.portion)
            if ground:
                yield _duty_to_release(guarantee, share.portion, ground)
            elif guarantee.excess(share.portion) and not guarantee.short:
                yield _duty_to_hand_back(guarantee, share.portion)
            if share.instrument.expires_on and guarantee.required and not grounds.is_moot(guarantee):
                yield _duty_to_renew(guarantee, share.instrument)


def _duty_to_provide(guarantee: Guarantee) -> Duty:
    amount = words.money(grounds.still_to_give(guarantee))
    return Duty(
        kind=DUTY,
        subject=guarantee,
        label=f"Give the village a financial guarantee of {amount}",
        cite=guarantee.rule.cite,
        page=guarantee.get_absolute_url(),
        about=guarantee.review.number,
        name=amount,
        # It stays the applicant's to give when a buyer holds the permit.
        party=None if guarantee.review.is_applicants else guarantee.project.applicant,
    )


def _duty_to_release(guarantee: Guarantee, portion: Portion, ground: str) -> Duty:
    label = f"Release the guarantee. {ground}"
    if guarantee.rule.portions:
        label = f"Release the {portion} portion of the guarantee. {ground}"
    return Duty(
        kind=DUTY,
        subject=guarantee,
        label=label,
        cite=guarantee.release_cite,
        page=reverse(moves.RELEASE.route, args=[guarantee.pk]),
        owners=guarantee.rules.roles("secure"),
        about=guarantee.review.number,
        name=portion,
    )


def _duty_to_hand_back(guarantee: Guarantee, portion: Portion) -> Duty:
    amount = words.money(guarantee.excess(portion))
    duty = _duty_to_release(guarantee, portion, "")
    return replace(
        duty, label=f"Hand back the {amount} of the guarantee that is no longer required", name=f"{portion} {amount}"
    )


def _duty_to_renew(guarantee: Guarantee, instrument: Instrument) -> Duty:
    return Duty(
        kind=EXPIRY,
        subject=instrument,
        label=f"The guarantee expires unless it is renewed: {instrument}",
        cite=guarantee.rule.cite,
        page=guarantee.get_absolute_url(),
        due=instrument.expires_on,
        owners=guarantee.rules.roles("secure"),
        about=guarantee.review.number,
    )


def warn(act: Act, deadline: Deadline) -> None:
    """Tell the permittee and staff that a bond or letter of credit is about to expire."""
    subject = f"A financial guarantee expires on {words.day(deadline.due_on)}"
    text = f"{deadline.label}. It is valid through {deadline.when} ({deadline.cite})."
    notify(act, subject, text, stale_at=deadline.due_at)
    text_for_staff = f"{text} If the village needs to draw on it, it must do so by then."
    tell_staff(act, deadline.owners, subject, text_for_staff, stale_at=deadline.due_at)


def lapse(act: Act, deadline: Deadline) -> None:
    """Record that a bond or letter of credit has expired, and tell the permittee and staff."""
    instrument = Instrument.objects.get(pk=deadline.subject_id)
    act.record(events.INSTRUMENT_LAPSED, instrument=str(instrument))
    subject = "A financial guarantee has expired"
    text = f"{instrument} expired after {deadline.when}. The permittee must renew it."
    notify(act, subject, text)
    tell_staff(act, deadline.owners, subject, text)


DEADLINE_KINDS = {
    EXPIRY: DeadlineKind(lapse, still_owed=True, warn=warn, warn_days_ahead=(60, 30, 10), calendar_days=True)
}

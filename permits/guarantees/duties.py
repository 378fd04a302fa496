from collections.abc import Iterator

from django.urls import reverse

from ordinances import words
from permits import events
from permits.guarantees import grounds, moves
from permits.guarantees.models import Guarantee, Instrument
from records.act import Act
from records.deadlines.duties import Duty
from records.deadlines.kinds import DeadlineKind
from records.deadlines.models import Deadline
from records.deadlines.reminders import DUTY
from records.mail.outbox import tell_staff
from records.papers.issuing import notify
from records.projects.models import Project
from records.village.models import Village

EXPIRY = "guarantee.expiry"


def duties(village: Village, project: Project) -> Iterator[Duty]:
    for guarantee in Guarantee.objects.filter(review__application__project=project).order_by("id"):
        review, rule, page = guarantee.review, guarantee.rule, guarantee.get_absolute_url()
        about, owners = review.number, review.rules.roles("secure")
        if review.permit and not moves.RECEIVE.obstacle(guarantee):
            amount = words.money(grounds.still_to_give(guarantee))
            label = f"Give the village a financial guarantee of {amount}"
            yield Duty(DUTY, guarantee, label, rule.cite, page, about=about, name=amount)
        for share in guarantee.shares:
            if ground := grounds.release_is_due(guarantee, share.portion):
                label = f"Release the {f'{share.portion} portion of the ' * bool(rule.portions)}guarantee. {ground}"
                release = reverse(moves.RELEASE.route, args=[guarantee.pk])
                cite = rule.portions or rule.cite
                yield Duty(DUTY, guarantee, label, cite, release, owners=owners, about=about, name=share.portion)
            if share.instrument.expires_on:
                label, last_day = (
                    f"The guarantee lapses unless it is renewed: {share.instrument}",
                    share.instrument.expires_on,
                )
                yield Duty(EXPIRY, share.instrument, label, rule.cite, page, last_day, owners, about=about)


def warn(act: Act, deadline: Deadline) -> None:
    subject = f"A guarantee lapses on {words.day(deadline.due_on)}"
    text = f"{deadline.label}. Its last day is {deadline.when} ({deadline.cite})."
    notify(act, subject, text, stale_at=deadline.due_at)
    tell_staff(act, deadline.owners, subject, f"{text} Any draw must come before then.", stale_at=deadline.due_at)


def lapse(act: Act, deadline: Deadline) -> None:
    instrument = Instrument.objects.get(pk=deadline.subject_id)
    act.record(events.INSTRUMENT_LAPSED, instrument=str(instrument))
    subject, text = "A guarantee has lapsed", f"{instrument} ran out after {deadline.when}. It must be renewed."
    notify(act, subject, text)
    tell_staff(act, deadline.owners, subject, text)


DEADLINE_KINDS = {
    EXPIRY: DeadlineKind(lapse, still_owed=True, warn=warn, warn_days_ahead=(60, 30, 10), calendar_days=True)
}

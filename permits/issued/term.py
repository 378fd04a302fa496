"""A permit's last day: its holder is warned as it nears, and told when it has passed."""

from collections.abc import Iterator

from django.urls import reverse

from ordinances import words
from permits import events
from permits.changes.moves import EXTEND
from permits.issued.models import Permit, State
from records.act import Act
from records.deadlines.duties import Duty
from records.deadlines.kinds import DeadlineKind
from records.deadlines.models import Deadline
from records.deadlines.reminders import DUTY
from records.mail.outbox import tell_staff
from records.papers.issuing import notify

TERM = "permit.term"


def duties(permit: Permit) -> Iterator[Duty]:
    """The holder must finish within the permit's term (`term`). If they do not, the reviewer must follow up."""
    if not (permit.rules.term and permit.last_day):
        return
    if permit.upkeep_ended_at or permit.state != State.ACTIVE:
        return
    cite = permit.pack.clocks[permit.rules.term.clock].cite
    page = permit.get_absolute_url()
    if permit.life.extension:
        label = "Finish the work, or have the permit extended"
        extension_page = page if EXTEND.obstacle(permit) else reverse(EXTEND.route, args=[permit.pk])
        yield Duty(TERM, permit, label, cite, extension_page, permit.last_day, about=permit.number)
    else:
        yield Duty(TERM, permit, "Finish the work", cite, page, permit.last_day, about=permit.number)
    if permit.has_expired:
        label = "The permit expired before the work was finished: extend it, close it, or enforce"
        yield Duty(DUTY, permit, label, cite, page, owners=permit.rules.roles("review"), about=permit.number)


def warn(act: Act, deadline: Deadline) -> None:
    """Remind the holder that the permit will soon expire."""
    text = f"The permit's last day is {deadline.when} ({deadline.cite}). {deadline.label} by then."
    subject = f"{deadline.about} expires on {words.day(deadline.due_on)}"
    notify(act, subject, text, topic=Permit.objects.get(pk=deadline.subject_id), stale_at=deadline.due_at)


def expire(act: Act, deadline: Deadline) -> None:
    """Record that the permit has expired, and tell the holder and the reviewer."""
    permit = Permit.objects.get(pk=deadline.subject_id)
    act.record(events.EXPIRED, number=permit.number)
    text = (
        f"The permit's last day was {deadline.when} ({deadline.cite}). It allows no more work. "
        "The controls on the site must still be maintained."
    )
    notify(act, f"{permit} has expired", text, topic=permit)
    tell_staff(act, permit.rules.roles("review"), f"{permit} has expired", text)


DEADLINE_KINDS = {TERM: DeadlineKind(expire, warn=warn, warn_days_ahead=(30, 7), calendar_days=True)}

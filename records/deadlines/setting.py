"""Starting, ending and recounting deadlines, inside an action."""

from collections.abc import Collection
from datetime import datetime, time, timedelta

from django.db.models import Model
from django.utils import timezone

from accounts.models import User
from ordinances.clocks import Count, count
from ordinances.pack import Pack
from ordinances.roles import Role
from ordinances.wisconsin import TIME_ZONE
from records import events
from records.act import Act
from records.deadlines.kinds import KINDS
from records.deadlines.models import Deadline, DeadlineQuerySet
from records.village.models import Village

MORNING = time(7)


def counted(village: Village, pack: Pack, clock: str, start: datetime, length: int | None = None) -> Count:
    return count(pack.clocks[clock].shortened(length), start, village.calendar, village.readings(pack))


def start_deadline(
    act: Act,
    kind: str,
    subject: Model,
    *,
    pack: Pack,
    clock: str,
    start: datetime,
    owners: Collection[Role],
    length: int | None = None,
) -> Deadline:
    deadline = Deadline(
        project=act.project,
        kind=kind,
        subject=subject._meta.label_lower,
        subject_id=subject.pk,
        owners=list(owners),
        clock=clock,
        pack_version=pack.effective,
        label=pack.clocks[clock].label,
        cite=pack.clocks[clock].cite,
        started_at=start,
        length=length,
    )
    schedule(act.village, deadline, counted(act.village, pack, clock, start, length))
    return deadline


def end_deadlines(subject: Model, outcome: Deadline.Outcome) -> None:
    Deadline.objects.of(subject).open().update(outcome=outcome, warns_at=None, fires_at=None)


def recount(village: Village, *, by: User, because: str) -> DeadlineQuerySet:
    """Move the deadlines that are still ahead, after a change of calendar or reading. What has passed stays passed."""
    counts = Deadline.objects.filter(fires_at__gte=timezone.now()).exclude(clock="")
    ahead = list(counts.select_related("project").order_by("id"))
    for deadline in ahead:
        old = deadline.due_on
        fresh = counted(
            village, village.pack(deadline.pack_version), deadline.clock, deadline.started_at, deadline.length
        )
        schedule(village, deadline, fresh)
        if deadline.due_on != old:
            Act(village, deadline.project, by, timezone.now()).record(
                events.DEADLINE_MOVED, label=deadline.label, old=old, new=deadline.due_on, because=because
            )
    return Deadline.objects.filter(pk__in=[deadline.pk for deadline in ahead])


def warning_times(village: Village, deadline: Deadline) -> list[datetime]:
    kind = KINDS[deadline.kind]
    mornings = []
    for days_ahead in kind.warn_days_ahead:
        if kind.calendar_days:
            day = deadline.due_on - timedelta(days_ahead)
        else:
            day = village.calendar.business_day(deadline.due_on, -days_ahead)
        mornings.append(datetime.combine(day, MORNING, TIME_ZONE))
    return sorted(mornings)


def next_warning(village: Village, deadline: Deadline, now: datetime) -> datetime | None:
    for morning in warning_times(village, deadline):
        if morning > now:
            return morning
    return None


def schedule(village: Village, deadline: Deadline, fresh: Count) -> None:
    moved = deadline.pk is None or deadline.due_at != fresh.due
    deadline.period, deadline.due_at = fresh.period, fresh.due
    deadline.grace_until = deadline.fires_at = fresh.grace_until
    deadline.days = [{"date": str(day.date), "number": day.number, "skipped": day.skipped} for day in fresh.days]
    if moved:
        # This may be in the past, as for an application entered late. It is then sent at once.
        deadline.warns_at = min(warning_times(village, deadline), default=None)
    deadline.save()

"""The notices that a permittee has yet to give. Each gets a due date once the village knows that its period began."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime

from django.db.models import Model

from ordinances.life import Milestone, NoticeRule
from permits.issued.models import Permit
from permits.work.actions import offered
from records.act import Act
from records.deadlines.duties import Duty, Running
from records.deadlines.kinds import DeadlineKind
from records.deadlines.models import Deadline
from records.deadlines.reminders import DUTY
from records.deadlines.setting import counted
from records.papers.issuing import notify
from records.village.models import Village

PLANNED_START = "permit.planned_start"


def duties(village: Village, permit: Permit) -> Iterator[Duty]:
    for rule, page in offered(permit):
        if not rule.marks or not _is_next(permit, rule.marks) or permit.notice_of(rule.marks):
            continue
        label = permit.pack.with_periods(rule.text, village.readings(permit.pack))
        since = _known_since(permit, rule.marks)
        due = None
        if rule.within and since:
            due = Running(permit.pack, rule.within, since)
        yield Duty(DUTY, permit, label, rule.cite, page, due, about=permit.number, name=rule.key)

        if rule.marks == Milestone.STARTED and not since:
            day = _planned_notice_day(village, permit, rule)
            if day and day > permit.issued_on:
                yield Duty(PLANNED_START, permit, label, rule.cite, page, day, about=permit.number)


def _is_next(permit: Permit, milestone: Milestone) -> bool:
    """Whether the work has reached the point at which this notice is expected."""
    if milestone == Milestone.FINISHED:
        return not permit.awaits_start
    if milestone == Milestone.AS_BUILT:
        return bool(permit.finished_at)
    if permit.imported or permit.finished_at:
        return False
    return bool(permit.seen_started_at) or not permit.was_taken_away


def _known_since(permit: Permit, milestone: Milestone) -> datetime | None:
    """When the period for this notice began, as far as the village knows."""
    if milestone == Milestone.STARTED:
        return permit.seen_started_at
    if milestone == Milestone.FINISHED:
        return permit.seen_finished_at
    return permit.finished_at


def _planned_notice_day(village: Village, permit: Permit, rule: NoticeRule) -> date | None:
    """The last day to give notice, if work is to start on the day that the application gave."""
    planned_start = permit.review.site.values.get("work_starts")
    if not isinstance(planned_start, date):
        return None
    days_ahead = 0
    if rule.ahead:
        days_ahead = permit.pack.clocks[rule.ahead].length_under(village.readings(permit.pack))
    return village.calendar.business_day(planned_start, -days_ahead)


@contextmanager
def telling_of_new_notices(act: Act, permit: Permit, shown_by: Model, because: str) -> Iterator[None]:
    """Tell the permittee of each notice that falls due, or gets another date, through what is done inside.

    The entry or visit that it is `shown_by` is the news's topic, so that removing it can take back an unsent letter.
    """
    known = {duty.key for duty in duties(act.village, permit)}
    yield
    lines = []
    for duty in duties(act.village, permit):
        if duty.kind != DUTY or duty.key in known:
            continue
        line = f"{duty.label} ({duty.cite})"
        if isinstance(duty.due, Running):
            line += f" {counted(act.village, duty.due.pack, duty.due.clock, duty.due.since).why}"
        lines.append(line)
    if lines:
        notify(act, f"Notice to give under {permit.number}", "\n\n".join([because, *lines]), topic=shown_by)


def remind(act: Act, deadline: Deadline) -> None:
    """Remind the permittee to give notice, shortly before the planned start."""
    text = f"Your application says that work starts soon. {deadline.label} ({deadline.cite})"
    notify(act, f"Before you start work under {deadline.about}", text, stale_at=deadline.due_at)


def _do_nothing(act: Act, deadline: Deadline) -> None:
    """Plans slip, so nothing follows when the planned day passes. That day only times the reminder."""


DEADLINE_KINDS = {PLANNED_START: DeadlineKind(_do_nothing, warn=remind, warn_days_ahead=(2,), only_reminds=True)}

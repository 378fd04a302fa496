"""The notices that a permittee still owes. One has a date only once the village knows that its time is running."""

from collections.abc import Iterator
from datetime import date

from ordinances.life import Milestone
from permits.issued.models import Permit
from permits.work.actions import offered
from records.act import Act
from records.deadlines.duties import Duty, Running
from records.deadlines.kinds import DeadlineKind
from records.deadlines.models import Deadline
from records.deadlines.reminders import DUTY
from records.papers.issuing import notify
from records.village.models import Village

PLANNED_START = "permit.planned_start"


def duties(village: Village, permit: Permit) -> Iterator[Duty]:
    running_since = {
        Milestone.STARTED: permit.seen_started_at,
        Milestone.FINISHED: permit.seen_finished_at,
        Milestone.AS_BUILT: permit.finished_at,
    }
    is_next = {
        Milestone.STARTED: not (
            permit.imported or permit.finished_at or (permit.was_taken_away and not permit.seen_started_at)
        ),
        Milestone.FINISHED: not permit.awaits_start,
        Milestone.AS_BUILT: bool(permit.finished_at),
    }
    for rule, page in offered(permit):
        if not (rule.marks and is_next[rule.marks]) or permit.notice_of(rule.marks):
            continue
        since, text = running_since[rule.marks], permit.pack.with_periods(rule.text, village.readings(permit.pack))
        due = Running(permit.pack, rule.within, since) if rule.within and since else None
        yield Duty(DUTY, permit, text, rule.cite, page, due, about=permit.number, name=rule.key)
        planned = permit.review.site.values.get("work_starts")
        if rule.marks == Milestone.STARTED and not since and isinstance(planned, date):
            ahead = permit.pack.clocks[rule.ahead].length_under(village.readings(permit.pack)) if rule.ahead else 0
            if (day := village.calendar.business_day(planned, -ahead)) > permit.issued_on:
                yield Duty(PLANNED_START, permit, text, rule.cite, page, day, about=permit.number)


def remind(act: Act, deadline: Deadline) -> None:
    text = f"By your application, work starts soon. {deadline.label} ({deadline.cite})"
    notify(act, f"Before you start work under {deadline.about}", text, stale_at=deadline.due_at)


# Plans slip, so the planned day binds nobody. It only times the reminder.
DEADLINE_KINDS = {
    PLANNED_START: DeadlineKind(lambda act, deadline: None, warn=remind, warn_days_ahead=(2,), only_reminds=True)
}

"""The tasks that an appeal gives to staff, from its filing until the board's decision is carried out."""

from collections.abc import Iterator
from datetime import date

from enforcement.appeals import deciding, ending, hearing
from enforcement.appeals.loose_ends import loose_ends
from enforcement.appeals.models import PENDING, Appeal, State
from ordinances import words
from ordinances.wisconsin import local_day
from records.deadlines.duties import Duty
from records.deadlines.reminders import CHECK, DUTY
from records.moves import Move
from records.presence import has_any
from records.projects.models import Project
from records.village.models import Village


def duties(village: Village, project: Project) -> Iterator[Duty]:
    if not has_any(Appeal, project):
        return
    for appeal in project.appeals.order_by("id"):
        if appeal.awaits_office:
            yield _duty(appeal, deciding.CARRY_OUT, f"Carry out the board's decision on: {appeal.matter}")
            for end in loose_ends(appeal):
                owners = appeal.rules.roles(end.step)
                cite = appeal.procedure.cite
                yield Duty(DUTY, appeal, end.label, cite, end.page, owners=owners, about=end.about, name=end.name)
        if appeal.state == State.CLOSED and not ending.why_moot(appeal):
            label = f"Put appeal {appeal} back before the board: “{appeal.matter}” is in force again"
            yield _duty(appeal, ending.REINSTATE, label)
        if appeal.state not in PENDING:
            continue
        if not appeal.goes_on and ending.why_moot(appeal):
            label = f"Ask whether appeal {appeal} goes on: “{appeal.matter}” is no longer in force"
            yield _duty(appeal, ending.SETTLE, label)
            continue
        if not appeal.record_sent_on:
            yield _duty(appeal, hearing.SEND_RECORD, "Make the packet of the record, and send it to the board")
        if not appeal.hearing_at:
            yield _duty(appeal, hearing.SET_HEARING, "Set the hearing")
            continue
        days = hearing.publication_days(village, appeal.hearing_at)
        if days and not appeal.published_on:
            label = f"Have the notice published on {words.short_day(days[0])} and {words.short_day(days[1])}"
            yield _duty(appeal, hearing.PUBLISH, label, days[1])
        yield _duty(
            appeal,
            deciding.DECIDE,
            "After the hearing, record the board's vote and decision",
            local_day(appeal.hearing_at),
        )


def _duty(appeal: Appeal, move: Move[Appeal], label: str, due: date | None = None) -> Duty:
    return Duty(
        kind=CHECK if due else DUTY,
        subject=appeal,
        label=label,
        cite=appeal.procedure.cite,
        page=appeal.get_absolute_url(),
        due=due,
        owners=move.who(appeal).roles,
        about=appeal.number,
        name=move.route,
    )

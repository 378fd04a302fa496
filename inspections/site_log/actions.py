"""Adding to a site log.

The pack's `life.log` requires a permittee to inspect the site at an interval and after rain, and to log it.
"""

from collections.abc import Sequence
from datetime import datetime

from accounts.models import User
from inspections import events
from inspections.progress import note_progress
from inspections.rain.actions import enter_rain as enter_rain
from inspections.rain.actions import enter_village_rain as enter_village_rain
from inspections.rain.actions import strike_rain as strike_rain
from inspections.rain.sites import gauge_readers as gauge_readers
from inspections.site_log.book import Book
from inspections.site_log.crew import CrewMove
from inspections.site_log.duties import reword
from inspections.site_log.models import ControlCheck, LogEntry
from inspections.site_log.reminding import drop_answered_calls
from inspections.visits.actions import SAY_CORRECTED, note_corrected
from ordinances import words
from ordinances.clauses import FileKind
from ordinances.permit_rules import PermitRules
from permits.issued.models import UNCLOSED, Permit
from permits.work.duties import telling_of_new_notices
from records.act import Act
from records.documents.trays import Tray
from records.papers.images import draw_ahead
from records.refusals import Refusal

PHOTO = "log-photo"


def _requires_log(rules: PermitRules) -> object:
    return rules.life.log


ENTER = CrewMove(
    "log_entry", "Add to the log", ["intake"], UNCLOSED, offered=_requires_log, whoever_is_responsible=True
)
EXCUSE = CrewMove(
    "no_runoff",
    "Report that a rain caused no runoff",
    ["intake"],
    UNCLOSED,
    offered=_requires_log,
    whoever_is_responsible=True,
)


def photo_tray(permit: Permit, token: str, by: User) -> Tray:
    """Where an entry's photos wait until it is made."""
    kind = FileKind(label=f"Site log photo, {permit}", required=False)
    return Tray(permit.project, f"log-{by.pk}-{token}", {PHOTO: kind}, in_office=permit.project.is_office(by))


def enter(
    permit: Permit,
    *,
    by: User,
    kind: str,
    made_at: datetime | None = None,
    person: str = "",
    phase: str = "",
    weather: str = "",
    findings: str = "",
    repairs: str = "",
    checks: Sequence[ControlCheck] = (),
    token: str = "",
) -> LogEntry:
    """Log one of the permittee's own inspections, or a repair. The entry can never be edited.

    `checks` are not yet saved. One that says that a village's deficiency is repaired also tells the village so.
    A `token` names the entry's photos. One that has been used before returns the entry that it made.
    """
    if token:
        draw_ahead(photo_tray(permit, token, by).uploads())
    with ENTER.making(permit, by=by, at=made_at) as act:
        if token and (already_made := permit.log.filter(token=token).first()):
            return already_made
        if act.day < permit.issued_on:
            raise Refusal(f"The permit was not issued until {words.day(permit.issued_on)}. Check the date.", "made_at")
        if kind in LogEntry.INSPECTIONS:
            if not phase:
                raise Refusal("Say what phase the work is in.", "phase")
            if not (findings or checks):
                raise Refusal("Say what you found.", "findings")
        elif not (repairs or any(check.result == ControlCheck.Result.REPAIRED for check in checks)):
            raise Refusal("Say what was repaired.", "repairs")
        entry = LogEntry(
            permit=permit, kind=kind, person=person, phase=phase, weather=weather, findings=findings, repairs=repairs
        )
        entry.token = token or None
        _log(act, entry)
        for check in checks:
            check.entry = entry
            if check.result == ControlCheck.Result.REPAIRED:
                _give_notice(act, check)
        ControlCheck.objects.bulk_create(checks)
        if token:
            entry.photos.add(*photo_tray(permit, token, by).file(act))
        return entry


def _give_notice(act: Act, check: ControlCheck) -> None:
    """Tell the village that its deficiency is corrected, unless it has heard so since the form was opened."""
    deficiency = check.deficiency
    if deficiency is None:
        return
    deficiency.refresh_from_db()
    if deficiency.visit.subject != check.entry.permit:
        raise Refusal("That deficiency was not found on this site.")
    if SAY_CORRECTED.obstacle(deficiency):
        return
    if act.day < deficiency.visit.day:
        found_on = words.day(deficiency.visit.day)
        raise Refusal(f"The village did not find “{deficiency.label}” until {found_on}. Check the date.", "made_at")
    note_corrected(act, deficiency, act.day, f"From the site log. {check.note}".strip())
    check.gave_notice = True


def excuse(permit: Permit, *, by: User, rainfall: int | str, person: str, findings: str) -> None:
    """Log that a rain needs no inspection on this site.

    The ordinance requires one only if the rain runs off while work is active, which only someone on the site can know.
    """
    with EXCUSE.making(permit, by=by) as act:
        rains = {str(rain.pk): rain for rain in Book(act.village, permit).rains}
        rain = rains.get(str(rainfall))
        if rain is None:
            raise Refusal("That rain does not require an inspection of this site.", "rainfall")
        _log(
            act, LogEntry(permit=permit, kind=LogEntry.Kind.NO_RUNOFF, rainfall=rain, person=person, findings=findings)
        )


def _log(act: Act, entry: LogEntry) -> None:
    assert act.by
    entry.at = act.at
    entry.entered_by = act.by
    entry.save()
    with telling_of_new_notices(act, entry.permit, entry, "The site log shows that work has started."):
        note_progress(entry.permit)
    reword(act.village, act.project)
    drop_answered_calls(act, entry.permit)
    act.record(events.LOGGED, number=entry.permit.number, kind=str(entry).lower(), when=words.moment(act.at))

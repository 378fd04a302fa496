from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from decimal import Decimal
from typing import Any

from django.utils import timezone

from accounts.models import User
from inspections import events
from inspections.progress import note_progress
from inspections.site_log.book import Book
from inspections.site_log.models import LogEntry, Rainfall
from ordinances import words
from ordinances.pack import Pack
from ordinances.permit_rules import PermitRules, Step
from permits.issued.models import UNCLOSED, Permit
from records.access import Who
from records.act import Act, record
from records.deadlines import date_check
from records.deadlines.duties import keep_duties
from records.deadlines.setting import counted
from records.locking import locked
from records.mail.outbox import tell_parties
from records.moves import Move
from records.refusals import Refusal
from records.village.models import Village

GAUGE_STEPS: tuple[Step, ...] = ("intake", "inspect")


def _logged(rules: PermitRules) -> object:
    return rules.life.log


ENTER = Move[Permit]("log_entry", "Add to the log", ["intake"], UNCLOSED, offered=_logged, members=True)
ENTER_RAIN = Move[Permit]("site_rain", "Enter a rainfall", GAUGE_STEPS, UNCLOSED, offered=_logged, members=True)
EXCUSE = Move[Permit]("no_runoff", "A rain did not run off", ["intake"], UNCLOSED, offered=_logged, members=True)


def gauge_readers(pack: Pack) -> Who:
    logged = filter(_logged, pack.permits.values())
    return Who(list(dict.fromkeys(role for rules in logged for step in GAUGE_STEPS for role in rules.roles(step))))


def enter(permit: Permit, *, by: User, kind: str, made_at: datetime | None = None, **said: str) -> LogEntry:
    with ENTER.making(permit, by=by, at=made_at) as act:
        if act.day < permit.issued_on:
            raise Refusal(f"The permit dates only from {words.day(permit.issued_on)}.", "made_at")
        needed = {"phase": "Say what phase the work is in.", "findings": "Say what you found."}
        for name, message in (
            needed if kind in LogEntry.INSPECTIONS else {"repairs": "Say what was repaired."}
        ).items():
            if not said.get(name):
                raise Refusal(message, name)
        return _log(act, permit, kind=kind, **said)


def excuse(permit: Permit, *, by: User, rainfall: int | str, person: str, findings: str) -> None:
    """The duty follows only a rain that runs off while work is active, and only someone on the site can know."""
    with EXCUSE.making(permit, by=by) as act:
        rain = next((rain for rain in Book(act.village, permit).rains if str(rain.pk) == str(rainfall)), None)
        if rain is None:
            raise Refusal("That rain calls for no inspection here.", "rainfall")
        _log(act, permit, kind=LogEntry.Kind.NO_RUNOFF, rainfall=rain, person=person, findings=findings)


def _log(act: Act, permit: Permit, **said: Any) -> LogEntry:
    assert act.by
    entry = LogEntry.objects.create(permit=permit, at=act.at, entered_by=act.by, **said)
    note_progress(permit)
    act.record(events.LOGGED, number=permit.number, kind=str(entry).lower(), when=words.moment(act.at))
    return entry


def enter_rain(
    permit: Permit, *, by: User, ended_at: datetime, inches: Decimal, ran_off: bool, gauge: str = ""
) -> None:
    with ENTER_RAIN.making(permit, by=by, at=ended_at) as act:
        rain = Rainfall.objects.create(
            project=act.project, ended_at=ended_at, inches=inches, ran_off=ran_off, gauge=gauge
        )
        _call_for_inspection(act, permit, rain)
        act.record(events.RAINED, inches=words.number(inches), when=words.moment(ended_at), reason=gauge)


@contextmanager
def _on_every_site(by: User) -> Iterator[tuple[Village, list[Permit]]]:
    with locked() as village:
        by.forget_roles()
        gauge_readers(village.pack()).require(by)
        date_check.require_trusted(village)
        permits = [permit for permit in Permit.objects.unclosed() if permit.life.log]
        yield village, permits
        for permit in permits:
            keep_duties(village, permit.project)


def enter_village_rain(*, by: User, ended_at: datetime, inches: Decimal, gauge: str = "") -> int:
    """It is taken to have run off, until a site says otherwise. Gives the number of sites that must now inspect."""
    with _on_every_site(by) as (village, permits):
        if ended_at > timezone.now():
            raise Refusal("That is in the future.", "ended_at")
        if Rainfall.objects.filter(project=None, ended_at=ended_at, struck=False).exists():
            raise Refusal("A rain that ended then has already been entered.", "ended_at")
        rain = Rainfall.objects.create(ended_at=ended_at, inches=inches, ran_off=True, gauge=gauge)
        said = {"inches": words.number(inches), "when": words.moment(ended_at), "reason": gauge}
        record(events.RAINED_ON_VILLAGE, by=by, data=said)
        return sum(_call_for_inspection(Act(village, one.project, by, ended_at), one, rain) for one in permits)


def _call_for_inspection(act: Act, permit: Permit, rain: Rainfall) -> bool:
    book = Book(act.village, permit)
    if permit.finished_at or rain not in book.uninspected_rains:
        return False
    due = words.moment(counted(act.village, permit.pack, book.rule.after_rain, rain.ended_at).due)
    text = (
        f"There was {rain}. Inspect your controls by {due}, make any repairs, and log it ({book.rule.cite}). "
        "If none of it ran off your site while work was active, say so in the log."
    )
    tell_parties(act, "Inspect your site after the rain", text)
    return True


def strike_rain(rain: Rainfall, *, by: User, reason: str) -> None:
    with _on_every_site(by):
        if not Rainfall.objects.filter(pk=rain.pk, struck=False).update(struck=True):
            raise Refusal("It has already been struck.")
        said = {"when": words.moment(rain.ended_at), "reason": reason}
        record(events.RAIN_STRUCK, project=rain.project, by=by, data=said)

"""When does this clock, started then, run out?"""

from datetime import date, datetime
from typing import Any

from pydantic import Field

from ordinances.calculate.finding import Finder
from ordinances.clocks import Clock, count
from ordinances.facts import BadFact
from ordinances.model import Strict
from ordinances.office_calendar import OfficeCalendar
from ordinances.pack import Pack
from ordinances.wisconsin import COUNTING_CITE, TIME_ZONE, local_day

LAST_YEAR = 2200


class Question(Strict):
    ordinance: str
    clock: str
    start: str = Field(alias="from")
    calendar: OfficeCalendar = OfficeCalendar()
    readings: dict[str, str] = {}


def answer(asked: object, find: Finder) -> dict[str, Any]:
    question = Question.model_validate(asked)
    start = _start(question.start)
    pack = find(question.ordinance, local_day(start), "from")
    clock = _clock(pack, question.clock)
    if clock.unit == "hours" and ":" not in question.start:
        raise BadFact("from", "This clock runs in hours. Give the time of day as well as the date.")
    counted = count(clock, start, question.calendar, _readings(pack, question.readings))
    due: date = counted.due
    grace_until: date = counted.grace_until
    if not counted.in_hours:
        due = counted.due.date()
        grace_until = counted.grace_until.date()
    citations = [clock.cite]
    if grace_until != due:
        citations.append(COUNTING_CITE)
    return {
        "due": due.isoformat(),
        "grace_until": grace_until.isoformat(),
        "citations": citations,
        "why": counted.why,
    }


def _start(text: str) -> datetime:
    try:
        start = datetime.fromisoformat(text.strip())
    except ValueError as error:
        raise BadFact("from", f"{text!r} is not a date such as 2027-03-01 or 2027-03-01T09:00: {error}.") from error
    if not 1900 <= start.year <= LAST_YEAR:
        raise BadFact("from", f"The year must be from 1900 to {LAST_YEAR}.")
    if start.tzinfo is None:
        return start.replace(tzinfo=TIME_ZONE)
    return start


def _clock(pack: Pack, key: str) -> Clock:
    if key not in pack.clocks:
        raise BadFact("clock", f"This ordinance has no clock {key!r}. It has: {', '.join(pack.clocks)}.")
    return pack.clocks[key]


def _readings(pack: Pack, chosen: dict[str, str]) -> dict[str, str]:
    for key, choice in chosen.items():
        if key not in pack.readings:
            raise BadFact(key, f"This ordinance has no reading {key!r}.")
        if choice not in pack.readings[key].options:
            raise BadFact(key, f"{choice!r} is not one of: {', '.join(pack.readings[key].options)}.")
    return pack.readings_with(chosen)

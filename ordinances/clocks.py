"""Counting an ordinance's periods. The day of the event is left out, and the last day is counted."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from typing import Literal, Self

from dateutil.relativedelta import relativedelta
from pydantic import PositiveInt, model_validator

from ordinances import words
from ordinances.model import Cited, Key, Text
from ordinances.office_calendar import OfficeCalendar
from ordinances.wisconsin import SATURDAY, TIME_ZONE, end_of, is_sunday_or_holiday, local_day, start_of

ONE_DAY = timedelta(1)


class Clock(Cited):
    label: Text
    length: PositiveInt | dict[Key, PositiveInt]
    unit: Literal["hours", "days", "business_days", "weeks", "months"]
    owed_by: Literal["village", "private_party", "nobody"]
    reading: Key | None = None

    @model_validator(mode="after")
    def _lengths_go_with_a_reading(self) -> Self:
        if isinstance(self.length, dict) != (self.reading is not None):
            raise ValueError("give one length, or a reading and a length for each of its options")
        return self

    def shortened(self, length: int | None) -> "Clock":
        """The same clock with a length that staff have set, where the ordinance lets them."""
        return self.model_copy(update={"length": length, "reading": None}) if length else self

    def length_under(self, readings: Mapping[str, str]) -> int:
        return self.length if isinstance(self.length, int) else self.length[readings[self.reading or ""]]

    def period(self, readings: Mapping[str, str]) -> str:
        return words.counted(self.length_under(readings), self.unit.removesuffix("s").replace("_", " "))


@dataclass(frozen=True)
class Day:
    """One day after the event: its number in the count, or why it was skipped."""

    date: date
    number: int | None
    skipped: str = ""


@dataclass(frozen=True)
class Count:
    clock: Clock
    period: str
    start: datetime
    due: datetime
    grace_until: datetime
    days: tuple[Day, ...]

    @property
    def in_hours(self) -> bool:
        return self.clock.unit == "hours"

    @property
    def why(self) -> str:
        spell = words.moment if self.in_hours else words.weekday
        sentence = f"{self.clock.label}: {self.period} after {spell(self.start)} ends on {spell(self.due)}"
        if skipped := sum(day.number is None for day in self.days):
            sentence += f", leaving out {words.counted(skipped, 'day')} on which the office is closed"
        if self.grace_until != self.due:
            sentence += f"; state law on counting time may allow until {spell(self.grace_until)}"
        return sentence + "."


def count(clock: Clock, start: datetime, calendar: OfficeCalendar, readings: Mapping[str, str]) -> Count:
    """When the period ends. Only a private party gets the state's allowance for Sundays and holidays."""
    length, first = clock.length_under(readings), local_day(start)
    has_grace = clock.owed_by == "private_party"
    days: tuple[Day, ...] = ()
    if clock.unit == "hours":
        due = (start.astimezone(UTC) + timedelta(hours=length)).astimezone(TIME_ZONE)
        grace_until = _hours_without_sundays_and_holidays(start, length) if has_grace else due
    elif clock.unit == "business_days":
        days = _business_days(first, length, calendar)
        due = grace_until = end_of(days[-1].date)
    else:
        last = (
            first
            + {
                "days": relativedelta(days=length),
                "weeks": relativedelta(weeks=length),
                "months": relativedelta(months=length),
            }[clock.unit]
        )
        days = tuple(Day(first + timedelta(n), n) for n in range(1, (last - first).days + 1))
        due = end_of(last)
        grace_until = end_of(last_day_with_grace(last, calendar)) if has_grace else due
    return Count(clock, clock.period(readings), start, due, grace_until, days)


def _business_days(day: date, length: int, calendar: OfficeCalendar) -> tuple[Day, ...]:
    days, number = [], 0
    while number < length:
        day += ONE_DAY
        if closed := calendar.why_closed(day):
            days.append(Day(day, None, closed))
        else:
            number += 1
            days.append(Day(day, number))
    return tuple(days)


def last_day_with_grace(day: date, calendar: OfficeCalendar) -> date:
    while is_sunday_or_holiday(day) or (day.weekday() == SATURDAY and not calendar.opens_on_weekday_of(day)):
        day += ONE_DAY
    return day


def _hours_without_sundays_and_holidays(start: datetime, hours: int) -> datetime:
    # In UTC, because arithmetic on local times would ignore a change of the clocks.
    reached, left = start.astimezone(UTC), timedelta(hours=hours)
    while True:
        day = local_day(reached)
        midnight = start_of(day + ONE_DAY).astimezone(UTC)
        if not is_sunday_or_holiday(day):
            if reached + left <= midnight:
                return (reached + left).astimezone(TIME_ZONE)
            left -= midnight - reached
        reached = midnight

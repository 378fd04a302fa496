"""State law that every village shares: its time zone and its legal holidays (Wis. Stat. § 995.20)."""

from datetime import date, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo

from dateutil.relativedelta import MO, TH, TU, relativedelta

TIME_ZONE = ZoneInfo("America/Chicago")
COUNTING_CITE = "Wis. Stat. § 990.001(4)"
SPECIAL_ASSESSMENT_CITE = "Wis. Stat. § 66.0703"
SATURDAY, SUNDAY = 5, 6

# Each is added to January 1.
HOLIDAYS = {
    "New Year's Day": relativedelta(),
    "Martin Luther King Jr. Day": relativedelta(weekday=MO(3)),
    "Presidents' Day": relativedelta(month=2, weekday=MO(3)),
    "Memorial Day": relativedelta(month=5, day=31, weekday=MO(-1)),
    "Juneteenth": relativedelta(month=6, day=19),
    "Independence Day": relativedelta(month=7, day=4),
    "Labor Day": relativedelta(month=9, weekday=MO(1)),
    "Second Monday of October": relativedelta(month=10, weekday=MO(2)),
    "Veterans Day": relativedelta(month=11, day=11),
    "Thanksgiving": relativedelta(month=11, weekday=TH(4)),
    "Christmas Day": relativedelta(month=12, day=25),
}
EVEN_YEAR_HOLIDAYS = {
    "Partisan primary": relativedelta(month=8, weekday=TU(2)),
    "General election": relativedelta(month=11, day=2, weekday=TU(1)),
}


@cache
def legal_holidays(year: int) -> frozenset[date]:
    """The year's legal holidays. When one falls on a Sunday, the Monday is a holiday too."""
    rules = list(HOLIDAYS.values())
    if year % 2 == 0:
        rules.extend(EVEN_YEAR_HOLIDAYS.values())
    days = set()
    for rule in rules:
        day = date(year, 1, 1) + rule
        days.add(day)
        if day.weekday() == SUNDAY:
            days.add(day + timedelta(1))
    return frozenset(days)


def is_sunday_or_holiday(day: date) -> bool:
    return day.weekday() == SUNDAY or day in legal_holidays(day.year)


def local_day(value: date) -> date:
    """The day on the village's wall calendar."""
    if isinstance(value, datetime):
        return value.astimezone(TIME_ZONE).date()
    return value


def start_of(day: date) -> datetime:
    return datetime.combine(day, time.min, TIME_ZONE)


def end_of(day: date) -> datetime:
    """The last instant before midnight, so that what happens at a deadline is dated on the deadline's own day."""
    return datetime.combine(day, time.max, TIME_ZONE)


def is_in_wisconsin(longitude: float, latitude: float) -> bool:
    """Roughly: enough to catch swapped or projected coordinates."""
    return -93.5 <= longitude <= -86 and 42 <= latitude <= 47.5

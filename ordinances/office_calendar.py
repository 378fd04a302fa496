"""The days on which the village office is customarily open, which is what makes a business day."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import cache
from typing import Literal, get_args

from dateutil.easter import easter
from pydantic import field_validator

from ordinances.model import Strict
from ordinances.wisconsin import HOLIDAYS

Weekday = Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
WEEKDAYS: tuple[Weekday, ...] = get_args(Weekday)


def _holiday(name: str, days_after: int = 0) -> Callable[[int], date]:
    return lambda year: date(year, 1, 1) + HOLIDAYS[name] + timedelta(days_after)


# The closures that a village can tick once for every year. The keys are stored.
YEARLY: dict[str, tuple[str, Callable[[int], date]]] = {
    "new_years_day": ("New Year's Day", _holiday("New Year's Day")),
    "king_day": ("Martin Luther King Jr. Day", _holiday("Martin Luther King Jr. Day")),
    "presidents_day": ("Presidents' Day", _holiday("Presidents' Day")),
    "good_friday": ("Good Friday", lambda year: easter(year) - timedelta(2)),
    "memorial_day": ("Memorial Day", _holiday("Memorial Day")),
    "juneteenth": ("Juneteenth", _holiday("Juneteenth")),
    "independence_day": ("Independence Day", _holiday("Independence Day")),
    "labor_day": ("Labor Day", _holiday("Labor Day")),
    "second_monday_of_october": ("Second Monday of October", _holiday("Second Monday of October")),
    "veterans_day": ("Veterans Day", _holiday("Veterans Day")),
    "thanksgiving": ("Thanksgiving", _holiday("Thanksgiving")),
    "day_after_thanksgiving": ("Day after Thanksgiving", _holiday("Thanksgiving", 1)),
    "christmas_eve": ("Christmas Eve", _holiday("Christmas Day", -1)),
    "christmas_day": ("Christmas Day", _holiday("Christmas Day")),
    "new_years_eve": ("New Year's Eve", _holiday("Christmas Day", 6)),
}


@cache
def _yearly_days(keys: tuple[str, ...], year: int) -> dict[date, str]:
    names = {}
    for key in keys:
        name, day_in_year = YEARLY[key]
        names[day_in_year(year)] = name
    return names


class OfficeCalendar(Strict):
    open_weekdays: tuple[Weekday, ...] = WEEKDAYS[:5]
    closed_yearly: tuple[str, ...] = ()
    closed: tuple[date, ...] = ()
    # The weekdays that held before each date, so that new hours do not rewrite days already counted.
    weekdays_before: dict[date, tuple[Weekday, ...]] = {}

    @field_validator("open_weekdays")
    @classmethod
    def _ever_open(cls, weekdays: tuple[Weekday, ...]) -> tuple[Weekday, ...]:
        if not weekdays:
            raise ValueError("an office that never opens has no business days")
        return weekdays

    @field_validator("closed_yearly")
    @classmethod
    def _known(cls, keys: tuple[str, ...]) -> tuple[str, ...]:
        unknown = set(keys) - set(YEARLY)
        if unknown:
            raise ValueError(f"{min(unknown)!r} is not one of {', '.join(YEARLY)}")
        return keys

    def opens_on_weekday_of(self, day: date) -> bool:
        """Whether the office opened on this day of the week, under the hours that it kept at the time."""
        weekday = WEEKDAYS[day.weekday()]
        for changed_on in sorted(self.weekdays_before):
            if day < changed_on:
                return weekday in self.weekdays_before[changed_on]
        return weekday in self.open_weekdays

    def closure(self, day: date) -> str:
        """The name of the holiday or other closure on this day, if there is one."""
        holidays = _yearly_days(self.closed_yearly, day.year)
        if day in holidays:
            return holidays[day]
        if day in self.closed:
            return "Office closed"
        return ""

    def why_closed(self, day: date) -> str:
        """The name of the weekday or of the closure that keeps the office shut. Empty on a business day."""
        if not self.opens_on_weekday_of(day):
            return f"{day:%A}"
        return self.closure(day)

    def is_open(self, day: date) -> bool:
        return not self.why_closed(day)

    def business_day(self, origin: date, steps: int) -> date:
        """The business day that many after the origin, or before it if negative."""
        stride = timedelta(days=1)
        if steps < 0:
            stride = -stride
        day = origin
        for _ in range(abs(steps)):
            day += stride
            while not self.is_open(day):
                day += stride
        return day

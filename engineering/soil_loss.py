"""The Universal Soil Loss Equation, for one slope over a schedule of phases. Results are in tons an acre.

A year's loss is R K LS C: the rainfall's erosivity, the soil's erodibility, the slope factor and the cover factor.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from itertools import groupby, pairwise

import numpy as np

from engineering.reference import Floats, OutOfRange, column, table, within

MOST_PHASES = 100
MOST_YEARS = 10
COMMON_YEAR = 2001  # Any year that is not a leap year.
_NO_LOSS = (0.0, 0.0)
# The tons lost and the tons discharged on each day that is in a phase.
_DailyLosses = dict[date, tuple[float, float]]


def slope_factor(slope_percent: float, length_ft: float) -> float:
    """The equation's LS, which compares a slope with the standard plot of 72.6 feet."""
    sine = math.sin(math.atan(slope_percent / 100))
    if slope_percent < 1:
        exponent = 0.2
    elif slope_percent <= 3:
        exponent = 0.3
    elif slope_percent < 5:
        exponent = 0.4
    else:
        exponent = 0.5
    return math.pow(length_ft / 72.6, exponent) * (65.41 * sine**2 + 4.56 * sine + 0.065)


@dataclass(frozen=True)
class Phase:
    """A stretch of the schedule in which the slope and its cover stay the same. It includes its first and last days."""

    first_day: date
    last_day: date
    k: float
    slope_percent: float
    length_ft: float
    c: float
    efficiency_percent: float = 0

    def __post_init__(self) -> None:
        if self.last_day < self.first_day:
            raise OutOfRange("last_day", "Its last day is before its first.")
        within("k", "K", self.k, 0.01, 1)
        within("slope_percent", "The slope", self.slope_percent, 0, 100, "%")
        within("length_ft", "The slope's length", self.length_ft, 1, 1000, " ft")
        within("c", "C", self.c, 0, 1.5)
        within("efficiency_percent", "The efficiency", self.efficiency_percent, 0, 100, "%")

    @property
    def ls(self) -> float:
        return slope_factor(self.slope_percent, self.length_ft)


@dataclass(frozen=True)
class Span:
    """The soil loss over a run of days. `lost` leaves the slope, and `discharged` gets past the erosion controls."""

    first_day: date
    last_day: date
    lost: float
    discharged: float


@dataclass(frozen=True)
class Losses:
    """The soil loss by phase, by month, and by each 12 months from the first day.

    A calendar month in which one 12 months ends and the next begins appears twice in `months`, once for each part.
    """

    phases: list[Span]
    months: list[Span]
    years: list[Span]
    days_left_out: int
    # The most of each in any 12 months running, which can straddle two of the `years`.
    most_lost: float
    most_discharged: float


def _day_of_year(month: int, day: int) -> int:
    return date(COMMON_YEAR, month, day).timetuple().tm_yday


def _is_leap_day(day: date) -> bool:
    return (day.month, day.day) == (2, 29)


@cache
def _daily_shares() -> Floats:
    """Each day's share of the year's R, from the running percentages of USDA Handbook 703 for zone 101."""
    days = [_day_of_year(int(row["month"]), int(row["day"])) for row in table("erosivity")]
    percent_by_day = np.interp(np.arange(366), days, column("erosivity", "percent"))
    shares: Floats = np.diff(percent_by_day) / 100
    return shares


def share_of_year(day: date) -> float:
    """The share of the year's R that falls on this day. February 29 has none, so that every year adds up to one."""
    if _is_leap_day(day):
        return 0
    return float(_daily_shares()[_day_of_year(day.month, day.day) - 1])


def soil_loss(r: float, phases: Sequence[Phase]) -> Losses:
    """Work out the soil loss day by day. A day in no phase loses nothing, and is counted in `days_left_out`."""
    within("r", "R", r, 10, 700)
    within("phases", "The number of phases", len(phases), 1, MOST_PHASES)
    ordered = sorted(phases, key=lambda phase: phase.first_day)
    _check_schedule(ordered)
    daily = _daily_losses(r, ordered)
    start = ordered[0].first_day
    days = _days(start, ordered[-1].last_day)

    def year_of(day: date) -> int:
        """The calendar year in which this day's 12 months began."""
        if (day.month, day.day) < (start.month, start.day):
            return day.year - 1
        return day.year

    def month_of(day: date) -> tuple[int, int]:
        return year_of(day), day.month

    most_lost, most_discharged = _most_in_any_12_months(days, daily)
    return Losses(
        phases=[_span(_days(phase.first_day, phase.last_day), daily) for phase in phases],
        months=_spans(days, daily, month_of),
        years=_spans(days, daily, year_of),
        days_left_out=len(days) - len(daily),
        most_lost=most_lost,
        most_discharged=most_discharged,
    )


def _check_schedule(ordered: list[Phase]) -> None:
    for earlier, later in pairwise(ordered):
        if later.first_day <= earlier.last_day:
            raise OutOfRange(
                "first_day", f"Two phases cover {later.first_day:%m/%d/%Y}. Start each the day after the last ends."
            )
    start, end = ordered[0].first_day, ordered[-1].last_day
    if (end - start).days > 366 * MOST_YEARS:
        raise OutOfRange(
            "last_day", f"The schedule runs from {start.year} to {end.year}. It can cover {MOST_YEARS} years."
        )


def _daily_losses(r: float, phases: list[Phase]) -> _DailyLosses:
    daily = {}
    for phase in phases:
        in_a_whole_year = r * phase.k * phase.ls * phase.c
        for day in _days(phase.first_day, phase.last_day):
            lost = in_a_whole_year * share_of_year(day)
            discharged = lost * (1 - phase.efficiency_percent / 100)
            daily[day] = lost, discharged
    return daily


def _amounts(days: list[date], daily: _DailyLosses) -> tuple[list[float], list[float]]:
    """The tons lost on each of these days, and the tons discharged on each."""
    lost, discharged = [], []
    for day in days:
        lost_that_day, discharged_that_day = daily.get(day, _NO_LOSS)
        lost.append(lost_that_day)
        discharged.append(discharged_that_day)
    return lost, discharged


def _span(days: list[date], daily: _DailyLosses) -> Span:
    lost, discharged = _amounts(days, daily)
    return Span(days[0], days[-1], math.fsum(lost), math.fsum(discharged))


def _spans(days: list[date], daily: _DailyLosses, period_of: Callable[[date], object]) -> list[Span]:
    return [_span(list(period_days), daily) for _, period_days in groupby(days, period_of)]


def _most_in_any_12_months(days: list[date], daily: _DailyLosses) -> tuple[float, float]:
    # Without February 29, any 12 months are 365 days.
    ordinary_days = [day for day in days if not _is_leap_day(day)]
    if not ordinary_days:
        return _NO_LOSS
    lost, discharged = _amounts(ordinary_days, daily)
    window = np.ones(365)
    return float(np.convolve(lost, window).max()), float(np.convolve(discharged, window).max())


def _days(first: date, last: date) -> list[date]:
    return [first + timedelta(n) for n in range((last - first).days + 1)]

"""The Universal Soil Loss Equation, for one slope over a schedule of phases. Results are in tons an acre."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from itertools import groupby, pairwise

import numpy as np

from engineering.reference import Floats, OutOfRange, column, table, within

MOST_PHASES, MOST_YEARS = 100, 10
COMMON_YEAR = 2001


def slope_factor(slope_percent: float, length_ft: float) -> float:
    """LS."""
    sine = math.sin(math.atan(slope_percent / 100))
    exponent = 0.2 if slope_percent < 1 else 0.3 if slope_percent <= 3 else 0.4 if slope_percent < 5 else 0.5
    return math.pow(length_ft / 72.6, exponent) * (65.41 * sine**2 + 4.56 * sine + 0.065)


@dataclass(frozen=True)
class Phase:
    """Its first and last days are both in it."""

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
    """`lost` leaves the slope, and `discharged` gets past the practices."""

    first_day: date
    last_day: date
    lost: float
    discharged: float


@dataclass(frozen=True)
class Losses:
    """A month in which the 12 months turn over is there as two."""

    phases: list[Span]
    months: list[Span]
    years: list[Span]
    days_left_out: int
    # The most of each in any 12 months running, which can straddle two of the `years`.
    most_lost: float
    most_discharged: float


@cache
def _daily_shares() -> Floats:
    days = [date(COMMON_YEAR, int(row["month"]), int(row["day"])).timetuple().tm_yday for row in table("erosivity")]
    shares: Floats = np.diff(np.interp(np.arange(366), days, column("erosivity", "percent"))) / 100
    return shares


def share_of_year(day: date) -> float:
    """February 29 has none, so that every year adds up to one."""
    return (
        0
        if (day.month, day.day) == (2, 29)
        else float(_daily_shares()[day.replace(year=COMMON_YEAR).timetuple().tm_yday - 1])
    )


def soil_loss(r: float, phases: Sequence[Phase]) -> Losses:
    """Each 12 months counts from the first day. A day in no phase loses nothing, and is counted in `days_left_out`."""
    within("r", "R", r, 10, 700)
    within("phases", "The number of phases", len(phases), 1, MOST_PHASES)
    ordered = sorted(phases, key=lambda phase: phase.first_day)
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

    daily: dict[date, tuple[float, float]] = {}
    for phase in ordered:
        whole_year = r * phase.k * phase.ls * phase.c
        for day in _days(phase.first_day, phase.last_day):
            lost = whole_year * share_of_year(day)
            daily[day] = lost, lost * (1 - phase.efficiency_percent / 100)

    def span(days: list[date]) -> Span:
        lost, discharged = (math.fsum(daily.get(day, (0, 0))[part] for day in days) for part in (0, 1))
        return Span(days[0], days[-1], lost, discharged)

    def spans(key: Callable[[date], object]) -> list[Span]:
        return [span(list(days)) for _, days in groupby(_days(start, end), key)]

    by_day = np.array(
        [daily.get(day, (0, 0)) for day in _days(start, end) if (day.month, day.day) != (2, 29)] or [(0, 0)]
    )

    def year_of(day: date) -> int:
        return day.year - ((day.month, day.day) < (start.month, start.day))

    return Losses(
        [span(_days(phase.first_day, phase.last_day)) for phase in phases],
        spans(lambda day: (year_of(day), day.month)),
        spans(year_of),
        (end - start).days + 1 - len(daily),
        *(float(np.convolve(amounts, np.ones(365)).max()) for amounts in by_day.T),
    )


def _days(first: date, last: date) -> list[date]:
    return [first + timedelta(n) for n in range((last - first).days + 1)]

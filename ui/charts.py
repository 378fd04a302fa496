"""The geometry of a chart. `templates/ui/chart.html` draws it as SVG, and gives the same figures as a table."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

WIDTH, HEIGHT = 640, 270
LEFT, RIGHT, TOP, BOTTOM = 56, 624, 34, 226
MOST_TICKS = 9
_KEY_WIDTH = 190  # The room that each series has in the key above the chart.


@dataclass(frozen=True)
class Look:
    """How a series is drawn. Each look differs in more than its color, for a black-and-white printer."""

    color: str
    dashes: str = "none"
    bars: bool = False


BEFORE = Look("#505b58", "2 4")
AFTER = Look("#a5621d", "8 4")
MAIN = Look("#0b5a8c")
SECOND = Look("#a5621d", "10 3 2 3")
BARS = Look("#c9943f", bars=True)
LIMIT = Look("#a51d1d", "8 4")


@dataclass(frozen=True)
class Series:
    name: str
    values: Sequence[float]
    look: Look


def ticks(least: float, most: float, about: int) -> list[float]:
    """Round figures for an axis that takes in the whole range, in `about` that many steps."""
    step = _round_step((most - least or 1) / about)
    first = math.floor(least / step)
    last = max(math.ceil(most / step), first + 1)
    return [round(multiple * step, 10) for multiple in range(first, last + 1)]


def _round_step(rough: float) -> float:
    """The smallest step of 1, 2 or 5 times a power of ten that is at least this large."""
    power: float = 10 ** math.floor(math.log10(rough))
    for factor in 1, 2, 5:
        if factor * power >= rough:
            return factor * power
    return 10 * power


@dataclass(frozen=True)
class Chart:
    """Without `places` along its x axis, the points are evenly spaced under their `labels`."""

    title: str
    x_name: str
    y_name: str
    labels: Sequence[str]
    series: Sequence[Series]
    places: Sequence[float] = ()
    decimals: int = 2
    from_zero: bool = True  # Elevations are not.

    frame = {"width": WIDTH, "height": HEIGHT, "left": LEFT, "right": RIGHT, "top": TOP, "bottom": BOTTOM}

    @cached_property
    def _scale(self) -> list[float]:
        """The ticks of the y axis. A chart of whole numbers goes up to at least 5, so that no tick is a fraction."""
        if not self.from_zero:
            lowest = min(min(series.values) for series in self.series)
            return ticks(lowest, max(max(series.values) for series in self.series), 5)
        highest = 0.01
        if not self.decimals:
            highest = 5
        for series in self.series:
            highest = max([highest, *series.values])
        return ticks(0, highest, 5)

    def _y(self, value: float) -> float:
        lowest, highest = self._scale[0], self._scale[-1]
        return round(BOTTOM - (BOTTOM - TOP) * (value - lowest) / (highest - lowest), 1)

    def _x(self, place: float) -> float:
        if self.places:
            first, last = self.places[0], self.places[-1]
        else:
            first, last = -0.5, len(self.labels) - 0.5
        return round(LEFT + (RIGHT - LEFT) * (place - first) / (last - first), 1)

    def y_ticks(self) -> list[tuple[float, str]]:
        return [(self._y(value), f"{value:,.10g}") for value in self._scale]

    def x_ticks(self) -> list[tuple[float, str]]:
        if not self.places:
            every = math.ceil(len(self.labels) / MOST_TICKS)
            return [(self._x(place), self.labels[place]) for place in range(0, len(self.labels), every)]
        first, last = self.places[0], self.places[-1]
        return [(self._x(tick), f"{tick:g}") for tick in ticks(first, last, MOST_TICKS) if first <= tick <= last]

    def marks(self) -> list[dict[str, Any]]:
        """For each series, its SVG path and its place in the key."""
        xs = [self._x(place) for place in self.places or range(len(self.labels))]
        key_width = min(_KEY_WIDTH, (RIGHT - LEFT) // max(len(self.series), 1))
        marks = []
        for number, series in enumerate(self.series):
            points = list(zip(xs, map(self._y, series.values), strict=True))
            path = _bars_path(points) if series.look.bars else _line_path(points)
            marks.append({"name": series.name, "look": series.look, "path": path, "key_at": LEFT + key_width * number})
        return marks

    def rows(self) -> list[tuple[str, list[float]]]:
        """The same figures as a table: each label, with every series' value there."""
        rows = []
        for place, label in enumerate(self.labels):
            values = [series.values[place] for series in self.series]
            rows.append((label, values))
        return rows


def _bars_path(points: list[tuple[float, float]]) -> str:
    half_width = round(0.35 * (RIGHT - LEFT) / len(points), 1)
    return "".join(f"M{x - half_width:g} {BOTTOM}V{y:g}h{2 * half_width:g}V{BOTTOM}Z" for x, y in points)


def _line_path(points: list[tuple[float, float]]) -> str:
    if len(points) == 1:  # A single value is drawn as a level line across the chart.
        _, level = points[0]
        points = [(LEFT, level), (RIGHT, level)]
    return "M" + "L".join(f"{x:g} {y:g}" for x, y in points)

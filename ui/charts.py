"""The geometry of a chart. `templates/ui/chart.html` draws it as SVG, and gives the same figures as a table."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

WIDTH, HEIGHT = 640, 270
LEFT, RIGHT, TOP, BOTTOM = 56, 624, 34, 226
MOST_TICKS = 9


@dataclass(frozen=True)
class Look:
    """Each differs in more than its color, for a black-and-white printer."""

    color: str
    dashes: str = "none"
    bars: bool = False


BEFORE, AFTER, MAIN = Look("#505b58", "2 4"), Look("#a5621d", "8 4"), Look("#0b5a8c")
BARS, LIMIT = Look("#c9943f", bars=True), Look("#a51d1d", "8 4")


@dataclass(frozen=True)
class Series:
    name: str
    values: Sequence[float]
    look: Look


def ticks(least: float, most: float, about: int) -> list[float]:
    """Round figures that take in the whole range."""
    rough = (most - least or 1) / about
    power = 10 ** math.floor(math.log10(rough))
    step = next(one * power for one in (1, 2, 5, 10) if one * power >= rough)
    first = math.floor(least / step)
    return [round(n * step, 10) for n in range(first, max(math.ceil(most / step), first + 1) + 1)]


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

    frame = {"width": WIDTH, "height": HEIGHT, "left": LEFT, "right": RIGHT, "top": TOP, "bottom": BOTTOM}

    @cached_property
    def _scale(self) -> list[float]:
        return ticks(0, max(0.01 if self.decimals else 5, *(value for one in self.series for value in one.values)), 5)

    def _y(self, value: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * value / self._scale[-1], 1)

    def _x(self, place: float) -> float:
        first, last = (self.places[0], self.places[-1]) if self.places else (-0.5, len(self.labels) - 0.5)
        return round(LEFT + (RIGHT - LEFT) * (place - first) / (last - first), 1)

    def y_ticks(self) -> list[tuple[float, str]]:
        return [(self._y(value), f"{value:,.10g}") for value in self._scale]

    def x_ticks(self) -> list[tuple[float, str]]:
        if not self.places:
            every = math.ceil(len(self.labels) / MOST_TICKS)
            return [(self._x(place), label) for place, label in list(enumerate(self.labels))[::every]]
        first, last = self.places[0], self.places[-1]
        return [(self._x(one), f"{one:g}") for one in ticks(first, last, MOST_TICKS) if first <= one <= last]

    def marks(self) -> list[dict[str, Any]]:
        xs = [self._x(place) for place in self.places or range(len(self.labels))]
        half = round(0.35 * (RIGHT - LEFT) / len(xs), 1)
        drawn = []
        for number, one in enumerate(self.series):
            points = list(zip(xs, map(self._y, one.values), strict=True))
            if one.look.bars:
                path = "".join(f"M{x - half:g} {BOTTOM}V{y:g}h{2 * half:g}V{BOTTOM}Z" for x, y in points)
            else:
                across = points if len(points) > 1 else [(LEFT, points[0][1]), (RIGHT, points[0][1])]
                path = "M" + "L".join(f"{x:g} {y:g}" for x, y in across)
            drawn.append({"name": one.name, "look": one.look, "path": path, "key_at": LEFT + 190 * number})
        return drawn

    def rows(self) -> list[tuple[str, list[float]]]:
        return [(label, [one.values[place] for one in self.series]) for place, label in enumerate(self.labels)]

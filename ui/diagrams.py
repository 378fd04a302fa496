"""The geometry of a network's diagram, which `templates/ui/diagram.html` draws as SVG.

It is laid out like a railway's list of stops, one to a row, so that it grows longer and never wider than a phone.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.text import Truncator

WIDTH, ROW, LANE = 330, 44, 24
RADIUS = 10
ROWS_IN_PIECE = 6  # A drawing cannot be split between printed pages, so it is made in pieces that meet.
_LETTER = 6.6  # About how wide one is.

# Each is drawn from its middle.
HEXAGON = "m-10 0l5 -9h10l5 9l-5 9h-10z"
TRIANGLE = "m0 -10l10 19h-20z"
SQUARE = "m-8 -8h16v16h-16z"
CIRCLE = "m-8 0a8 8 0 1 0 16 0a8 8 0 1 0 -16 0z"


@dataclass(frozen=True)
class Stop:
    """A line is drawn to the first that it `leads_to`. Any other, or one that closes a loop, is named in words."""

    key: str
    title: str
    note: str
    shape: str
    leads_to: Sequence[str]
    is_doubtful: bool = False


class Diagram:
    """Each stop is above the one that it leads to. The longest branch runs straight down, and the others join it."""

    width = WIDTH

    def __init__(self, title: str, stops: Sequence[Stop]) -> None:
        self.title = title
        self.order: list[Stop] = []
        self._lanes: dict[str, int] = {}
        self._next: dict[str, str] = {}
        self._feeders: dict[str, list[Stop]] = {stop.key: [] for stop in stops}
        for stop in stops:
            if stop.leads_to and stop.key not in self._below(stop.leads_to[0]):
                self._next[stop.key] = stop.leads_to[0]
                self._feeders[stop.leads_to[0]].append(stop)
        self._sizes = dict.fromkeys(self._feeders, 0)
        for stop in stops:
            for key in self._below(stop.key):
                self._sizes[key] += 1
        for stop in stops:
            if stop.key not in self._next:
                self._place(stop, lane=0)
        self._rows = {stop.key: row for row, stop in enumerate(self.order)}

    def _below(self, key: str) -> list[str]:
        """This stop, and each that a line leads on to."""
        keys = [key]
        while keys[-1] in self._next:
            keys.append(self._next[keys[-1]])
        return keys

    def _place(self, stop: Stop, lane: int) -> None:
        feeders = sorted(self._feeders[stop.key], key=lambda feeder: -self._sizes[feeder.key])
        for number, feeder in enumerate(feeders):
            self._place(feeder, lane + min(number, 1))
        self._lanes[stop.key] = lane
        self.order.append(stop)

    def _middle(self, key: str) -> tuple[int, int]:
        return RADIUS + 3 + LANE * self._lanes[key], ROW * self._rows[key] + ROW // 2

    def _line(self, key: str) -> str:
        x, y = self._middle(key)
        to_x, to_y = self._middle(self._next[key])
        start = f"M{x} {y}"
        if x != to_x:
            start += f"H{to_x + 8}q-8 0 -8 8"
        return f"{start}V{to_y - RADIUS - 2}m-4 -6l4 6l4 -6"

    def _mark(self, stop: Stop) -> dict[str, Any]:
        x, y = self._middle(stop.key)
        left = x + RADIUS + 8
        letters = int((WIDTH - left) / _LETTER)
        note = stop.note
        if undrawn := [key for key in stop.leads_to if key != self._next.get(stop.key)]:
            note = f"Also to {', '.join(undrawn)}. {note}"
        return {
            "path": f"M{x} {y}{stop.shape}",
            "is_doubtful": stop.is_doubtful,
            "left": left,
            "y": y,
            "title": Truncator(stop.title).chars(letters - 4),
            "note": Truncator(note).chars(letters + 3),
        }

    def pieces(self) -> Iterator[dict[str, Any]]:
        for first in range(0, len(self.order), ROWS_IN_PIECE):
            stops = self.order[first : first + ROWS_IN_PIECE]
            lines = []
            for key, to in self._next.items():
                if self._rows[key] < first + len(stops) and self._rows[to] >= first:
                    lines.append(self._line(key))
            marks = [self._mark(stop) for stop in stops]
            yield {"top": ROW * first, "height": ROW * len(stops), "lines": "".join(lines), "marks": marks}

"""One sheet of SVG. Places are in feet at the plan's scale, from the top left. Type and pens are in points."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from siltline.demo.plan_set import FEET_TO_THE_INCH

Point = tuple[float, float]

POINTS_TO_THE_FOOT = 72 / FEET_TO_THE_INCH
WIDTH, HEIGHT = 720, 480


@dataclass(frozen=True)
class Pen:
    width: float
    color: str = "#000"
    dashes: str = "none"


NO_PEN = Pen(0, "none")
FINE, MEDIUM, HEAVY = Pen(0.5), Pen(1.1), Pen(2.4)


def in_feet(fractions: Point) -> Point:
    return fractions[0] * WIDTH, fractions[1] * HEIGHT


def _at(x: float, y: float) -> str:
    return f"{x * POINTS_TO_THE_FOOT:.1f} {y * POINTS_TO_THE_FOOT:.1f}"


class Sheet:
    def __init__(self, number: str, title: str) -> None:
        self.number = number
        self.title = title
        self.marks: list[str] = []

    def _path(self, steps: str, pen: Pen, fill: str) -> None:
        stroke = f'stroke="{pen.color}" stroke-width="{pen.width}" stroke-dasharray="{pen.dashes}"'
        self.marks.append(f'<path d="{steps}" fill="{fill}" {stroke}/>')

    def line(self, points: Sequence[Point], pen: Pen = FINE) -> None:
        self._path("M" + "L".join(_at(*point) for point in points), pen, "none")

    def shape(self, corners: Sequence[Point], pen: Pen = FINE, fill: str = "none") -> None:
        self._path("M" + "L".join(_at(*corner) for corner in corners) + "Z", pen, fill)

    def box(self, corner: Point, width: float, height: float, pen: Pen = FINE, fill: str = "none") -> None:
        x, y = corner
        self.shape([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], pen, fill)

    def curve(self, points: Sequence[Point], pen: Pen = FINE, fill: str = "none") -> None:
        """A smooth line through the points. It is a loop if it ends where it began."""
        padded = [points[0], *points, points[-1]]
        if points[0] == points[-1]:
            padded = [points[-2], *points, points[1]]
        steps = "M" + _at(*points[0])
        for index in range(len(points) - 1):
            before, start, end, after = padded[index : index + 4]
            leaving = _at(start[0] + (end[0] - before[0]) / 6, start[1] + (end[1] - before[1]) / 6)
            arriving = _at(end[0] - (after[0] - start[0]) / 6, end[1] - (after[1] - start[1]) / 6)
            steps += f"C{leaving} {arriving} {_at(*end)}"
        self._path(steps, pen, fill)

    def text(
        self, at: Point, words: str, size: float = 9, *, anchor: str = "start", bold: bool = False, turn: float = 0
    ) -> None:
        weight = "bold" if bold else "normal"
        style = f'font-family="Liberation Sans" font-size="{size}" font-weight="{weight}" text-anchor="{anchor}"'
        self.marks.append(
            f'<g transform="translate({_at(*at)}) rotate({turn})"><text {style}>{escape(words)}</text></g>'
        )

    def label(self, at: Point, words: str, size: float = 9, *, bold: bool = False) -> None:
        """Centered lines, parted by a slash between spaces."""
        x, y = at
        for row in words.split(" / "):
            self.text((x, y), row, size, anchor="middle", bold=bold)
            y += 1.3 * size / POINTS_TO_THE_FOOT

    def callout(self, target: Point, at: Point, words: str) -> None:
        """Words at the end of a leader, on the side away from what they point to."""
        x, y = at
        side, anchor = (1, "start") if x > target[0] else (-1, "end")
        self.line([target, at, (x + 3 * side, y)])
        self.box((target[0] - 0.4, target[1] - 0.4), 0.8, 0.8, NO_PEN, "#000")
        for index, row in enumerate(words.split(" / ")):
            self.text((x + 4 * side, y + 0.9 + 3.3 * index), row, anchor=anchor)

    def heading(self, at: Point, words: str) -> None:
        x, y = at
        self.text(at, words, 14, bold=True)
        self.line([(x, y + 1.6), (x + 105, y + 1.6)], MEDIUM)

    def notes(self, at: Point, heading: str, notes: Sequence[str], size: float = 6) -> None:
        self.heading(at, heading)
        x, y = at[0], at[1] + 7
        for number, note in enumerate(notes, 1):
            self.text((x, y), f"{number}.", size)
            for row in textwrap.wrap(note.upper(), int(540 / size)):
                self.text((x + size * 0.6, y), row, size)
                y += 1.4 * size / POINTS_TO_THE_FOOT
            y += size / 4

    def table(self, at: Point, widths: Sequence[float], rows: Sequence[Sequence[str]]) -> None:
        for index, row in enumerate(rows):
            x, y = at[0], at[1] + 7 * index
            for width, cell in zip(widths, row, strict=True):
                self.box((x, y), width, 7)
                self.text((x + 1.5, y + 4.5), cell, bold=index == 0)
                x += width

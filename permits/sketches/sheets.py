"""Laying a sketch out on paper. Everything that comes out of here is in points, from the map's top left corner."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any

from engineering import geometry
from engineering.geometry import Box, Point
from permits.sketches.drawing import Shape
from permits.sketches.marks import LOOKS, Look
from permits.sketches.sketch import Sketch

INCH = 72
MAP = 7 * INCH  # The side of the square map. paper.css gives it the same size.
MARGIN = 24  # Room for the labels at its edge.
SCALES = (10, 20, 30, 40, 50, 60, 100, 200, 300, 400, 500, 600, 1000)  # Those of an engineer's ruler.
LEGIBLE = 40  # At a coarser scale a garage is too small to read, so it gets a closer sheet too.
LETTER = 4.1  # About the width of one letter of a label.


@dataclass(frozen=True)
class Sheet:
    """One page. Its `scale` is in feet to the inch, and its `middle` is the spot on the ground at the map's middle."""

    number: str
    name: str
    scale: int
    middle: Point

    def placed(self, point: Point) -> Point:
        x, y = point
        return MAP / 2 + self.points(x - self.middle[0]), MAP / 2 + self.points(y - self.middle[1])

    def points(self, feet: float) -> float:
        return feet * INCH / self.scale


def _finest_scale(box: Box) -> int:
    return next(scale for scale in SCALES if box.longer_side * INCH / scale <= MAP - 2 * MARGIN)


def sheets_of(sketch: Sketch) -> list[Sheet]:
    whole = Sheet("SK-1", "Site plan", _finest_scale(sketch.extent), sketch.extent.middle)
    closer = max(_finest_scale(sketch.work), 20)
    if whole.scale > LEGIBLE and closer < whole.scale:
        return [whole, Sheet("SK-2", "The work, enlarged", closer, sketch.work.middle)]
    return [whole]


def feet(length: float) -> str:
    return f"{round(length, 1):,g} ft"


def grid() -> list[dict[str, Any]]:
    """One square to the inch, lettered across and numbered down."""
    return [
        {"line": place * INCH, "middle": (place + 0.5) * INCH, "letter": ascii_uppercase[place], "number": place + 1}
        for place in range(MAP // INCH)
    ]


def figure(look: Look, points: Sequence[Point]) -> dict[str, Any]:
    """What `sketches/figure.svg` needs to draw one thing."""
    x, y = points[-1]
    heading = math.degrees(math.atan2(y - points[0][1], x - points[0][0]))
    corners = " ".join(f"{across:.3f},{down:.3f}" for across, down in points)
    return {"look": look, "corners": corners, "x": round(x, 2), "y": round(y, 2), "heading": round(heading, 2)}


def figures(sketch: Sketch, sheet: Sheet) -> Iterator[dict[str, Any]]:
    for kind, look in LOOKS.items():
        if kind != "lot":
            for ring in sketch.drawing.rings(kind):
                yield figure(look, [sheet.placed(point) for point in ring])
    for ring in sketch.lot.rings:  # Last, so that no fill hides it.
        yield figure(LOOKS["lot"], [sheet.placed(point) for point in ring])


def labels(sketch: Sketch, sheet: Sheet) -> Iterator[dict[str, Any]]:
    for ring in sketch.lot.outlines:
        placed = tuple(map(sheet.placed, ring))
        for start, end in geometry.edges(placed):
            if math.dist(start, end) > INCH / 2:
                yield _beside(start, end, feet(math.dist(start, end) * sheet.scale / INCH), outside=placed)
    for shape in sketch.drawing.shapes:
        yield from _labels_of(shape, [sheet.placed(point) for point in shape.points], sheet)


def _labels_of(shape: Shape, placed: list[Point], sheet: Sheet) -> Iterator[dict[str, Any]]:
    box = Box.around(placed)
    x, y = box.middle
    if shape.kind == "slope":
        yield _beside(placed[0], placed[1], f"{shape.percent:g}%")
    elif shape.kind == "label":
        yield _label(shape.text, x, y + 3, shape.turn)
    elif shape.look.is_closed:
        lines = [shape.text or shape.look.short]
        if shape.look.form == "box" and len(placed) == 4:
            width, depth = math.dist(*shape.points[:2]), math.dist(*shape.points[1:3])
            lines.append(f"{feet(width).removesuffix(' ft')} by {feet(depth)}")
        # What does not fit inside is left to the legend.
        lines = [line for line in lines if line and len(line) * LETTER < box.right - box.left]
        for row, line in enumerate(lines):
            yield _label(line, x, y + 7.5 + 9 * (row - len(lines) / 2))


def _beside(start: Point, end: Point, text: str, outside: geometry.Ring = ()) -> dict[str, Any]:
    """A label along a line, never upside down. It goes above the line unless that is inside the ring."""
    x, y = Box.around([start, end]).middle
    turn = (math.degrees(math.atan2(end[1] - start[1], end[0] - start[0])) + 90) % 180 - 90
    up_x, up_y = math.sin(math.radians(turn)), -math.cos(math.radians(turn))
    lift = 4
    if outside and geometry.contains(outside, (x + up_x, y + up_y)):
        lift = -10
    return _label(text, x + up_x * lift, y + up_y * lift, turn)


def _label(text: str, x: float, y: float, turn: float = 0) -> dict[str, Any]:
    width = round(len(text) * LETTER) + 2
    return {
        "text": text,
        "x": round(x, 2),
        "y": round(y, 2),
        "turn": round(turn, 2),
        "width": width,
        "half_width": width / 2,
    }

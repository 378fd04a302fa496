"""The pens and symbols that the plans share, and their legend."""

import math
from collections.abc import Sequence
from itertools import pairwise

from siltline.demo.plan_set.sheet import FINE, MEDIUM, NO_PEN, Pen, Point, Sheet

LOT_LINE = Pen(1.8, dashes="44 6 6 6 6 6")
EXISTING_CONTOUR = Pen(0.6, "#8c8c8c", "9 5")
PROPOSED_CONTOUR = Pen(1.3)
LIMIT = Pen(3, dashes="20 9")
SILT_FENCE = Pen(1.8, "#8a4a12")
STORM_SEWER = Pen(2.2, "#444", "7 3")
CREEK = Pen(1, "#3d6f99", "26 4 2 4 2 4")
TREE = Pen(0.7, "#5b7552")


def ring(center: Point, across: float, down: float, *, ripple: float = 0, points: int = 16) -> list[Point]:
    """A loop for `Sheet.curve`. With a ripple, every other point is drawn in."""
    loop = []
    for index in range(points):
        angle = math.tau * index / points
        reach = 1 - ripple * (index % 2)
        loop.append((center[0] + across * reach * math.cos(angle), center[1] + down * reach * math.sin(angle)))
    return [*loop, loop[0]]


def tree(sheet: Sheet, at: Point, radius: float) -> None:
    sheet.curve(ring(at, radius, radius, ripple=0.14, points=22), TREE)
    sheet.box((at[0] - 0.4, at[1] - 0.4), 0.8, 0.8, NO_PEN, TREE.color)


def silt_fence(sheet: Sheet, points: Sequence[Point]) -> None:
    sheet.line(points, SILT_FENCE)
    sheet.box((points[0][0] - 0.8, points[0][1] - 0.8), 1.6, 1.6, NO_PEN, SILT_FENCE.color)
    for start, end in pairwise(points):
        posts = math.ceil(math.dist(start, end) / 8)
        for post in range(1, posts + 1):
            x = start[0] + (end[0] - start[0]) * post / posts
            y = start[1] + (end[1] - start[1]) * post / posts
            sheet.box((x - 0.8, y - 0.8), 1.6, 1.6, NO_PEN, SILT_FENCE.color)


def stone(sheet: Sheet, corner: Point, width: int, height: int) -> None:
    sheet.box(corner, width, height, MEDIUM, "#f4f4f4")
    for across in range(2, width - 1, 4):
        for down in range(2, height - 1, 4):
            # The sines scatter the stones, and the same way each time.
            x = corner[0] + across + 0.7 * math.sin(across * 5 + down * 7)
            y = corner[1] + down + 0.7 * math.sin(across * down)
            sheet.shape([(x - 0.9, y), (x - 0.2, y - 0.8), (x + 0.9, y - 0.3), (x + 0.4, y + 0.8)])


def inlet(sheet: Sheet, at: Point) -> None:
    x, y = at
    sheet.box((x - 1.5, y - 1.5), 3, 3, MEDIUM, "#fff")
    for bar in (-0.5, 0.5):
        sheet.line([(x + bar, y - 1.5), (x + bar, y + 1.5)])


def inlet_protection(sheet: Sheet, at: Point) -> None:
    sheet.curve(ring(at, 4.5, 4.5), Pen(2.6, SILT_FENCE.color))


def arrow(sheet: Sheet, start: Point, end: Point, pen: Pen = FINE) -> None:
    heading = math.atan2(end[1] - start[1], end[0] - start[0])
    head = [end]
    for angle in (heading - 0.3, heading + 0.3):
        head.append((end[0] - 3 * math.cos(angle), end[1] - 3 * math.sin(angle)))
    sheet.line([start, end], pen)
    sheet.shape(head, pen, pen.color)


def elevation(sheet: Sheet, at: Point, feet: int, *, bold: bool = False) -> None:
    x, y = at
    sheet.box((x - 2.5, y - 1.4), 5, 2.8, NO_PEN, "#fff")
    sheet.label((x, y + 0.8), str(feet), 8, bold=bold)


def legend(sheet: Sheet, *, with_controls: bool) -> None:
    sheet.heading((512, 24), "LEGEND")
    lines = [("LOT LINE", LOT_LINE), ("EXISTING CONTOUR", EXISTING_CONTOUR), ("CREEK BANK", CREEK)]
    names = ["TREE"]
    tree(sheet, (527, 35), 4)
    if with_controls:
        names += ["STORM INLET", "INLET PROTECTION", "STONE", "SILT FENCE", "DIRECTION OF FLOW"]
        lines += [("PROPOSED CONTOUR", PROPOSED_CONTOUR), ("STORM SEWER", STORM_SEWER), ("LIMIT OF DISTURBANCE", LIMIT)]
        inlet(sheet, (527, 45))
        inlet_protection(sheet, (527, 55))
        stone(sheet, (514, 61), 26, 8)
        silt_fence(sheet, [(514, 75), (540, 75)])
        arrow(sheet, (520, 85), (534, 85))
    for name, pen in lines:
        y = 35 + 10 * len(names)
        sheet.line([(514, y), (540, y)], pen)
        names.append(name)
    for index, name in enumerate(names):
        sheet.text((547, 36 + 10 * index), name)

"""Lengths and areas on a flat drawing, in feet. As on a screen, x runs to the right and y runs down."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, pairwise

Point = tuple[float, float]
Ring = tuple[Point, ...]
Edge = tuple[Point, Point]

# The WGS 84 ellipsoid: its radius at the equator, and the square of its eccentricity.
EQUATOR_FEET = 6_378_137 / 0.3048
ECCENTRICITY_SQUARED = 0.00669437999014


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: Iterable[Point]) -> "Box":
        across, down = zip(*points, strict=True)
        return cls(min(across), min(down), max(across), max(down))

    @property
    def longer_side(self) -> float:
        return max(self.right - self.left, self.bottom - self.top)

    @property
    def middle(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2


def edges(ring: Sequence[Point]) -> list[Edge]:
    return list(pairwise([*ring, ring[0]]))


def length(line: Sequence[Point]) -> float:
    return sum(math.dist(start, end) for start, end in pairwise(line))


def area(ring: Sequence[Point]) -> float:
    return abs(sum(x1 * y2 - x2 * y1 for (x1, y1), (x2, y2) in edges(ring))) / 2


def _crossing(first: Edge, second: Edge) -> float | None:
    """The x at which two edges cross. Edges that only touch do not."""
    (ax, ay), (bx, by) = first
    (cx, cy), (dx, dy) = second
    slant = (bx - ax) * (dy - cy) - (by - ay) * (dx - cx)
    if slant == 0:
        return None
    along_first = ((cx - ax) * (dy - cy) - (cy - ay) * (dx - cx)) / slant
    along_second = ((cx - ax) * (by - ay) - (cy - ay) * (bx - ax)) / slant
    if 0 < along_first < 1 and 0 < along_second < 1:
        return ax + along_first * (bx - ax)
    return None


def crosses_itself(ring: Ring) -> bool:
    return any(_crossing(*pair) is not None for pair in combinations(edges(ring), 2))


def _spans(sides: Iterable[Edge], x: float) -> Iterator[tuple[float, float]]:
    """The stretches of the upright line at `x` that lie inside one outline."""
    heights = []
    for (x1, y1), (x2, y2) in sides:
        if (x1 <= x) != (x2 <= x):
            heights.append(y1 + (x - x1) * (y2 - y1) / (x2 - x1))
    heights.sort()
    return zip(heights[::2], heights[1::2], strict=True)


def contains(ring: Ring, point: Point) -> bool:
    x, y = point
    return any(top <= y <= bottom for top, bottom in _spans(edges(ring), x))


@lru_cache(maxsize=64)
def covered_area(rings: tuple[Ring, ...]) -> float:
    """The ground that these outlines cover together, with any overlap counted once.

    It is cut into upright strips at each corner and crossing. A strip then holds only trapezoids, so the height that
    is covered at its middle gives its exact area.
    """
    outlines = [edges(ring) for ring in rings]
    sides: list[Edge] = []
    for outline in outlines:
        sides += outline
    cuts = {start[0] for start, _ in sides}
    for pair in combinations(sides, 2):
        if (x := _crossing(*pair)) is not None:
            cuts.add(x)

    total = 0.0
    for left, right in pairwise(sorted(cuts)):
        spans: list[tuple[float, float]] = []
        for outline in outlines:
            spans += _spans(outline, (left + right) / 2)
        reached = -math.inf
        for top, bottom in sorted(spans):
            total += max(bottom - max(top, reached), 0) * (right - left)
            reached = max(reached, bottom)
    return total


def in_feet(ring: Iterable[Sequence[float]], degrees: Box) -> Ring:
    """Longitudes and latitudes as feet east and south of the north-west corner of the box that holds them."""
    latitude = math.radians(degrees.middle[1])
    squeeze = 1 - ECCENTRICITY_SQUARED * math.sin(latitude) ** 2
    east = math.radians(EQUATOR_FEET) * math.cos(latitude) / math.sqrt(squeeze)
    south = math.radians(EQUATOR_FEET) * (1 - ECCENTRICITY_SQUARED) / squeeze**1.5
    northernmost = degrees.bottom  # Latitude grows the other way from y.
    return tuple((round((x - degrees.left) * east, 3), round((northernmost - y) * south, 3)) for x, y, *_ in ring)

"""Lengths and areas of lines that are drawn point by point. An outline closes by itself."""

import math
from collections.abc import Sequence
from itertools import combinations, pairwise, product

Point = tuple[float, float]
Side = tuple[Point, Point]


def length(points: Sequence[Point]) -> float:
    return sum(math.dist(start, end) for start, end in pairwise(points))


def _sides(outline: Sequence[Point]) -> list[Side]:
    return list(pairwise([*outline, outline[0]]))


def area(outline: Sequence[Point]) -> float:
    return abs(sum(x1 * y2 - x2 * y1 for (x1, y1), (x2, y2) in _sides(outline))) / 2


def _turn(side: Side, point: Point) -> float:
    """Its sign says on which hand of the side the point lies."""
    (x1, y1), (x2, y2) = side
    return (x2 - x1) * (point[1] - y1) - (y2 - y1) * (point[0] - x1)


def _cross(first: Side, second: Side) -> bool:
    parts_second = _turn(first, second[0]) * _turn(first, second[1]) < 0
    return parts_second and _turn(second, first[0]) * _turn(second, first[1]) < 0


def crosses_itself(outline: Sequence[Point]) -> bool:
    return any(_cross(first, second) for first, second in combinations(_sides(outline), 2))


def _contains(outline: Sequence[Point], point: Point) -> bool:
    """A ray from a point that is inside leaves through an odd number of sides."""
    passed = 0
    for start, end in _sides(outline):
        if (start[1] > point[1]) != (end[1] > point[1]) and _turn((start, end), point) * (end[1] - start[1]) > 0:
            passed += 1
    return passed % 2 == 1


def overlap(first: Sequence[Point], second: Sequence[Point]) -> bool:
    if any(_cross(*pair) for pair in product(_sides(first), _sides(second))):
        return True
    return any(_contains(first, point) for point in second) or any(_contains(second, point) for point in first)

"""A place on a sheet. Every position is a fraction of the sheet's width or height as it is seen, from its top left."""

import math
from dataclasses import dataclass
from itertools import pairwise

PIN, BOX, CLOUD = "pin", "box", "cloud"
Point = tuple[float, float]


@dataclass(frozen=True)
class Place:
    """A pin's four sides meet in one point."""

    shape: str
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def read(cls, text: str) -> "Place":
        """From what `str` gives. It raises `ValueError` for anything else."""
        shape, *numbers = text.split(",")
        left, top, right, bottom = map(float, numbers)
        if shape not in (PIN, BOX, CLOUD) or not (0 <= left <= right <= 1 and 0 <= top <= bottom <= 1):
            raise ValueError(f"{text!r} is not a place on a sheet.")
        return cls(shape, left, top, right, bottom)

    def __str__(self) -> str:
        return f"{self.shape},{self.left:.4f},{self.top:.4f},{self.right:.4f},{self.bottom:.4f}"

    def on(self, width: float, height: float) -> tuple[float, float, float, float]:
        """Its left, top, right and bottom on a sheet of this size."""
        return self.left * width, self.top * height, self.right * width, self.bottom * height

    def outline(self, width: float, height: float, bump: float) -> list[Point]:
        """A closed line around it, on a sheet of this size. `bump` is the size of a cloud's arcs, and of a pin."""
        left, top, right, bottom = self.on(width, height)
        if self.shape == PIN:
            turns = [math.tau * step / 24 for step in range(25)]
            return [(left + bump * math.cos(turn), top + bump * math.sin(turn)) for turn in turns]
        corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
        if self.shape == BOX:
            return corners
        points = []
        for start, end in pairwise(corners):
            points += _arcs(complex(*start), complex(*end), bump)
        return points


def _arcs(start: complex, end: complex, bump: float) -> list[Point]:
    """Half circles from one corner to the next, on the outside of a line that runs clockwise."""
    count = max(1, round(abs(end - start) / bump))
    radius = (end - start) / count / 2
    points = []
    for arc in range(count):
        middle = start + radius * (2 * arc + 1)
        for step in range(7):
            turn = math.pi * step / 6
            point = middle - radius * complex(math.cos(turn), math.sin(turn))
            points.append((point.real, point.imag))
    return points

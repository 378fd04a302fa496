"""The shape of water in an opening, a pipe or a channel. Lengths are in feet."""

import numpy as np

from engineering.reference import Floats

SLICES = 40
# Depths as shares of the full one, closer together at the bottom and the top, where a circle changes fastest.
_ANGLES = np.linspace(0, np.pi, SLICES + 1)
_SHARES = (1 - np.cos(_ANGLES)) / 2

# The depths from empty to full, and the flow area and wetted perimeter at each.
Section = tuple[Floats, Floats, Floats]


def circle(diameter: float) -> Section:
    areas = diameter**2 / 4 * (_ANGLES - np.sin(2 * _ANGLES) / 2)
    return diameter * _SHARES, areas, diameter * _ANGLES


def trapezoid(bottom: float, depth: float, side_slope: float = 0) -> Section:
    """`side_slope` is the feet across for each foot of rise."""
    depths = depth * _SHARES
    return depths, depths * (bottom + side_slope * depths), bottom + 2 * depths * np.hypot(1, side_slope)


def box(width: float, height: float) -> Section:
    depths, areas, perimeters = trapezoid(width, height)
    perimeters[-1] += width  # When it is full, its roof is wet too.
    return depths, areas, perimeters

"""TR-55, chapter 2: curve numbers and the depth of runoff."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from engineering.reference import Floats, OutOfRange, table, within

SOILS = ("A", "B", "C", "D")
IMPERVIOUS = 98


@dataclass(frozen=True)
class Cover:
    name: str
    land: str
    by_soil: dict[str, int]


@cache
def covers() -> dict[str, Cover]:
    """The land covers of TR-55's tables 2-2a to 2-2c, by name."""
    by_name = {}
    for row in table("curve_numbers"):
        by_soil = {soil: int(row[soil]) for soil in SOILS}
        by_name[row["cover"]] = Cover(row["cover"], row["land"], by_soil)
    return by_name


@dataclass(frozen=True)
class Patch:
    """Ground with one curve number."""

    acres: float
    cn: float

    def __post_init__(self) -> None:
        within("acres", "The area", self.acres, 0.0001, 16_000, " acres")
        within("cn", "The curve number", self.cn, 30, 100)


def lowered(soil: str) -> str:
    """The hydrologic soil group that is one step less permeable. Group D stays D."""
    return SOILS[min(SOILS.index(soil) + 1, len(SOILS) - 1)]


def with_impervious(pervious_cn: float, impervious_percent: float, unconnected_share: float = 0) -> float:
    """The composite curve number of ground that is partly impervious: TR-55, figures 2-3 and 2-4."""
    within("impervious_percent", "The impervious share", impervious_percent, 0, 100, "%")
    within("unconnected_share", "The unconnected share", unconnected_share, 0, 1)
    if unconnected_share and impervious_percent > 30:
        raise OutOfRange("unconnected_share", "TR-55 credits unconnected pavement only up to 30% impervious.")
    return pervious_cn + impervious_percent / 100 * (IMPERVIOUS - pervious_cn) * (1 - unconnected_share / 2)


def weighted(patches: Sequence[Patch]) -> float:
    """The average curve number, weighted by area."""
    return sum(patch.acres * patch.cn for patch in patches) / sum(patch.acres for patch in patches)


def whole(cn: float) -> int:
    """Round a curve number. A half rounds up, even where floating point leaves it a hair short."""
    return math.floor(cn + 0.5 + 1e-9)


def runoff(rain_inches: Floats, cn: float) -> Floats:
    """TR-55's runoff equation, in inches: Q = (P - 0.2 S)^2 / (P + 0.8 S), where the retention S = 1000 / CN - 10."""
    retention = 1000 / cn - 10
    excess = np.maximum(rain_inches - 0.2 * retention, 0)
    depths: Floats = np.divide(excess**2, excess + retention, out=np.zeros_like(excess), where=excess > 0)
    return depths


def runoff_inches(rain_inches: float, cn: float) -> float:
    return float(runoff(np.array([float(rain_inches)]), cn)[0])

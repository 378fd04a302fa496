"""TR-55, chapter 3: the time of concentration. Slopes are in feet per foot, and times in hours."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from engineering.reference import OutOfRange, table, within

LONGEST_SHEET_FT = 300
SHORTEST_HOURS = 0.1


def sheet_roughness() -> dict[str, float]:
    """Manning's n for sheet flow over each surface: TR-55, table 3-1."""
    return {row["surface"]: float(row["n"]) for row in table("sheet_roughness")}


@dataclass(frozen=True)
class Segment:
    """One stretch of the path that runoff takes."""

    length_ft: float
    slope: float

    def __post_init__(self) -> None:
        within("length_ft", "The length", self.length_ft, 1, 100_000, " ft")
        within("slope", "The slope", round(self.slope * 100, 8), 0.01, 100, "%")

    def hours(self, two_year_inches: float) -> float:
        raise NotImplementedError


@dataclass(frozen=True)
class Sheet(Segment):
    n: float

    def __post_init__(self) -> None:
        super().__post_init__()
        within("length_ft", "The length of sheet flow", self.length_ft, 1, LONGEST_SHEET_FT, " ft")
        within("n", "Manning's n", self.n, 0.01, 0.8)

    def hours(self, two_year_inches: float) -> float:
        """TR-55's travel time for sheet flow: 0.007 (n L)^0.8 / (P2^0.5 s^0.4), where P2 is the 2-year rainfall."""
        return 0.007 * math.pow(self.n * self.length_ft, 0.8) / (math.sqrt(two_year_inches) * math.pow(self.slope, 0.4))


@dataclass(frozen=True)
class Shallow(Segment):
    paved: bool

    def hours(self, two_year_inches: float) -> float:
        """TR-55's shallow concentrated flow, whose speed in feet a second is a constant times the root of the slope."""
        if self.paved:
            return self.length_ft / (3600 * 20.3282 * math.sqrt(self.slope))
        return self.length_ft / (3600 * 16.1345 * math.sqrt(self.slope))


@dataclass(frozen=True)
class Channel(Segment):
    n: float
    flow_sqft: float
    perimeter_ft: float

    def __post_init__(self) -> None:
        super().__post_init__()
        within("n", "Manning's n", self.n, 0.008, 0.5)
        within("flow_sqft", "The flow area", self.flow_sqft, 0.01, 10_000, " sq ft")
        within("perimeter_ft", "The wetted perimeter", self.perimeter_ft, 0.1, 10_000, " ft")

    def hours(self, two_year_inches: float) -> float:
        """By Manning's equation, as TR-55 gives it: V = 1.49 r^(2/3) s^(1/2) / n, where r is the hydraulic radius."""
        speed = 1.49 * math.pow(self.flow_sqft / self.perimeter_ft, 2 / 3) * math.sqrt(self.slope) / self.n
        return self.length_ft / (3600 * speed)


def time_of_concentration(path: Sequence[Segment], two_year_inches: float) -> float:
    """The hours that runoff takes along the whole path, and never less than TR-55's minimum of a tenth of an hour."""
    sheet_ft = sum(segment.length_ft for segment in path if isinstance(segment, Sheet))
    if sheet_ft > LONGEST_SHEET_FT:
        raise OutOfRange(
            "length_ft", f"Its sheet flow comes to {sheet_ft:g} ft. The method takes up to {LONGEST_SHEET_FT} ft."
        )
    return max(sum(segment.hours(two_year_inches) for segment in path), SHORTEST_HOURS)

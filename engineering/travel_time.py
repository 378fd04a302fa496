"""TR-55, chapter 3: the time of concentration. Slopes are in feet per foot, and times in hours."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from engineering.reference import OutOfRange, table, within

LONGEST_SHEET_FT, SHORTEST_HOURS = 300, 0.1


def sheet_roughness() -> dict[str, float]:
    return {row["surface"]: float(row["n"]) for row in table("sheet_roughness")}


@dataclass(frozen=True)
class Segment:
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
        return 0.007 * math.pow(self.n * self.length_ft, 0.8) / (math.sqrt(two_year_inches) * math.pow(self.slope, 0.4))


@dataclass(frozen=True)
class Shallow(Segment):
    paved: bool

    def hours(self, two_year_inches: float) -> float:
        return self.length_ft / (3600 * (20.3282 if self.paved else 16.1345) * math.sqrt(self.slope))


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
        speed = 1.49 * math.pow(self.flow_sqft / self.perimeter_ft, 2 / 3) * math.sqrt(self.slope) / self.n
        return self.length_ft / (3600 * speed)


def time_of_concentration(path: Sequence[Segment], two_year_inches: float) -> float:
    """Never less than TR-55's least, a tenth of an hour."""
    if (sheet := sum(one.length_ft for one in path if isinstance(one, Sheet))) > LONGEST_SHEET_FT:
        raise OutOfRange(
            "length_ft", f"Its sheet flow comes to {sheet:g} ft. The method takes up to {LONGEST_SHEET_FT} ft."
        )
    return max(sum(segment.hours(two_year_inches) for segment in path), SHORTEST_HOURS)

"""Reads a plan's tables into discharge points, drainage areas and ponds.

It applies the ordinance's rules for curve numbers (the permit's `hydrology`), and says which row cannot be used.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any, NamedTuple

import numpy as np

from engineering import curve_numbers, travel_time
from engineering.curve_numbers import Patch
from engineering.ponds import Orifice, Rating, Weir, rating_of
from engineering.reference import OutOfRange, within
from engineering.site import Area
from ordinances import numbers
from ordinances.hydrology import Hydrology
from permits.calculations.tables import MOST_POINTS, MOST_PONDS
from ui.rows import Row, plain

COVERS = {plain(name): cover for name, cover in curve_numbers.covers().items()}
# TR-55's curve numbers for these covers already allow for their pavement.
HAVE_PAVEMENT = ("residential", "commercial", "industrial", "street")
SURFACES = {plain(name): n for name, n in travel_time.sheet_roughness().items()}

# A percentage under these was probably meant as a fraction.
_LEAST_LIKELY_PERCENT = {"slope": 0.3, "impervious": 1, "unconnected": 1, "efficiency": 1}


class _CurveNumber(NamedTuple):
    value: float
    why: str


class BadRows(Exception):
    """A table cannot be used. `table` is the name of its field in the form."""

    def __init__(self, table: str, message: str) -> None:
        super().__init__(message)
        self.table = table
        self.message = message


@contextmanager
def reading(table: str, name: str) -> Iterator[None]:
    """Turn a figure that the method cannot take into an error that names the table and the row."""
    try:
        yield
    except OutOfRange as error:
        raise BadRows(table, f"{name}: {error.message}") from error


def key_of(name: str) -> str:
    """A name, without regard to case or spacing. Punctuation counts, so that area 1.1 is not area 11."""
    return " ".join(name.casefold().split())


def fractions(rows: Iterable[Row], named_by: str) -> list[str]:
    """Warn of each percentage so small that it may be a fraction. TR-55's worksheets give slopes in feet per foot."""
    warnings = []
    for row in rows:
        for key, least in _LEAST_LIKELY_PERCENT.items():
            percent = float(row.get(key, 0))
            if 0 < percent < least:
                warnings.append(
                    f"{row[named_by]}: its {key} of {row[key]} is read as {row[key]}%, and not as {100 * percent:g}%."
                )
    return warnings


@dataclass
class Point:
    """A discharge point, with the areas that drain to it before development and after."""

    name: str
    before: list[Area] = field(default_factory=list)
    after: list[Area] = field(default_factory=list)


class CurveNumbers:
    """Looks up covers under the ordinance's rules. It adds what it has to say to `notes` and `doubts`."""

    def __init__(self, rules: Hydrology) -> None:
        self.rules = rules
        self.notes: list[str] = []
        self.doubts: list[str] = []

    def of(self, row: Row, when: str) -> float:
        """The curve number of one row of covers, with any impervious share worked in."""
        number = self._strictest_number(row, when)
        if "impervious" not in row and "unconnected" not in row:
            return number
        if plain(row.get("cover", "")).startswith(HAVE_PAVEMENT):
            raise OutOfRange("impervious", f"“{row['cover']}” already allows for its pavement. Give a pervious cover.")
        impervious_percent = float(row.get("impervious", 0))
        unconnected_share = float(row.get("unconnected", 0)) / 100
        return curve_numbers.with_impervious(number, impervious_percent, unconnected_share)

    def _strictest_number(self, row: Row, when: str) -> float:
        """Of the plan's number, TR-55's and the ordinance's, the one that asks most of the design.

        That is the lowest before development, and the highest after it.
        """
        candidates = []
        if row.get("cn"):
            candidates.append(_CurveNumber(within("cn", "The curve number", float(row["cn"]), 30, 100), ""))
        listed = self._listed(row, when)
        candidates += listed
        if not candidates:
            raise _unknown_cover(row.get("cover", ""))

        if when == "before":
            used = min(candidates, key=lambda candidate: candidate.value)
        else:
            used = max(candidates, key=lambda candidate: candidate.value)

        expected = candidates[0].value
        cover = row.get("cover", f"{row['acres']} acres")
        subject = f"{row['area']}, {cover}"
        if not listed:
            remark = f"{subject}: CN {used.value:g} is taken as given, with no listed cover to check it by."
            # It is a doubt where the ordinance has a rule for the number, which could not be applied.
            if when == "before" or (self.rules.lowers_disturbed_soil and row.get("disturbance") == "heavy"):
                self.doubts.append(remark)
            else:
                self.notes.append(remark)
        elif used.value != expected:
            self.notes.append(f"{subject}: CN {used.value:g} is used, {used.why}, in place of {expected:g}.")
        return used.value

    def _listed(self, row: Row, when: str) -> list[_CurveNumber]:
        """TR-55's number, and then any that the ordinance puts in its place."""
        word = plain(row.get("cover", ""))
        cover = COVERS.get(word)
        if cover and len(set(cover.by_soil.values())) == 1:  # Such as pavement, on which the soil has no bearing.
            return [_CurveNumber(cover.by_soil["A"], "from TR-55's table")]

        ceiling = None
        if when == "before":
            ceilings: dict[str, Any] = {str(land): by_soil for land, by_soil in self.rules.ceilings.items()}
            ceiling = ceilings.get(cover.land if cover else word)
        if not (cover or ceiling):
            return []
        soil = row.get("soil")
        if not soil:
            raise OutOfRange("soil", f"“{row['cover']}” needs its soil group.")

        cite = self.rules.cite
        numbers = []
        if cover:
            numbers.append(_CurveNumber(cover.by_soil[soil], "from TR-55's table"))
        if cover and when == "before" and self.rules.good_condition:
            in_good_condition = COVERS.get(re.sub("(poor|fair)$", "good", word), cover)
            why = f"for land in good condition, under {self.rules.good_condition}"
            numbers.append(_CurveNumber(in_good_condition.by_soil[soil], why))
        if ceiling:
            numbers.append(_CurveNumber(ceiling[soil], f"the most that {cite} allows"))
        if cover and when == "after" and self.rules.lowers_disturbed_soil:
            if "disturbance" not in row:
                raise OutOfRange("disturbance", f"Say if “{row['cover']}” has heavy, light or no disturbance ({cite}).")
            if row["disturbance"] == "heavy":
                lower = curve_numbers.lowered(soil)
                why = f"as heavily disturbed {soil} soil counts as {lower} ({cite})"
                numbers.append(_CurveNumber(cover.by_soil[lower], why))
        return numbers


class Drainage:
    """A site's discharge `points` and its ponds' `ratings`. Making one raises `BadRows` if a table cannot be used.

    `notes` say where a number other than the plan's was used. `doubts` are inputs that a person should check.
    """

    def __init__(self, given: Mapping[str, Any], rules: Hydrology, two_year_inches: float) -> None:
        self.rules = rules
        self.two_year_inches = two_year_inches
        self._numbers = CurveNumbers(rules)
        self.notes = self._numbers.notes
        self.doubts = self._numbers.doubts

        areas = _grouped(given, "areas", "area")
        self._covers = _grouped(given, "covers", "area", among=areas)
        self._paths = _grouped(given, "paths", "area", among=areas)
        self.ratings = self._read_ponds(given)
        self._pond_names = {key_of(name): name for name in self.ratings}
        self.points = self._read_points(areas)
        self.doubts += fractions(given.get("paths", ()), "area")
        self.doubts += fractions(given["covers"], "area")

    def _read_ponds(self, given: Mapping[str, Any]) -> dict[str, Rating]:
        ponds = _grouped(given, "ponds", "pond")
        if len(ponds) > MOST_PONDS:
            raise BadRows("ponds", f"There are {len(ponds)} ponds. The most is {MOST_PONDS}.")
        outlets = _grouped(given, "outlets", "pond", among=ponds)
        ratings = {}
        for key, rows in ponds.items():
            name = rows[0]["pond"]
            ratings[name] = self._above_its_pool(name, _rating(rows, outlets.get(key, [])))
        return ratings

    def _read_points(self, areas: Mapping[str, list[Row]]) -> list[Point]:
        points: dict[str, Point] = {}
        point_of_pond: dict[str, Point] = {}
        for rows in areas.values():
            row = rows[0]
            point = points.setdefault(key_of(row["point"]), Point(row["point"]))
            pond = self._pond_names.get(key_of(row.get("pond", "")), "")
            if pond:
                point_of_pond.setdefault(pond, point)
            shares_pond = bool(pond) and point_of_pond[pond] is not point
            if fault := self._fault_in_area(rows, pond, shares_pond=shares_pond):
                raise BadRows("areas", f"“{row['area']}” {fault}.")
            if row["when"] == "before":
                point.before.append(self._area(row, pond))
            else:
                point.after.append(self._area(row, pond))

        for pond in self.ratings:
            if pond not in point_of_pond:
                raise BadRows("ponds", f"No area drains to “{pond}”. Name it under “Drainage areas”.")
        if len(points) > MOST_POINTS:
            raise BadRows("areas", f"There are {len(points)} discharge points. The most is {MOST_POINTS}.")
        return list(points.values())

    def _fault_in_area(self, rows: Sequence[Row], pond: str, *, shares_pond: bool) -> str:
        """What is wrong with an area, if anything is. `rows` are all the rows that have its name."""
        row = rows[0]
        key = key_of(row["area"])
        if len(rows) > 1:
            return "is there twice. Give each area its own name, before and after"
        if key not in self._covers:
            return "has no row under “What covers each area”"
        if "pond" in row and not pond:
            return f"drains to “{row['pond']}”, which is not under “Ponds”"
        if pond and row["when"] == "before":
            return "is before development, so it cannot drain to a pond"
        if shares_pond:
            return "shares its pond with another discharge point"
        if "tc" not in row and key not in self._paths:
            return "needs a Tc or a flow path"
        return ""

    def _area(self, row: Row, pond: str) -> Area:
        name = row["area"]
        key = key_of(name)
        patches = []
        with reading("covers", name):
            for cover in self._covers[key]:
                patches.append(Patch(float(cover["acres"]), self._numbers.of(cover, row["when"])))
            within("acres", "Its size", sum(patch.acres for patch in patches), 0, 16_000, " acres")
        return Area(name, patches, self._tc_hours(row, self._paths.get(key, [])), pond)

    def _above_its_pool(self, name: str, rating: Rating) -> Rating:
        """What lies below the lowest outlet is full when the storm begins."""
        first = int(np.flatnonzero(rating.discharge_cfs == 0)[-1])
        if first == len(rating.stage_ft) - 1:
            raise BadRows("ponds", f"{name}: Nothing flows out of it at any stage. Add rows above its lowest outlet.")
        if first:
            self.notes.append(
                f"{name} is taken as full to {rating.stage_ft[first]:g} ft, below which nothing flows out."
            )
        return Rating(rating.stage_ft[first:], rating.storage_cuft[first:], rating.discharge_cfs[first:])

    def _tc_hours(self, area: Row, path: Sequence[Row]) -> float:
        """The time of concentration (Tc). Where the plan gives a flow path, it is worked out from that."""
        with reading("paths" if path else "areas", area["area"]):
            if path:
                minutes = 60 * travel_time.time_of_concentration(list(map(segment_of, path)), self.two_year_inches)
            else:
                minutes = float(area["tc"])
            within("tc", "The time of concentration", minutes, 1, 600, " minutes")
        if area["when"] == "before" and minutes < 60 * travel_time.SHORTEST_HOURS - 0.01:
            self.doubts.append(f"{area['area']}: its Tc of {minutes:g} is under TR-55's least, and raises its peak.")
        if abs(minutes - float(area.get("tc", minutes))) > 0.5:
            self.notes.append(f"{area['area']}: its flow path's Tc of {minutes:.1f} minutes is used, not {area['tc']}.")
        return minutes / 60


def _unknown_cover(name: str) -> OutOfRange:
    advice = "Pavement and roofs are “impervious”."
    if close := get_close_matches(name.casefold(), curve_numbers.covers(), n=1, cutoff=0.5):
        advice = f"The nearest is “{close[0]}”."
    return OutOfRange("cover", f"“{name}” is not a cover in the list, and has no CN. {advice}")


def _grouped(
    given: Mapping[str, Any], table: str, by: str, among: Mapping[str, object] | None = None
) -> dict[str, list[Row]]:
    """A table's rows, grouped by the name in the column `by`. With `among`, each name must be one of those."""
    groups: dict[str, list[Row]] = {}
    for row in given.get(table, ()):
        if among is not None and key_of(row[by]) not in among:
            raise BadRows(table, f"There is no {by} named “{row[by]}” in the table of {by}s.")
        groups.setdefault(key_of(row[by]), []).append(row)
    return groups


def segment_of(row: Row) -> travel_time.Segment:
    length = float(row["length"])
    slope = float(row["slope"]) / 100
    kind = row["kind"]
    if kind.startswith("shallow"):
        return travel_time.Shallow(length, slope, paved=kind == "shallow paved")
    typed = row.get("n", "")
    if numbers.is_number(typed, numbers.PLAIN):
        n = float(numbers.read(typed))
    elif kind == "sheet" and plain(typed) in SURFACES:
        n = SURFACES[plain(typed)]
    elif typed:
        raise OutOfRange("n", f"Its {kind} flow needs Manning's n, and “{typed}” is not one.")
    else:
        raise OutOfRange("n", f"Its {kind} flow needs Manning's n.")
    if kind == "sheet":
        return travel_time.Sheet(length, slope, n)
    if not {"flow_sqft", "perimeter"} <= set(row):
        raise OutOfRange("flow_sqft", "Its channel needs a flow area and a wetted perimeter.")
    return travel_time.Channel(length, slope, n, float(row["flow_sqft"]), float(row["perimeter"]))


def _rating(rows: Sequence[Row], outlets: Sequence[Row]) -> Rating:
    """A pond's storage and discharge at each stage: as the plan gives them, or from its areas and outlets."""

    def column(key: str) -> Any:
        return np.array([float(row[key]) for row in rows])

    name = rows[0]["pond"]
    with reading("outlets", name):
        built = list(map(_outlet, outlets))
    with reading("ponds", name):
        if any("cfs" in row for row in rows):
            if outlets or not all({"storage", "cfs"} <= set(row) for row in rows):
                raise OutOfRange(
                    "rating",
                    "If you give discharges, give a storage and a discharge in every row, and list no outlets.",
                )
            return Rating(column("stage"), column("storage"), column("cfs"))
        if not (outlets and all("sqft" in row and "storage" not in row for row in rows)):
            raise OutOfRange(
                "rating",
                "Give an area and no storage in every row, and list its outlets. Or give storage and discharge.",
            )
        return rating_of(column("stage"), column("sqft"), built)


def _outlet(row: Row) -> Orifice | Weir:
    if ("diameter" in row) == ("length" in row):
        raise OutOfRange("size", "Give each outlet an orifice's diameter or a weir's length, and not both.")
    figures = [float(row[key]) for key in ("diameter", "length", "stage", "coefficient") if key in row]
    if "diameter" in row:
        return Orifice(*figures)
    return Weir(*figures)

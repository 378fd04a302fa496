"""From a plan's rows to its discharge points, areas and ponds, under the ordinance's rules for curve numbers."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any

import numpy as np

from engineering import curve_numbers, travel_time
from engineering.curve_numbers import Patch
from engineering.ponds import Orifice, Rating, Weir, rating_of
from engineering.reference import OutOfRange, within
from engineering.site import Area
from ordinances.hydrology import Hydrology
from permits.calculations.tables import MOST_POINTS, MOST_PONDS
from ui.rows import Row, plain

COVERS = {plain(name): cover for name, cover in curve_numbers.covers().items()}
HAVE_PAVEMENT = ("residential", "commercial", "industrial", "street")
SURFACES = {plain(name): n for name, n in travel_time.sheet_roughness().items()}


class BadRows(Exception):
    def __init__(self, table: str, message: str) -> None:
        super().__init__(message)
        self.table, self.message = table, message


@contextmanager
def reading(table: str, name: str) -> Iterator[None]:
    try:
        yield
    except OutOfRange as error:
        raise BadRows(table, f"{name}: {error.message}") from error


def key_of(name: str) -> str:
    """Punctuation counts, so that area 1.1 is not area 11."""
    return " ".join(name.casefold().split())


def fractions(rows: Iterable[Row], named_by: str) -> list[str]:
    """TR-55's worksheets give slopes in feet per foot, so a very small percentage may have been meant as a share."""
    return [
        f"{row[named_by]}: its {key} of {row[key]} is read as {row[key]}%, and not as {100 * float(row[key]):g}%."
        for row in rows
        for key, least in {"slope": 0.3, "impervious": 1, "unconnected": 1, "efficiency": 1}.items()
        if 0 < float(row.get(key, 0)) < least
    ]


@dataclass
class Point:
    name: str
    before: list[Area] = field(default_factory=list)
    after: list[Area] = field(default_factory=list)


class Drainage:
    """`notes` say where a number other than the plan's was used. `doubts` are inputs that a person should check."""

    def __init__(self, given: Mapping[str, Any], rules: Hydrology, two_year_inches: float) -> None:
        self.rules, self.two_year_inches = rules, two_year_inches
        self.notes: list[str] = []
        self.doubts: list[str] = []
        areas = _grouped(given, "areas", "area")
        covers, paths = (_grouped(given, table, "area", among=areas) for table in ("covers", "paths"))
        ponds = _grouped(given, "ponds", "pond")
        if len(ponds) > MOST_PONDS:
            raise BadRows("ponds", f"There are {len(ponds)} ponds. The most is {MOST_PONDS}.")
        outlets = _grouped(given, "outlets", "pond", among=ponds)
        names = {key: rows[0]["pond"] for key, rows in ponds.items()}
        self.ratings = {
            names[key]: self._above_its_pool(names[key], _rating(rows, outlets.get(key, [])))
            for key, rows in ponds.items()
        }

        points: dict[str, Point] = {}
        drains_to: dict[str, Point] = {}
        for key, (row, *more) in areas.items():
            name, point = row["area"], points.setdefault(key_of(row["point"]), Point(row["point"]))
            pond = names.get(key_of(row.get("pond", "")), "")
            faults = {
                "is there twice. Give each area its own name, before and after": more,
                "has no row under “What covers each area”": key not in covers,
                f"drains to “{row.get('pond')}”, which is not under “Ponds”": "pond" in row and not pond,
                "is before development, so it cannot drain to a pond": pond and row["when"] == "before",
                "shares its pond with another discharge point": pond and drains_to.setdefault(pond, point) is not point,
                "needs a Tc or a flow path": "tc" not in row and key not in paths,
            }
            if fault := next((fault for fault, holds in faults.items() if holds), None):
                raise BadRows("areas", f"“{name}” {fault}.")
            with reading("covers", name):
                patches = [Patch(float(one["acres"]), self._curve_number(one, row["when"])) for one in covers[key]]
                within("acres", "Its size", sum(patch.acres for patch in patches), 0, 16_000, " acres")
            getattr(point, row["when"]).append(Area(name, patches, self._tc_hours(row, paths.get(key, [])), pond))
        if idle := [name for name in self.ratings if name not in drains_to]:
            raise BadRows("ponds", f"No area drains to “{idle[0]}”. Name it under “Drainage areas”.")
        if len(points) > MOST_POINTS:
            raise BadRows("areas", f"There are {len(points)} discharge points. The most is {MOST_POINTS}.")
        self.points = list(points.values())
        self.doubts += fractions(given.get("paths", ()), "area") + fractions(given["covers"], "area")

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

    def _curve_number(self, row: Row, when: str) -> float:
        """Of the plan's number and the law's, the one that asks more of the design."""
        what, typed = f"{row['area']}, {row.get('cover', row['acres'] + ' acres')}", row.get("cn")
        given = [within("cn", "The curve number", float(typed), 30, 100)] if typed else []
        listed = self._listed(row, when)
        if not (given or listed):
            close = get_close_matches(row.get("cover", "").casefold(), curve_numbers.covers(), 1, 0.5)
            advice = f" The nearest is “{close[0]}”." if close else " Pavement and roofs are “impervious”."
            raise OutOfRange("cover", f"“{row.get('cover', '')}” is not a cover in the list, and has no CN.{advice}")
        used, why = (min if when == "before" else max)([*((cn, "") for cn in given), *listed], key=lambda one: one[0])
        if not listed:
            is_ruled = when == "before" or (self.rules.lowers_disturbed_soil and row.get("disturbance") == "heavy")
            (self.doubts if is_ruled else self.notes).append(
                f"{what}: CN {used:g} is taken as given, with no listed cover to check it by."
            )
        elif used != (given or [listed[0][0]])[0]:
            self.notes.append(f"{what}: CN {used:g} is used, {why}, in place of {(given or [listed[0][0]])[0]:g}.")
        if "impervious" not in row and "unconnected" not in row:
            return used
        if plain(row.get("cover", "")).startswith(HAVE_PAVEMENT):
            raise OutOfRange("impervious", f"“{row['cover']}” already allows for its pavement. Give a pervious cover.")
        return curve_numbers.with_impervious(
            used, float(row.get("impervious", 0)), float(row.get("unconnected", 0)) / 100
        )

    def _listed(self, row: Row, when: str) -> list[tuple[float, str]]:
        """TR-55's number, and then any that the ordinance puts in its place."""
        word, soil, cite = plain(row.get("cover", "")), row.get("soil"), self.rules.cite
        cover = COVERS.get(word)
        ceilings: dict[str, Any] = {str(land): by_soil for land, by_soil in self.rules.ceilings.items()}
        ceiling = ceilings.get(cover.land if cover else word) if when == "before" else None
        if cover and len(set(cover.by_soil.values())) == 1:
            return [(cover.by_soil["A"], "from TR-55's table")]
        if not (cover or ceiling):
            return []
        if not soil:
            raise OutOfRange("soil", f"“{row['cover']}” needs its soil group.")
        found: list[tuple[float, str]] = [(cover.by_soil[soil], "from TR-55's table")] if cover else []
        if cover and when == "before" and self.rules.good_condition:
            good = COVERS.get(re.sub("(poor|fair)$", "good", word), cover)
            found.append((good.by_soil[soil], f"for land in good condition, under {self.rules.good_condition}"))
        if ceiling:
            found.append((ceiling[soil], f"the most that {cite} allows"))
        if cover and when == "after" and self.rules.lowers_disturbed_soil:
            if "disturbance" not in row:
                raise OutOfRange("disturbance", f"Say if “{row['cover']}” has heavy, light or no disturbance ({cite}).")
            if row["disturbance"] == "heavy":
                lower = curve_numbers.lowered(soil)
                found.append((cover.by_soil[lower], f"as heavily disturbed {soil} soil counts as {lower} ({cite})"))
        return found

    def _tc_hours(self, area: Row, path: Sequence[Row]) -> float:
        with reading("paths" if path else "areas", area["area"]):
            if path:
                minutes = 60 * travel_time.time_of_concentration(list(map(_segment, path)), self.two_year_inches)
            else:
                minutes = float(area["tc"])
            within("tc", "The time of concentration", minutes, 1, 600, " minutes")
        if area["when"] == "before" and minutes < 60 * travel_time.SHORTEST_HOURS - 0.01:
            self.doubts.append(f"{area['area']}: its Tc of {minutes:g} is under TR-55's least, and raises its peak.")
        if abs(minutes - float(area.get("tc", minutes))) > 0.5:
            self.notes.append(f"{area['area']}: its flow path's Tc of {minutes:.1f} minutes is used, not {area['tc']}.")
        return minutes / 60


def _grouped(
    given: Mapping[str, Any], table: str, by: str, among: Mapping[str, object] | None = None
) -> dict[str, list[Row]]:
    groups: dict[str, list[Row]] = {}
    for row in given.get(table, ()):
        if among is not None and key_of(row[by]) not in among:
            raise BadRows(table, f"There is no {by} named “{row[by]}” in the table of {by}s.")
        groups.setdefault(key_of(row[by]), []).append(row)
    return groups


def _segment(row: Row) -> travel_time.Segment:
    length, slope, kind = float(row["length"]), float(row["slope"]) / 100, row["kind"]
    if kind.startswith("shallow"):
        return travel_time.Shallow(length, slope, paved=kind == "shallow paved")
    typed = row.get("n", "")
    if typed.replace(".", "", 1).isdecimal():
        n = float(typed)
    elif kind == "sheet" and plain(typed) in SURFACES:
        n = SURFACES[plain(typed)]
    else:
        raise OutOfRange("n", f"Its {kind} flow needs Manning's n" + (f", and “{typed}” is not one." if typed else "."))
    if kind == "sheet":
        return travel_time.Sheet(length, slope, n)
    if not {"flow_sqft", "perimeter"} <= set(row):
        raise OutOfRange("flow_sqft", "Its channel needs a flow area and a wetted perimeter.")
    return travel_time.Channel(length, slope, n, float(row["flow_sqft"]), float(row["perimeter"]))


def _rating(rows: Sequence[Row], outlets: Sequence[Row]) -> Rating:
    def column(key: str) -> Any:
        return np.array([float(row[key]) for row in rows])

    name = rows[0]["pond"]
    with reading("outlets", name):
        built = list(map(_outlet, outlets))
    with reading("ponds", name):
        if any("cfs" in row for row in rows):
            if outlets or not all({"storage", "cfs"} <= set(row) for row in rows):
                raise OutOfRange(
                    "rating", "With discharges, every row needs one and a storage, and there are no outlets."
                )
            return Rating(column("stage"), column("storage"), column("cfs"))
        if not (outlets and all("sqft" in row and "storage" not in row for row in rows)):
            raise OutOfRange(
                "rating", "Give every row an area alone, and list its outlets. Or give storage and discharge."
            )
        return rating_of(column("stage"), column("sqft"), built)


def _outlet(row: Row) -> Orifice | Weir:
    if ("diameter" in row) == ("length" in row):
        raise OutOfRange("size", "Give each outlet an orifice's diameter or a weir's length, and not both.")
    figures = [float(row[key]) for key in ("diameter", "length", "stage", "coefficient") if key in row]
    return Orifice(*figures) if "diameter" in row else Weir(*figures)

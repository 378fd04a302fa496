"""The plan's figures that a report gives, each with the pages that it comes from."""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from engineering.reports.nodes import Area, Cover
from ordinances import numbers
from ordinances.facts import MOST_ROWS
from ordinances.hydrology import Hydrology
from permits.calculations.study import PEAK_KEYS, Report, Study, claimed_peaks

_LANDS = {
    "woodland": r"\bwoods?\b|woodland|forest",
    "grassland": r"grass|meadow|pasture|brush|open space|prairie",
    "cropland": r"\bcrop|fallow|small grain|legume",
    "developed": r"\bpaved|pavement|roof|parking|gravel|impervious|commercial|industrial|\blots?\b",
}
_SOIL = re.compile(r"\bHSG ([A-D])(?![\w/])")
ACRE_PLACES = 4

Kind = tuple[str, str]  # The land, and its soil group.


@dataclass(frozen=True)
class Figure:
    """`name` is its field among the plan's figures. A table's names and choices have no `label`."""

    name: str
    text: str
    label: str = ""
    pages: tuple[int, ...] = ()

    @property
    def fact(self) -> str:
        return self.name.partition("-")[0]

    def stands_in(self, typed: Mapping[str, str]) -> bool:
        text = typed.get(self.name, "")
        if numbers.is_number(text) and numbers.is_number(self.text):
            return numbers.read(text) == numbers.read(self.text)
        return text == self.text


def given_by(study: Study, rules: Hydrology) -> list[Figure]:
    if not study.report:
        return []
    return [*_peaks(study, study.report, rules), *_land_before(study.report)]


def _peaks(study: Study, report: Report, rules: Hydrology) -> Iterator[Figure]:
    points = {point.name: point for point in study.points}
    for place, row in enumerate(claimed_peaks(study, [storm.years for storm in rules.storms])[:MOST_ROWS]):
        yield Figure(f"peaks-{place}-point", row["point"])
        yield Figure(f"peaks-{place}-storm_years", row["storm_years"])
        for condition, key in PEAK_KEYS.items():
            run = report.run(condition, int(row["storm_years"]))
            if not (run and key in row):
                continue
            pages: tuple[int, ...] = ()
            if node := run.nodes.get(points[row["point"]].node(condition) or ""):
                pages = (node.page_of("peak_cfs"),)
            label = f"{row['point']}, {row['storm_years']}-year peak {condition} (cfs)"
            yield Figure(f"peaks-{place}-{key}", row[key], label, pages)


def _land_before(report: Report) -> Iterator[Figure]:
    """Only if every area before the work was read whole."""
    file = report.files.get("before", "")
    spoiled = {fault.node for fault in report.reading.unread if fault.file == file and fault.spoils_node}
    areas = []
    for number, node in report.reading.design(file).items():
        if isinstance(node, Area) and node.condition == "before":
            if number in spoiled or not (node.acres and node.covers):
                return
            areas.append(node)
    by_kind: dict[Kind | None, list[Cover]] = {}
    for area in areas:
        for cover in area.covers:
            if cover.acres:
                by_kind.setdefault(_kind_of(cover), []).append(cover)
    yield from _curve_number(list(by_kind.values()))
    yield from _covers(by_kind)


def _kind_of(cover: Cover) -> Kind | None:
    """Only if its description names its soil group and exactly one kind of land."""
    lands = [land for land, words in _LANDS.items() if re.search(words, cover.description, re.IGNORECASE)]
    soil = _SOIL.search(cover.description)
    if len(lands) != 1 or not soil:
        return None
    return lands[0], soil[1]


def _curve_number(kinds: list[list[Cover]]) -> Iterator[Figure]:
    """From the covers' own numbers, because an area's is printed rounded, which can put it over the limit.

    Each kind weighs the acres that the plan is given, as it does in the limit, and the result is rounded down.
    """
    weighted = total = Fraction()
    pages: set[int] = set()
    for covers in kinds:
        acres = Fraction(_acres_of(covers))
        if not acres:
            continue
        product = sum(Fraction(str(cover.cn)) * Fraction(cover.acres) for cover in covers)
        weighted += acres * product / sum(Fraction(cover.acres) for cover in covers)
        total += acres
        pages.update(cover.page for cover in covers)
    if total:
        cn = math.floor(100 * weighted / total) / 100
        label = "Curve number before, weighted by area"
        yield Figure("predevelopment_cn", _rounded(cn, 2), label, tuple(sorted(pages)))


def _covers(by_kind: Mapping[Kind | None, list[Cover]]) -> Iterator[Figure]:
    """Only if every cover is of a known kind."""
    known = {kind: covers for kind, covers in by_kind.items() if kind}
    if len(known) < len(by_kind):
        return
    for place, ((land, group), covers) in enumerate(known.items()):
        yield Figure(f"predevelopment-{place}-cover", land)
        yield Figure(f"predevelopment-{place}-soil", group)
        label = f"Before: {land} on {group} soil (acres)"
        pages = tuple(sorted({cover.page for cover in covers}))
        yield Figure(f"predevelopment-{place}-acres", _acres_of(covers), label, pages)


def _acres_of(covers: list[Cover]) -> str:
    return _rounded(sum(cover.acres for cover in covers), ACRE_PLACES)


def _rounded(figure: float, places: int) -> str:
    return f"{Decimal(f'{figure:.{places}f}').normalize():f}"


def without(figures: list[Figure], typed: Mapping[str, str]) -> dict[str, str]:
    """Take out each figure or table that still stands as the report gave it. One that was corrected is kept."""
    changed = {figure.fact for figure in figures if not figure.stands_in(typed)}
    unchanged = {figure.fact for figure in figures} - changed
    return {name: text for name, text in typed.items() if name.partition("-")[0] not in unchanged}

"""The plan's figures that a report gives, each with the pages that it comes from."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal

from engineering.reports.nodes import Area
from ordinances import numbers
from ordinances.facts import MOST_ROWS
from ordinances.hydrology import Hydrology
from permits.calculations.study import PEAK_KEYS, Report, Study, claimed_peaks

_LANDS = {
    "woodland": r"\bwoods?\b|woodland|forest",
    "grassland": r"grass|meadow|pasture|brush|open space|prairie",
    "cropland": r"crop|fallow|small grain|legume",
    "developed": r"paved|pavement|roof|parking|gravel|impervious|commercial|industrial|\blots?\b",
}
_SOIL = re.compile(r"\bHSG ([A-D])(?![\w/])")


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
    numbered = [(area.cn, area.acres) for area in areas if area.cn and area.acres]
    if areas and len(numbered) == len(areas):
        cn = sum(cn * acres for cn, acres in numbered) / sum(acres for _, acres in numbered)
        pages = tuple(sorted({area.page_of("cn") for area in areas}))
        yield Figure("predevelopment_cn", _rounded(cn, 2), "Curve number before, weighted by area", pages)
    yield from _covers(areas)


def _covers(areas: list[Area]) -> Iterator[Figure]:
    """Only if every description names its soil group and exactly one kind of land."""
    acres: dict[tuple[str, str], float] = {}
    pages: dict[tuple[str, str], set[int]] = {}
    for area in areas:
        for cover in area.covers:
            lands = [land for land, words in _LANDS.items() if re.search(words, cover.description, re.IGNORECASE)]
            soil = _SOIL.search(cover.description)
            if not cover.acres:
                continue
            if len(lands) != 1 or not soil:
                return
            key = (lands[0], soil[1])
            acres[key] = acres.get(key, 0) + cover.acres
            pages.setdefault(key, set()).add(cover.page)
    for place, (land, group) in enumerate(acres):
        yield Figure(f"predevelopment-{place}-cover", land)
        yield Figure(f"predevelopment-{place}-soil", group)
        label = f"Before: {land} on {group} soil (acres)"
        on_pages = tuple(sorted(pages[land, group]))
        yield Figure(f"predevelopment-{place}-acres", _rounded(acres[land, group], 4), label, on_pages)


def _rounded(figure: float, places: int) -> str:
    return f"{Decimal(f'{figure:.{places}f}').normalize():f}"


def without(figures: list[Figure], typed: Mapping[str, str]) -> dict[str, str]:
    """Take out each figure or table that still stands as the report gave it. One that was corrected is kept."""
    changed = {figure.fact for figure in figures if not figure.stands_in(typed)}
    unchanged = {figure.fact for figure in figures} - changed
    return {name: text for name, text in typed.items() if name.partition("-")[0] not in unchanged}

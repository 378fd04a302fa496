"""A plan's drainage study: the site before and after the work, and the report that it was read from, if any."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, Field, model_validator

from engineering.hydrographs import Hydrograph, Storm, combined
from engineering.network.fields import BadSite, Name, Part
from engineering.network.model import Site
from engineering.network.nodes import Area, repeated
from engineering.network.results import SiteResult
from engineering.network.routing import route_site
from engineering.reports.nodes import Condition, Node
from engineering.reports.reading import Reading, Run, Unread
from permits.calculations.tables import MOST_POINTS

KEY = "study"  # In `Plan.calculations`.
CONDITIONS: tuple[Condition, Condition] = ("before", "after")
PEAK_KEYS: dict[Condition, str] = {"before": "pre_cfs", "after": "post_cfs"}
_YEARS = re.compile(r"(?<![\d.])(\d{1,4})[\s_-]*(?:years?|yrs?|y)(?![a-z])", re.IGNORECASE)
_TABLES = ("covers", "segments", "storage", "outlets")


class Point(Part):
    """A discharge point, and its node in each site. It has none in a site that sends it no water."""

    name: Name
    before: Name | None = None
    after: Name | None = None

    def node(self, condition: Condition) -> str | None:
        return self.before if condition == "before" else self.after


class Report(BaseModel):
    """The report as it was read. Both sites may come from one project file. Make one with `Report.of`."""

    reading: Reading
    files: dict[Condition, str]
    sha256: str = ""  # Of its PDF. Pasted text has none.
    confirmed_by: Literal["applicant", "office"]
    storm_years: dict[str, int] = {}  # By a storm's name, where a person has said which it is.
    files_left_out: dict[str, int] = {}  # The first page of each.

    @classmethod
    def of(cls, reading: Reading, files: Mapping[Condition, str], **rest: Any) -> Self:
        """Keep only these files, and each node's tables once: a report repeats them for every storm."""
        kept = reading.model_copy(deep=True)
        kept.storms = [run for run in kept.storms if run.file in files.values()]
        kept.unread = [fault for fault in kept.unread if fault.file in ("", *files.values())]
        for file in kept.files:
            design = kept.design(file)
            for run in kept.runs(file):
                for number, node in run.nodes.items():
                    if node is not design[number]:
                        _drop_tables(node)
        left_out = {file: reading.runs(file)[0].page for file in reading.files if file not in files.values()}
        return cls(reading=kept, files=dict(files), files_left_out=left_out, **rest)

    def years_of(self, run: Run) -> int | None:
        if run.name in self.storm_years:
            return self.storm_years[run.name]
        return years_named(run.name)

    def runs(self, condition: Condition) -> list[Run]:
        if condition not in self.files:
            return []
        return self.reading.runs(self.files[condition])

    def run(self, condition: Condition, years: int) -> Run | None:
        """The storm of this return period in the site's project file. Of several, the one that a person chose."""
        runs = [run for run in self.runs(condition) if self.years_of(run) == years]
        chosen = [run for run in runs if run.name in self.storm_years]
        return next(iter(chosen or runs), None)

    def doubt(self, run: Run, name: str) -> Unread | None:
        """Why a node's figures in this storm cannot be relied on, if that is so."""
        for fault in self.reading.unread:
            if fault.spoils_node and (fault.file, fault.storm, fault.node) == (run.file, run.name, name):
                return fault
        return None

    def peak_cfs(self, run: Run, name: str) -> float | None:
        """The peak that the report claims for a node, unless it may have been misread."""
        node = run.nodes.get(name)
        if node is None or self.doubt(run, name):
            return None
        return node.peak_cfs


class Study(Part):
    """Store it as `{KEY: study.stored()}`. In a study of a report, a node is named by its number there, such as 1S."""

    before: Site
    after: Site
    points: Annotated[tuple[Point, ...], Field(min_length=1, max_length=MOST_POINTS)]
    report: Report | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        if twice := repeated(point.name.casefold() for point in self.points):
            raise BadSite("", "points", f"Two discharge points are named “{twice}”.")
        for point in self.points:
            if not (point.before or point.after):
                raise BadSite("", "points", f"“{point.name}” needs a node before the work, or after it.")
            for condition in CONDITIONS:
                name = point.node(condition)
                if name and name not in [node.name for node in self.site(condition).nodes]:
                    raise BadSite(name, "points", f"“{point.name}”: the site {condition} the work has no “{name}”.")
        return self

    @classmethod
    def given_in(cls, calculations: Mapping[str, Any]) -> Self | None:
        if not calculations.get(KEY):
            return None
        return cls.model_validate(calculations[KEY])

    def stored(self) -> dict[str, Any]:
        return self.model_dump(mode="json")

    def site(self, condition: Condition) -> Site:
        return self.before if condition == "before" else self.after

    def lacks(self, condition: Condition) -> bool:
        """Whether a whole site is missing. Its peaks are then unknown, and not zero."""
        return not self.site(condition).nodes

    @cached_property
    def _designs(self) -> dict[Condition, dict[str, Node]]:
        if not self.report:
            return {}
        return {condition: self.report.reading.design(file) for condition, file in self.report.files.items()}

    def printed(self, condition: Condition, name: str) -> Node | None:
        """The node as the report has it."""
        return self._designs.get(condition, {}).get(name)

    def title(self, condition: Condition, name: str) -> str:
        """Such as "1P (Wet pond)"."""
        node = self.printed(condition, name)
        if node and node.name:
            return f"{name} ({node.name})"
        return name


def years_named(name: str) -> int | None:
    """The return period in a storm's name, such as 2-Year or 100yr."""
    if match := _YEARS.search(name):
        return int(match[1])
    return None


def _drop_tables(node: BaseModel) -> None:
    for table in _TABLES:
        if hasattr(node, table):
            setattr(node, table, [])


def undetained(result: SiteResult, name: str) -> Hydrograph | None:
    """The runoff of every area above a node, as if there were no ponds or reaches."""
    names = [name]
    for reached in names:
        names += [source for source in result.nodes[reached].sources if source not in names]
    flows = []
    for reached in names:
        found = result.nodes[reached]
        if found.node.lacks and (isinstance(found.node, Area) or not found.sources):
            return None
        if isinstance(found.node, Area) and found.outflow:
            flows.append(found.outflow)
    return combined(flows)


def recomputed_peaks(study: Study, storms: Mapping[int, Storm]) -> list[dict[str, str]]:
    """Our peaks, as rows for the plan's table. One that could not be checked is left out of its row."""
    routed = {}
    for years, storm in storms.items():
        routed[years] = {condition: route_site(study.site(condition), storm) for condition in CONDITIONS}
    rows = []
    for point in study.points:
        for years, results in routed.items():
            peaks: dict[str, float | None] = {"pre_cfs": 0, "undetained_cfs": 0, "post_cfs": 0}
            if point.before:
                peaks["pre_cfs"] = results["before"].nodes[point.before].peak_cfs
            if point.after:
                flow = undetained(results["after"], point.after)
                peaks["undetained_cfs"] = flow.peak_cfs if flow else None
                peaks["post_cfs"] = results["after"].nodes[point.after].peak_cfs
            if study.lacks("before"):
                peaks["pre_cfs"] = None
            if study.lacks("after"):
                peaks["undetained_cfs"] = peaks["post_cfs"] = None
            rows.append(_row(point, years, peaks))
    return rows


def claimed_peaks(study: Study, return_periods: list[int]) -> list[dict[str, str]]:
    """The report's peaks, as rows for the plan's table. A storm that it lacks has no row.

    A report prints no undetained peak at a discharge point, so these rows have none. A peak in doubt is left blank.
    """
    if not study.report:
        return []
    rows = []
    for point in study.points:
        for years in return_periods:
            peaks: dict[str, float | None] = {}
            for condition, key in PEAK_KEYS.items():
                run = study.report.run(condition, years)
                name = point.node(condition)
                if run and not name:
                    peaks[key] = 0
                elif run and name and name in run.nodes:
                    peaks[key] = study.report.peak_cfs(run, name)
            if peaks:
                rows.append(_row(point, years, peaks))
    return rows


def _row(point: Point, years: int, peaks: Mapping[str, float | None]) -> dict[str, str]:
    row = {"point": point.name, "storm_years": str(years)}
    for key, cfs in peaks.items():
        if cfs is not None:
            row[key] = f"{cfs:.2f}"
    return row

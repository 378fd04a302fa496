"""One storm put through a study: the peaks at each discharge point, beside the plan's and the report's."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from engineering.hydrographs import Hydrograph, Storm, combined
from engineering.network.results import SiteResult
from engineering.network.routing import route_site
from engineering.reports import nodes as printed
from engineering.reports.nodes import Condition
from engineering.reports.reading import Run
from permits.calculations.drainage import key_of
from permits.calculations.findings import Finding, Source, when
from permits.calculations.peaks import ROUNDING_CFS, Peak, rises
from permits.calculations.report_checks import has_depth_of
from permits.calculations.site_checks import source_of
from permits.calculations.study import CONDITIONS, PEAK_KEYS, Point, Study, undetained

Claim = Mapping[str, Any]  # A row of the plan's table of peaks.
MOST_INCHES = 30


def is_about(claim: Claim, point: Point, claims: Sequence[Claim], study: Study) -> bool:
    """Where the plan's table and the study each have only one point, the names need not match."""
    names = {key_of(row["point"]) for row in claims}
    return key_of(claim["point"]) == key_of(point.name) or len(names) == len(study.points) == 1


def source_of_peak(name: str, node: printed.Node) -> Source:
    page = node.page
    for label in "runoff", "outflow", "primary":
        if label in node.flows:
            page = node.flows[label].page
    return Source(page, f"{node.peak_cfs:,.2f} cfs", name)


@dataclass(frozen=True)
class Row:
    """One peak at one point. `reported` is the report's, in the report's own storm of that name."""

    peak: Peak
    reported: float | None = None
    source: Source | None = None

    @property
    def is_miscopied(self) -> bool:
        """Whether the plan's figure is not the report's, even rounded to a tenth."""
        claimed = self.peak.claimed
        if claimed is None or self.reported is None:
            return False
        rounding = ROUNDING_CFS if claimed == round(claimed, 1) else 0.005
        return abs(claimed - self.reported) > rounding + 1e-9


@dataclass(frozen=True)
class AtPoint:
    point: Point
    before: Row
    undetained: Row
    after: Row

    @property
    def rows(self) -> list[Row]:
        return [self.before, self.undetained, self.after]

    @property
    def rises(self) -> bool:
        return bool(self.before.peak.flow) and rises(self.before.peak, self.after.peak)


class Outcome:
    """A storm that the reviewer has asked for has no `years`, and so no claims."""

    def __init__(self, study: Study, storm: Storm, years: int = 0, claims: Sequence[Claim] = ()) -> None:
        self.study, self.storm, self.years, self.claims = study, storm, years, claims
        self.name = f"{years}-year" if years else f"{storm.inches:g}-inch"
        self.results = {condition: route_site(study.site(condition), storm) for condition in CONDITIONS}

    def run(self, condition: Condition) -> Run | None:
        if self.study.report and self.years:
            return self.study.report.run(condition, self.years)
        return None

    def _reported(self, run: Run, name: str) -> float | None:
        assert self.study.report
        return self.study.report.peak_cfs(run, name)

    def is_reports_storm(self, condition: Condition) -> bool:
        run = self.run(condition)
        return bool(run and has_depth_of(run, self.storm) and run.distribution == self.storm.distribution)

    @cached_property
    def points(self) -> list[AtPoint]:
        points = []
        for point in self.study.points:
            before, after = self._row(point, "before"), self._row(point, "after")
            flow: Hydrograph | None = combined([])
            if point.after:
                flow = undetained(self.results["after"], point.after)
            elif self.study.lacks("after"):
                flow = None
            claimed = self._claimed(point, "undetained_cfs")
            unheld = Peak("undetained_cfs", "After, undetained", flow, claimed, after.peak.error)
            points.append(AtPoint(point, before, Row(unheld), after))
        return points

    def _claimed(self, point: Point, key: str) -> float | None:
        for claim in self.claims:
            if claim["storm_years"] == self.years and is_about(claim, point, self.claims, self.study):
                return float(claim[key]) if key in claim else None
        return None

    def _row(self, point: Point, condition: Condition) -> Row:
        key, name = PEAK_KEYS[condition], point.node(condition)
        claimed = self._claimed(point, key)
        if self.study.lacks(condition):
            return Row(Peak(key, condition.capitalize(), None, claimed, (0, 0)))
        if name is None:
            return Row(Peak(key, condition.capitalize(), combined([]), claimed, (0, 0)))
        result = self.results[condition].nodes[name]
        peak = Peak(key, condition.capitalize(), result.outflow, claimed, result.error)
        run = self.run(condition)
        if run is None or (reported := self._reported(run, name)) is None:
            return Row(peak)
        return Row(peak, reported, source_of_peak(name, run.nodes[name]))

    def findings(self) -> Iterator[Finding]:
        for condition in CONDITIONS:
            yield from self._overtopping(condition)
            yield from self._against_the_report(condition)
        for at in self.points:
            yield from self._against_the_plan(at)

    def _overtopping(self, condition: Condition) -> Iterator[Finding]:
        for name, result in self.results[condition].nodes.items():
            if result.overtops and result.rating:
                yield Finding(
                    f"{self.name} storm: {self.study.title(condition, name)} overtops {when([condition])}. "
                    f"The water passes {result.rating.stage_ft[-1]:g} ft at hour {result.overtops_at_hour:.2f}.",
                    "Show that it holds this storm, or where it safely overflows.",
                    source_of(self.study, condition, name),
                    is_overflow=True,
                )

    def _as_reported(self, condition: Condition, run: Run) -> SiteResult | None:
        """Our results in the report's own storm, so that a wrong storm is not also taken for wrong arithmetic."""
        if self.is_reports_storm(condition):
            return self.results[condition]
        if run.distribution and 0 <= run.rain_inches <= MOST_INCHES:
            return route_site(self.study.site(condition), Storm(run.rain_inches, run.distribution))
        return None

    def _against_the_report(self, condition: Condition) -> Iterator[Finding]:
        """At each discharge point whose peak is not ours, and at each node where a difference begins."""
        run = self.run(condition)
        ours = self._as_reported(condition, run) if run else None
        if not (run and ours):
            return
        points = {point.node(condition) for point in self.study.points}
        nodes = run.nodes
        affected: set[str] = set()
        for name, result in ours.nodes.items():
            peak = Peak("", "", result.outflow, self._reported(run, name), result.error)
            is_inherited = not affected.isdisjoint(result.sources)
            if peak.differs or is_inherited:
                affected.add(name)
            if peak.differs and (name in points or not is_inherited):
                yield Finding(
                    f"{self.name} storm: the report's peak from {self.study.title(condition, name)} "
                    f"{when([condition])}, {peak.claimed:.2f} cfs, is {peak.differs} than the {peak.cfs:.2f} cfs "
                    "recomputed for the report's own storm.",
                    source=source_of_peak(name, nodes[name]),
                )

    def _against_the_plan(self, at: AtPoint) -> Iterator[Finding]:
        subject = f"{at.point.name}, {self.name} storm"
        for row in at.rows:
            peak = row.peak
            faults = []
            if row.is_miscopied:
                faults.append(f"is not the report's {row.reported:.2f} cfs")
            condition: Condition = "before" if row is at.before else "after"
            is_found_already = row.source and not row.is_miscopied and self.is_reports_storm(condition)
            if peak.differs and not is_found_already:
                faults.append(f"is {peak.differs} than the recomputed {peak.cfs:.2f} cfs")
            if faults:
                claim = f"{subject}: the claimed peak {peak.label.lower()}, {peak.claimed:g} cfs,"
                yield Finding(f"{claim} {', and '.join(faults)}.", source=row.source)
        if at.rises:
            before, after = at.before.peak.cfs, at.after.peak.cfs
            text = f"{subject}: as recomputed, the peak rises from {before:.2f} to {after:.2f} cfs."
            yield Finding(text, source=at.after.source)

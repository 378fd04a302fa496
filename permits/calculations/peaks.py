"""The peak flows recomputed, beside those that the plan claims."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from engineering.accuracy import known_error
from engineering.hydrographs import DISTRIBUTIONS, Hydrograph, Storm, Weighting
from engineering.ponds import Overtops
from engineering.site import Area, flows_from
from ordinances.hydrology import SHEET_FLOW_YEARS, Hydrology
from permits.calculations.drainage import BadRows, Drainage, Point, key_of
from records.village.models import Village
from ui import charts

ROUNDING_CFS = 0.05  # Reports often give peaks to a tenth.


@dataclass(frozen=True)
class Peak:
    """There is no `flow` past a pond that overtops."""

    key: str
    label: str
    flow: Hydrograph | None
    claimed: float | None
    error: tuple[float, float]

    @property
    def cfs(self) -> float | None:
        return self.flow.peak_cfs if self.flow else None

    @property
    def differs(self) -> str:
        """Which way the claim lies, if the method's own error cannot account for it."""
        if self.cfs is None or self.claimed is None:
            return ""
        low_by, high_by = self.error
        if self.claimed < self.cfs / (1 + high_by) - ROUNDING_CFS:
            return "lower"
        return "higher" if self.claimed > self.cfs / (1 - low_by) + ROUNDING_CFS else ""


def _error(areas: Sequence[Area], *, routed: bool = False) -> tuple[float, float]:
    return known_error(min((area.tc_hours for area in areas), default=1), routed=routed)


class Run:
    """One storm at one discharge point."""

    def __init__(
        self, point: Point, years: int, storm: Storm, site: Drainage, weighting: Weighting, claim: Mapping[str, Any]
    ) -> None:
        self.point, self.years, self.storm = point, years, storm
        before, after = (flows_from(areas, site.ratings, storm, weighting) for areas in (point.before, point.after))
        self.ponds = after.ponds
        self.before, self.undetained, self.after = self.peaks = [
            Peak(key, label, flow, float(claim[key]) if key in claim else None, error)
            for key, label, flow, error in (
                ("pre_cfs", "Before", before.undetained, _error(point.before)),
                ("undetained_cfs", "After, undetained", after.undetained, _error(point.after)),
                ("post_cfs", "After", after.detained, _error(point.after, routed=bool(after.ponds))),
            )
        ]

    def __str__(self) -> str:
        return f"{self.point.name}, {self.years}-year storm"

    @property
    def rises(self) -> bool:
        """By more than the method's error."""
        return (self.after.cfs or 0) / (1 + self.after.error[1]) > (self.before.cfs or 0) / (
            1 - self.before.error[0]
        ) + 0.005

    def flags(self) -> Iterator[str]:
        for name, pond in self.ponds.items():
            if isinstance(pond, Overtops):
                yield f"{self}: {name} overtops. {pond}"
        for peak in (peak for peak in self.peaks if peak.differs):
            yield (
                f"{self}: the claimed peak {peak.label.lower()}, {peak.claimed:g} cfs, is {peak.differs} than the "
                f"recomputed {peak.cfs:.2f} cfs."
            )
        if self.rises:
            yield f"{self}: as recomputed, the peak rises from {self.before.cfs:.2f} to {self.after.cfs:.2f} cfs."

    @cached_property
    def chart(self) -> charts.Chart:
        lines = [("Before", self.before, charts.BEFORE), ("After, undetained", self.undetained, charts.AFTER)]
        lines += [("After detention", self.after, charts.MAIN)] * bool(self.ponds)
        flows = [(name, peak.flow, look) for name, peak, look in lines if peak.flow]
        crests = [flow.peak_hour for _, flow, _ in flows if flow.peak_cfs]
        last = max(15, np.ceil(max(crests, default=0)) + 1)
        steps = np.concatenate([np.arange(11, last + 0.1, 0.5 if last < 19 else 1), np.arange(11.6, 12.95, 0.1)])
        # Each crest takes the place of a step that would print as the same hour.
        hours = np.array(sorted({f"{hour:.2f}": hour for hour in (*steps, *crests)}.values()))
        series = [charts.Series(name, flow.at(hours).tolist(), look) for name, flow, look in flows]
        labels = [f"{hour:.2f}" for hour in hours]
        return charts.Chart(f"{self}: flow, in cfs", "Hour of the storm", "cfs", labels, series, hours.tolist())


class Peaks:
    """`obstacle` says why nothing could be recomputed, if that is so."""

    template = "calculations/peaks.html"

    def __init__(
        self, village: Village, rules: Hydrology, given: Mapping[str, Any], figures: Mapping[str, Any]
    ) -> None:
        self.rules, self.storms, self.claims = rules, village.storms(rules), figures.get("peaks") or []
        self.source = rules.cite if rules.distribution else village.storm_source
        self.weighting: Weighting = "runoff" if given.get("weighted_runoff") else "cn"
        self.points: list[Point] = []
        self.runs: list[Run] = []
        self.notes: list[str] = []
        self.doubts: list[str] = []
        self.obstacle = ""
        if not self.storms:
            self.obstacle = f"The village has not entered its design storms from {rules.rainfall_from} ({rules.cite})."
            return
        try:
            site = Drainage(given, rules, self.storms[SHEET_FLOW_YEARS].inches)
        except BadRows as error:
            self.obstacle = error.message
            return
        self.points, self.notes, self.doubts = site.points, site.notes, site.doubts
        self.runs = [
            Run(point, years, storm, site, self.weighting, self._claim(point, years))
            for point in self.points
            for years, storm in self.storms.items()
        ]

    def _is_about(self, claim: Mapping[str, Any], point: Point) -> bool:
        """Where each side has only one point, its name does not matter."""
        named = {key_of(one["point"]) for one in self.claims}
        return key_of(claim["point"]) == key_of(point.name) or len(named) == len(self.points) == 1

    def _claim(self, point: Point, years: int) -> Mapping[str, Any]:
        return next((one for one in self.claims if self._is_about(one, point) and one["storm_years"] == years), {})

    @property
    def distribution(self) -> str:
        return DISTRIBUTIONS[self.storms[SHEET_FLOW_YEARS].distribution]

    @cached_property
    def flags(self) -> list[str]:
        if self.obstacle:
            return [f"The peak flows cannot be recomputed. {self.obstacle}"]
        flags = [flag for run in self.runs for flag in run.flags()] + self.doubts
        claimed = [peak for run in self.runs for peak in run.peaks if peak.claimed and peak.cfs]
        if len(claimed) > 2 and all(peak.claimed == round(peak.cfs or 0, 2) for peak in claimed):
            flags.append("The plan's peaks repeat these results exactly, so their agreement is no check on the report.")
        if len({(key_of(one["point"]), one["storm_years"]) for one in self.claims}) < len(self.claims):
            flags.append("The plan has two rows of peaks for one point and storm. Only the first is compared.")
        stray = [one["point"] for one in self.claims if not any(self._is_about(one, point) for point in self.points)]
        flags += [f"Peaks are claimed for “{name}”, to which no area here drains." for name in dict.fromkeys(stray)]
        before, after = (
            sum(one.acres for point in self.points for one in getattr(point, when)) for when in ("before", "after")
        )
        if abs(before - after) > 0.01 * max(before, after):
            flags.append(f"The areas come to {before:.2f} acres before development, and {after:.2f} after.")
        return flags

    def as_figures(self) -> list[dict[str, str]]:
        """Rows for the plan's table of peaks."""
        return [
            {"point": run.point.name, "storm_years": str(run.years)}
            | {peak.key: f"{peak.cfs:.2f}" for peak in run.peaks if peak.cfs is not None}
            for run in self.runs
        ]

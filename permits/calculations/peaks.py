"""The peak flows recomputed, beside those that the plan claims."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from engineering.accuracy import EDITION, FIRST_EDITION, known_error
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
    """One recomputed peak flow, and the plan's claim for it. There is no `flow` past a pond that overtops.

    `error` holds the shares by which the method is known to come out too low and too high.
    """

    key: str
    label: str
    flow: Hydrograph | None
    claimed: float | None
    error: tuple[float, float]

    @property
    def cfs(self) -> float | None:
        if self.flow:
            return self.flow.peak_cfs
        return None

    @property
    def differs(self) -> str:
        """Whether the claim is "lower" or "higher" than the method's own error can account for, if it is."""
        if self.cfs is None or self.claimed is None:
            return ""
        low_by, high_by = self.error
        if self.claimed < self.cfs / (1 + high_by) - ROUNDING_CFS:
            return "lower"
        if self.claimed > self.cfs / (1 - low_by) + ROUNDING_CFS:
            return "higher"
        return ""


def _error(areas: Sequence[Area], storm: Storm, *, routed: bool = False) -> tuple[float, float]:
    return known_error(min((area.tc_hours for area in areas), default=1), routed=routed, fitted=storm.is_fitted)


def rises(before: Peak, after: Peak) -> bool:
    """Whether development raises the peak by more than the method's error can account for."""
    low_by, _ = before.error
    _, high_by = after.error
    most_before = (before.cfs or 0) / (1 - low_by)
    least_after = (after.cfs or 0) / (1 + high_by)
    return least_after > most_before + 0.005


def hours_to_chart(crests: Sequence[float]) -> list[float]:
    """From hour 11 until past the last crest, in finer steps around hour 12, when the rain is heaviest."""
    last = max(15, np.ceil(max(crests, default=0)) + 1)
    step = 0.5 if last < 19 else 1
    coarse = np.arange(11, last + 0.1, step)
    fine = np.arange(11.6, 12.95, 0.1)
    # Each crest takes the place of a step that would print as the same hour.
    by_label = {f"{hour:.2f}": float(hour) for hour in (*coarse, *fine, *crests)}
    return sorted(by_label.values())


class Run:
    """One storm at one discharge point."""

    def __init__(
        self, point: Point, years: int, storm: Storm, site: Drainage, weighting: Weighting, claim: Mapping[str, Any]
    ) -> None:
        def peak(key: str, label: str, flow: Hydrograph | None, error: tuple[float, float]) -> Peak:
            claimed = None
            if key in claim:
                claimed = float(claim[key])
            return Peak(key, label, flow, claimed, error)

        self.point = point
        self.years = years
        self.storm = storm
        before = flows_from(point.before, site.ratings, storm, weighting)
        after = flows_from(point.after, site.ratings, storm, weighting)
        self.ponds = after.ponds
        self.before = peak("pre_cfs", "Before", before.undetained, _error(point.before, storm))
        self.undetained = peak("undetained_cfs", "After, undetained", after.undetained, _error(point.after, storm))
        self.after = peak("post_cfs", "After", after.detained, _error(point.after, storm, routed=bool(after.ponds)))
        self.peaks = [self.before, self.undetained, self.after]

    def __str__(self) -> str:
        if not self.years:  # One that the reviewer has asked for.
            return f"{self.point.name}, {self.storm.inches:g}-inch storm"
        return f"{self.point.name}, {self.years}-year storm"

    @property
    def rises(self) -> bool:
        return rises(self.before, self.after)

    def overflows(self) -> Iterator[str]:
        for name, pond in self.ponds.items():
            if isinstance(pond, Overtops):
                yield f"{self}: {name} overtops. {pond}"

    def flags(self) -> Iterator[str]:
        yield from self.overflows()
        for peak in self.peaks:
            if not peak.differs:
                continue
            yield (
                f"{self}: the claimed peak {peak.label.lower()}, {peak.claimed:g} cfs, is {peak.differs} than the "
                f"recomputed {peak.cfs:.2f} cfs."
            )
        if self.rises:
            yield f"{self}: as recomputed, the peak rises from {self.before.cfs:.2f} to {self.after.cfs:.2f} cfs."

    @cached_property
    def chart(self) -> charts.Chart:
        lines = [("Before", self.before, charts.BEFORE), ("After, undetained", self.undetained, charts.AFTER)]
        if self.ponds:
            lines.append(("After detention", self.after, charts.MAIN))
        crests = [peak.flow.peak_hour for _, peak, _ in lines if peak.flow and peak.flow.peak_cfs]
        hours = hours_to_chart(crests)
        series = []
        for name, peak, look in lines:
            if peak.flow:
                series.append(charts.Series(name, peak.flow.at(np.array(hours)).tolist(), look))
        labels = [f"{hour:.2f}" for hour in hours]
        return charts.Chart(f"{self}: flow, in cfs", "Hour of the storm", "cfs", labels, series, hours)


class Peaks:
    """Every design storm at every discharge point. `obstacle` says why nothing could be recomputed, if that is so."""

    template = "calculations/peaks.html"

    def __init__(
        self,
        village: Village,
        rules: Hydrology,
        given: Mapping[str, Any],
        figures: Mapping[str, Any],
        edition: int = EDITION,
    ) -> None:
        self.rules = rules
        self.storms = village.storms(rules)
        # The first edition differs only for a storm whose crest has since been fitted.
        self.is_by_earlier_method = edition == FIRST_EDITION and any(storm.is_fitted for storm in self.storms.values())
        if self.is_by_earlier_method:
            self.storms = {years: replace(storm, sharp_crest=False) for years, storm in self.storms.items()}
        self.claims = figures.get("peaks") or []
        self.source = village.storm_source
        if rules.distribution:  # The ordinance itself gives the storms.
            self.source = rules.cite
        self.weighting: Weighting = "cn"
        if given.get("weighted_runoff"):
            self.weighting = "runoff"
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
        self._site = site
        self.points = site.points
        self.notes = site.notes
        self.doubts = site.doubts
        for point in self.points:
            for years, storm in self.storms.items():
                self.runs.append(Run(point, years, storm, site, self.weighting, self._claim(point, years)))

    def in_storm(self, storm: Storm) -> list[Run]:
        return [Run(point, 0, storm, self._site, self.weighting, {}) for point in self.points]

    def _is_about(self, claim: Mapping[str, Any], point: Point) -> bool:
        """Where the claims and the drainage areas each have only one point, the names need not match."""
        claimed_points = {key_of(row["point"]) for row in self.claims}
        return key_of(claim["point"]) == key_of(point.name) or len(claimed_points) == len(self.points) == 1

    def _claim(self, point: Point, years: int) -> Mapping[str, Any]:
        claim: Mapping[str, Any]
        for claim in self.claims:
            if self._is_about(claim, point) and claim["storm_years"] == years:
                return claim
        return {}

    @property
    def distribution(self) -> str:
        return DISTRIBUTIONS[self.storms[SHEET_FLOW_YEARS].distribution]

    @cached_property
    def flags(self) -> list[str]:
        """What a reviewer should look at again. None of it fails the plan."""
        if self.obstacle:
            return [f"The peak flows cannot be recomputed. {self.obstacle}"]
        flags: list[str] = []
        for run in self.runs:
            flags.extend(run.flags())
        flags += self.doubts
        if self._claims_are_copied():
            flags.append("The plan's peaks repeat these results exactly, so their agreement is no check on the report.")
        points_and_storms = {(key_of(claim["point"]), claim["storm_years"]) for claim in self.claims}
        if len(points_and_storms) < len(self.claims):
            flags.append("The plan has two rows of peaks for one point and storm. Only the first is compared.")
        for name in self._unknown_points():
            flags.append(f"Peaks are claimed for “{name}”, to which no area here drains.")
        before, after = self._acres_before_and_after()
        if abs(before - after) > 0.01 * max(before, after):
            flags.append(f"The areas come to {before:.2f} acres before development, and {after:.2f} after.")
        return flags

    def _claims_are_copied(self) -> bool:
        """Whether three or more peaks are claimed, and every one is ours to the last digit."""
        matches = []
        for run in self.runs:
            for peak in run.peaks:
                if peak.claimed and peak.cfs:
                    matches.append(peak.claimed == round(peak.cfs, 2))
        return len(matches) > 2 and all(matches)

    def _unknown_points(self) -> list[str]:
        names = []
        for claim in self.claims:
            is_known = any(self._is_about(claim, point) for point in self.points)
            if not is_known and claim["point"] not in names:
                names.append(claim["point"])
        return names

    def _acres_before_and_after(self) -> tuple[float, float]:
        before = 0.0
        after = 0.0
        for point in self.points:
            before += sum(area.acres for area in point.before)
            after += sum(area.acres for area in point.after)
        return before, after

    def as_figures(self) -> list[dict[str, str]]:
        """The results as rows for the plan's table of peaks."""
        rows = []
        for run in self.runs:
            row = {"point": run.point.name, "storm_years": str(run.years)}
            for peak in run.peaks:
                if peak.cfs is not None:
                    row[peak.key] = f"{peak.cfs:.2f}"
            rows.append(row)
        return rows

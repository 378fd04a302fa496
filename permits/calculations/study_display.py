"""A study's results, arranged as the page and the calculation sheet show them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from engineering.network.nodes import Area, Node, Pond
from engineering.network.results import NodeResult
from engineering.reports.nodes import Condition
from permits.calculations import site_checks
from permits.calculations.findings import when
from permits.calculations.outcomes import AtPoint, Outcome
from permits.calculations.peaks import hours_to_chart
from permits.calculations.study import CONDITIONS, Study
from ui import charts, diagrams
from ui.charts import Chart

SHAPES = {"area": diagrams.HEXAGON, "pond": diagrams.TRIANGLE, "reach": diagrams.SQUARE, "junction": diagrams.CIRCLE}
STORM_LOOKS = (charts.MAIN, charts.SECOND, charts.BEFORE)
POND_HOURS = (10, 11, 11.5, 11.8, 12, 12.2, 12.4, 12.7, 13, 13.5, 14, 15, 16, 18, 20, 22, 24)


@dataclass(frozen=True)
class PondShown:
    """A pond in each storm, by the storm's name."""

    title: str
    top_ft: float
    results: dict[str, NodeResult]

    def drawn(self) -> Iterator[Chart]:
        """Its stage and then its outflow, with as many storms to a chart as can be told apart."""
        routed = [(name, result) for name, result in self.results.items() if result.levels]
        for first in range(0, len(routed), len(STORM_LOOKS)):
            yield from self._charts(routed[first : first + len(STORM_LOOKS)])

    def _charts(self, routed: list[tuple[str, NodeResult]]) -> Iterator[Chart]:
        crests = [result.levels.peak_hour for _, result in routed if result.levels]
        # A pond with no way out is highest at the end of the 30 days.
        hours = sorted({*POND_HOURS, *(round(min(crest, 36), 2) for crest in crests if crest > POND_HOURS[0])})
        labels = [f"{hour:.2f}" for hour in hours]
        stages, flows = [], []
        for (name, result), look in zip(routed, STORM_LOOKS, strict=False):
            assert result.levels
            assert result.outflow
            stages.append(charts.Series(name, result.levels.stage_at(np.array(hours)).tolist(), look))
            flows.append(charts.Series(name, result.outflow.at(np.array(hours)).tolist(), look))
        stages.append(charts.Series("Top of storage", [self.top_ft] * len(hours), charts.LIMIT))
        hour = "Hour of the storm"
        yield Chart(f"{self.title}: stage, in feet", hour, "feet", labels, stages, hours, from_zero=False)
        yield Chart(f"{self.title}: outflow, in cfs", hour, "cfs", labels, flows, hours)


class Display:
    def __init__(self, study: Study, outcomes: Sequence[Outcome]) -> None:
        self.study, self.outcomes = study, outcomes

    @property
    def has_claims(self) -> bool:
        return any(outcome.years for outcome in self.outcomes)

    @property
    def has_reported(self) -> bool:
        return self.has_claims and bool(self.study.report)

    def gaps(self) -> Iterator[str]:
        for outcome in self.outcomes:
            for condition, result in outcome.results.items():
                for gap in result.gaps:
                    yield f"{when([condition]).capitalize()}: {gap.why} Nothing below it is checked."

    @cached_property
    def points(self) -> list[dict[str, Any]]:
        points = []
        for place, point in enumerate(self.study.points):
            storms = [(outcome.name, outcome.points[place]) for outcome in self.outcomes]
            drawn = [_flow_chart(name, at) for name, at in storms if at.before.peak.flow or at.undetained.peak.flow]
            points.append({"name": point.name, "storms": storms, "charts": drawn})
        return points

    def ponds(self) -> Iterator[PondShown]:
        for condition in CONDITIONS:
            for pond in self.study.site(condition).ponds:
                if pond.storage and self.outcomes:
                    title = self.study.title(condition, pond.name)
                    if condition == "before":
                        title += ", before development"
                    results = {outcome.name: outcome.results[condition].nodes[pond.name] for outcome in self.outcomes}
                    yield PondShown(title, max(float(part.elevations[-1]) for part in pond.storage), results)

    def sites(self) -> Iterator[dict[str, Any]]:
        for condition in CONDITIONS:
            nodes = self.study.site(condition).nodes
            if not nodes:
                continue
            title = f"The site {when([condition])}"
            diagram = diagrams.Diagram(title, [self._stop(condition, node) for node in nodes])
            kinds = {node.name: node.kind for node in nodes}
            rows = []
            for stop in diagram.order:
                peaks = [outcome.results[condition].nodes[stop.key].peak_cfs for outcome in self.outcomes]
                source = site_checks.source_of(self.study, condition, stop.key)
                rows.append({"stop": stop, "kind": kinds[stop.key], "peaks": peaks, "source": source})
            yield {"title": title, "diagram": diagram, "rows": rows}

    def _stop(self, condition: Condition, node: Node) -> diagrams.Stop:
        facts = []
        results = [outcome.results[condition].nodes[node.name] for outcome in self.outcomes]
        if any(result.overtops for result in results):
            facts.append("Overtops")
        elif any(result.gaps for result in results):
            facts.append("Not checked")
        is_doubtful = bool(facts)
        facts += [f"Discharge point: {point.name}" for point in self.study.points if point.node(condition) == node.name]
        if isinstance(node, Area) and node.covers:
            facts.append(f"{node.acres:,.2f} ac, CN {node.cn}, Tc {round(node.tc_minutes or 0, 1):g} min")
        if isinstance(node, Pond) and not node.storage and not node.lacks:
            facts.append("No storage")
        # Its own destination comes first, and then any that a single outlet has.
        leads_to = sorted(node.drains_to, key=lambda name: name != node.to)
        title = self.study.title(condition, node.name)
        return diagrams.Stop(node.name, title, ". ".join(facts), SHAPES[node.kind], leads_to, is_doubtful)


def _flow_chart(storm: str, at: AtPoint) -> Chart:
    lines = [(at.before.peak, charts.BEFORE), (at.undetained.peak, charts.AFTER), (at.after.peak, charts.MAIN)]
    hours = hours_to_chart([min(peak.flow.peak_hour, 36) for peak, _ in lines if peak.flow and peak.flow.peak_cfs])
    series = []
    for peak, look in lines:
        if peak.flow:
            series.append(charts.Series(peak.label, peak.flow.at(np.array(hours)).tolist(), look))
    labels = [f"{hour:.2f}" for hour in hours]
    return Chart(f"{at.point.name}, {storm} storm: flow, in cfs", "Hour of the storm", "cfs", labels, series, hours)

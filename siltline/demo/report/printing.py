"""One project file's pages: for each storm, the list of nodes and then a summary of each."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from engineering.hydrographs import Hydrograph, Storm, combined
from engineering.network.model import Site
from engineering.network.nodes import Area, Pond, Reach
from engineering.network.results import NodeResult, SiteResult
from engineering.network.routing import route_site
from siltline.demo.report import tables

LINES_ON_PAGE = 52
SHAPES = {"mse3": "MSE 24-hr 3", "mse4": "MSE 24-hr 4", "type_ii": "Type II 24-hr"}
KINDS = {"area": "Subcatchment", "pond": "Pond", "reach": "Reach", "junction": "Link"}


def pages_of(file: str, site: Site, storms: Mapping[str, Storm], end_hour: float, says_routing: bool) -> list[str]:
    pages: list[str] = []
    for name, storm in storms.items():
        result = route_site(site, storm)
        if result.gaps:
            raise ValueError(f"The invented report has no results to print. {result.gaps[0].why}")
        run = _Run(name, result, end_hour, says_routing)
        nodes = [result.nodes[node.name] for node in site.nodes]
        summaries = [line for node in nodes for line in run.summary(node)]
        bodies = [run.listing(nodes)]
        bodies += [summaries[first : first + LINES_ON_PAGE] for first in range(0, len(summaries), LINES_ON_PAGE)]
        for body in bodies:
            head = [
                f"{file:45}  {run.rain:>50}",
                f"{'Prepared by Example Engineering (invented)':81}Printed 3/4/2026",
                f"HydroCAD® 10.00-16  s/n 00000  © 2015 HydroCAD Software Solutions LLC{f'Page {len(pages) + 1}':>28}",
                "",
            ]
            pages.append("\n".join(head + body))
    return pages


def _title(result: NodeResult) -> str:
    return f"{KINDS[result.node.kind]} {result.node.name}"


@dataclass(frozen=True)
class _Run:
    name: str
    result: SiteResult
    end_hour: float
    says_routing: bool

    @property
    def rain(self) -> str:
        storm = self.result.storm
        return f'{SHAPES[storm.distribution]}  {self.name} Rainfall={storm.inches:.2f}"'

    @property
    def span(self) -> str:
        return f"0.00-{self.end_hour:.2f} hrs, dt=0.01 hrs"

    def _acre_feet(self, flow: Hydrograph) -> float:
        return float(flow.volume_by(np.array([self.end_hour]))[0]) / 43_560

    def _depth(self, result: NodeResult) -> str:
        flow = result.inflow or result.outflow
        assert flow
        return f'{12 * self._acre_feet(flow) / result.acres:.2f}"'

    def _flows(self, result: NodeResult) -> dict[str, Hydrograph]:
        assert result.outflow
        if not result.inflow:
            return {"Runoff": result.outflow}
        flows = {"Inflow": result.inflow}
        if isinstance(result.node, Pond | Reach):
            flows["Outflow"] = result.outflow
        if result.discarded and result.discarded.peak_cfs:
            flows |= {"Outflow": combined([result.outflow, result.discarded]), "Discarded": result.discarded}
        if not isinstance(result.node, Reach):
            flows["Primary"] = result.outflow
        return flows

    def listing(self, nodes: list[NodeResult]) -> list[str]:
        lines = [
            f"Time span={self.span}, {round(self.end_hour * 100) + 1} points",
            "Runoff by SCS TR-20 method, UH=SCS",
        ]
        for result in nodes:
            node, flows = result.node, self._flows(result)
            figures = {
                label: f"{label}={f.peak_cfs:.2f} cfs  {self._acre_feet(f):.3f} af" for label, f in flows.items()
            }
            first = figures.pop("Inflow", "")
            second = "   ".join(reversed(figures.values()))
            if isinstance(node, Area):
                first = f"Runoff Area={node.acres * 43_560:,.0f} sf   Runoff Depth={self._depth(result)}"
                second = f"Tc={node.tc_minutes:.1f} min   CN={node.cn if node.weighting == 'cn' else 'WQ'}   {second}"
            elif isinstance(node, Pond) and (levels := result.levels):
                first = f"Peak Elev={levels.peak_stage_ft:.2f}'  Storage={levels.peak_storage_cuft:,.0f} cf   {first}"
            lines += ["", f"{_title(result):30} {first:>66}", f"{second:>97}"]
        return lines

    def summary(self, result: NodeResult) -> list[str]:
        node = result.node
        lines = [f"{f'Summary for {_title(result)}':^97}".rstrip(), ""]
        if result.inflow:
            lines.append(
                f"Inflow Area = {result.acres:.3f} ac, Inflow Depth = {self._depth(result)} for {self.name} event"
            )
        for label, flow in self._flows(result).items():
            volume = self._acre_feet(flow)
            lines.append(f"{label:9} = {flow.peak_cfs:6.2f} cfs @ {flow.peak_hour:5.2f} hrs,  Volume= {volume:.3f} af")
        if isinstance(node, Area):
            lines[-1] += f",  Depth= {self._depth(result)}"
        if node.to and self.says_routing:
            lines.append(f"     Routed to {_title(self.result.nodes[node.to]).replace(':', ' :', 1)}")
        return [*lines, "", *self._design(result), "", ""]

    def _design(self, result: NodeResult) -> list[str]:
        node, levels = result.node, result.levels
        routing = f"Routing by Stor-Ind method, Time Span= {self.span}"
        if isinstance(node, Area):
            weighting = "Weighted-CN" if node.weighting == "cn" else "Weighted-Q"
            method = f"Runoff by SCS TR-20 method, UH=SCS, {weighting}, Time Span= {self.span}"
            return [method, self.rain, "", *tables.covers(node), "", *tables.path(node)]
        if isinstance(node, Reach):
            return [routing, "", *tables.channel(node)]
        if isinstance(node, Pond) and levels:
            lines = [routing]
            if node.start_ft is not None:
                lines.append(f"Starting Elev= {node.start_ft:.2f}'   Storage= {levels.storage_cuft[0]:,.0f} cf")
            peak = f"Peak Elev= {levels.peak_stage_ft:.2f}' @ {levels.peak_hour:.2f} hrs"
            lines.append(f"{peak}   Storage= {levels.peak_storage_cuft:,.0f} cf")
            return [*lines, "", *tables.storage(node), "", *tables.outlets(node)]
        return [f"Primary outflow = Inflow, Time Span= {self.span}"]

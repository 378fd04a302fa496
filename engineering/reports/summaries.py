"""One node, from its summary or from its two lines in the list of nodes."""

import re

from engineering.reports.nodes import Area, Flow, Link, Node, Pond, Reach
from engineering.reports.ponds import read_pond
from engineering.reports.results import LABEL, noted_figure, read_results, take_claim
from engineering.reports.subcatchments import read_subcatchment
from engineering.reports.text import FIGURE, Passage, acre_feet, acres, cubic_feet, number

KINDS: dict[str, type[Node]] = {"Subcatchment": Area, "Pond": Pond, "Reach": Reach, "Link": Link}
LISTED_FLOW = rf"{LABEL}{FIGURE} cfs {FIGURE} (af|cf)"
# A name ends with its line, or where the figures begin.
_AFTER_NAME = re.compile(
    rf"\n|\[\d|{LABEL}|(?:Runoff|Inflow) Area=|Peak Elev=|Avg\. (?:Flow )?Depth=|Peak Depth=|Flow Length=|Tc="
)


def name_in(passage: Passage) -> str:
    return _AFTER_NAME.split(passage.lines[:120].lstrip(), maxsplit=1)[0].strip()


def read_summary(node: Node, summary: Passage) -> list[str]:
    """Fill in a node, and return what could not be read."""
    faults = read_results(node, summary)
    if not node.flows and not summary.find(r"Not Described|Node has no inflow"):
        faults.append("Its flows were not found.")
    elif node.flows and node.peak_cfs is None and not faults:
        faults.append("Its outflow was not found.")
    if isinstance(node, Area):
        faults += read_subcatchment(node, summary)
    elif isinstance(node, Pond):
        faults += read_pond(node, summary)
    elif isinstance(node, Reach):
        _read_reach(node, summary)
    elif not summary.find(r"Primary outflow=Inflow ?(?:,|Time|$)"):
        node.lacks.append("a link that changes its inflow, or brings in flow from elsewhere")
    node.lacks = list(dict.fromkeys(node.lacks))
    return faults


def _read_reach(reach: Reach, summary: Passage) -> None:
    noted_figure(reach, "length_ft", summary, rf"\bLength={FIGURE}'")
    noted_figure(reach, "slope", summary, rf"(?<!Side )Slope={FIGURE}")
    noted_figure(reach, "n", summary, rf"\bn={FIGURE}")
    noted_figure(reach, "invert_ft", summary, rf"Inlet Invert={FIGURE}'")
    noted_figure(reach, "outlet_invert_ft", summary, rf"Outlet Invert={FIGURE}'")
    if channel := summary.find(rf"{FIGURE}' x {FIGURE}' deep channel"):
        reach.section, reach.bottom_ft, reach.depth_ft = channel[0], number(channel[1]), number(channel[2])
        if sides := summary.find(rf"Z-value={FIGURE}(?: {FIGURE})?"):
            reach.side_slope = (number(sides[1]) + number(sides[2] or sides[1])) / 2
    elif pipe := summary.find(rf'{FIGURE}" (?:Round|Diameter) Pipe(?! w/)'):
        reach.section, reach.diameter_in = pipe[0], number(pipe[1])
    elif summary.find(r"\bLength=|Bank-Full|Max\. Velocity"):
        reach.section = "another section"
        reach.lacks.append("a reach that is neither a round pipe nor a trapezoid")
    if summary.find(r"Muskingum|Base Flow|A factor of"):
        reach.lacks.append("Muskingum routing, base flow or several barrels in a reach")


def read_entry(node: Node, entry: Passage) -> None:
    """Fill in what the list of nodes says of one."""
    node.has_summary = False
    rows = [row for row, _ in entry.rows(LISTED_FLOW)]
    if len({row[1] for row in rows}) < len(rows) or entry.text.count("Runoff Area=") > 1:
        return  # The figures of two nodes have run together.
    for row in rows:
        page = entry.page(row.start())
        node.flows[row[1].lower()] = Flow(peak_cfs=number(row[2]), volume_acft=acre_feet(row[3], row[4]), page=page)
    take_claim(node)
    if isinstance(node, Area):
        if area := entry.find(rf"Runoff Area={FIGURE} (ac|sf)"):
            node.acres = acres(area[1], area[2])
        noted_figure(node, "depth_inches", entry, rf'Runoff Depth[=>]{FIGURE}"')
        noted_figure(node, "tc_minutes", entry, rf"Tc={FIGURE} min")
        noted_figure(node, "cn", entry, r"CN=(\d{2,3})(?![\w/])")
        if entry.find("CN=WQ"):
            node.weighting = "runoff"
    elif isinstance(node, Pond):
        noted_figure(node, "peak_elevation_ft", entry, rf"Peak Elev={FIGURE}'")
        if stored := entry.find(rf"Storage={FIGURE} (cf|af)"):
            node.peak_storage_cuft = cubic_feet(stored[1], stored[2])

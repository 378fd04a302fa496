"""What every summary begins with: the flows that the report claims, and the method that gave them."""

import re

from engineering.reports.nodes import Flow, Node
from engineering.reports.text import FIGURE, Passage, acre_feet, acres, number

LABEL = r"(Runoff|Inflow|Outflow|Primary|Secondary|Tertiary|Discarded)="
_FLOW = rf"{LABEL}{FIGURE} ?cfs ?@ ?{FIGURE} ?hrs,? Volume[=>]{FIGURE} ?(af|cf)"
_ROUTED_TO = r"Routed to (?:Pond|Reach|Link) ([^\s:]{1,20}) ?:"
SPLIT = "outlets that drain to different places"
LEAVING = ("primary", "secondary", "tertiary")


def note(node: Node, figure: str, page: int) -> None:
    """Remember a figure's page, if its summary has run on to another."""
    if page != node.page:
        node.pages[figure] = page


def noted_figure(node: Node, figure: str, passage: Passage, pattern: str) -> None:
    if found := passage.find(pattern):
        setattr(node, figure, number(found[1]))
        note(node, figure, passage.page(found.start()))


def read_results(node: Node, summary: Passage) -> list[str]:
    """Fill in a node's flows, and return what could not be read."""
    for row, rest in summary.rows(_FLOW):
        page = summary.page(row.start())
        flow = Flow(peak_cfs=number(row[2]), peak_hour=number(row[3]), volume_acft=acre_feet(row[4], row[5]), page=page)
        if target := rest.find(_ROUTED_TO):
            flow.to = target[1]
        node.flows[row[1].lower()] = flow
    faults = []
    for label in dict.fromkeys(re.findall(rf"{LABEL}\S{{1,12}} ?cfs ?@", summary.text)):
        if label.lower() not in node.flows:
            faults.append(f"Its line of results for {label} could not be read.")
    if area := summary.find(rf"Inflow Area={FIGURE} ?(ac|sf)"):
        node.acres = acres(area[1], area[2])
        note(node, "acres", summary.page(area.start()))
    noted_figure(node, "depth_inches", summary, rf'(?:Inflow|,) Depth ?[=>] ?{FIGURE}"')
    if method := summary.find(r"(?:Runoff|Routing) by (.{1,40}?) method"):
        node.method = method[1]
    if not faults:
        take_claim(node)
    return faults


def take_claim(node: Node) -> None:
    """Say which of a node's flows is the one that goes on downstream."""
    flows = node.flows
    leaving = [flows[label] for label in LEAVING if label in flows]
    claim = flows.get("runoff") or flows.get("outflow")
    if leaving and ("discarded" in flows or not claim):
        # No line gives their sum, but all of a pond's outlets peak together, when its water does.
        peak = round(sum(flow.peak_cfs for flow in leaving), 2)
        claim = Flow(peak_cfs=peak, volume_acft=sum(flow.volume_acft for flow in leaving), page=leaving[0].page)
    elif "discarded" in flows:
        claim = Flow(peak_cfs=0, volume_acft=0, page=flows["discarded"].page)
    if claim:
        node.peak_cfs, node.volume_acft = claim.peak_cfs, claim.volume_acft
        note(node, "peak_cfs", claim.page)
        note(node, "volume_acft", claim.page)
    targets = list(dict.fromkeys(flow.to for flow in [*leaving, *flows.values()] if flow.to))
    if targets:
        node.to, node.to_is = targets[0], "stated"
        if len({flow.to for flow in leaving}) > 1:
            node.lacks.append(SPLIT)

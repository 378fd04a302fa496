"""A report prints most figures more than once. Where the copies differ, one was misread."""

import math

from engineering.reports.nodes import Area, Node, Pond
from engineering.reports.reading import Reading, Run, Unread
from engineering.reports.results import note

_DESIGN = {"acres": "area", "cn": "curve number", "tc_minutes": "time of concentration", "start_ft": "starting level"}
_RESULTS = {"peak_cfs": "peak", "peak_elevation_ft": "peak elevation", "peak_storage_cuft": "peak storage"}


def _differences(earlier: Node, later: Node, figures: dict[str, str]) -> list[str]:
    found = []
    for figure, words in figures.items():
        first, second = getattr(earlier, figure, None), getattr(later, figure, None)
        if first is None or second is None:
            continue
        # An area or a volume may be in acres in one place, and in feet in the other.
        rounding = {"acres": 0.0006, "peak_storage_cuft": 22}.get(figure, 0)
        if not math.isclose(first, second, abs_tol=rounding):
            found.append(f"Its {words} is {second:,g} here, but {first:,g} on page {earlier.page_of(figure)}.")
    return found


def within_storm(earlier: Node, later: Node) -> list[str]:
    if type(earlier) is not type(later):
        return [f"Another kind of node has the same number, on page {earlier.page}."]
    found = _differences(earlier, later, _DESIGN | _RESULTS)
    for label, flow in later.flows.items():
        first = earlier.flows.get(label, flow)
        if not found and (flow.peak_cfs != first.peak_cfs or abs(flow.volume_acft - first.volume_acft) > 0.0006):
            found.append(f"The flow on its {label.title()} line is not the same here as on page {first.page}.")
    return found


def fill_from_list(entry: Node, summary: Node) -> None:
    """A figure that could not be read in a summary may have been read in the list of nodes."""
    if type(entry) is not type(summary) or entry.has_summary or entry.peak_cfs != summary.peak_cfs:
        return
    for figure in _DESIGN | _RESULTS:
        listed = getattr(entry, figure, None)
        if listed is not None and getattr(summary, figure) is None:
            setattr(summary, figure, listed)
            note(summary, figure, entry.page_of(figure))


def _tables(node: Node) -> list[object]:
    if isinstance(node, Area):
        return [(cover.acres, cover.cn) for cover in node.covers]
    if isinstance(node, Pond):
        outlets = [outlet.model_dump(exclude={"page", "description"}) for outlet in node.outlets]
        return [*outlets, *[(stage.elevation_ft, stage.sqft) for part in node.storage for stage in part.stages]]
    return []


def between_storms(reading: Reading, file: str) -> list[Unread]:
    """The site is the same in every storm. Nothing else checks the size of an outlet."""
    faults = []
    design = reading.design(file)
    seen: dict[str, Run] = {}
    for run in reading.runs(file):
        if (other := seen.setdefault(run.name, run)) is not run:
            why = f"The {run.name} storm is not the same here as on page {other.page}."
            faults.append(Unread(page=run.page, why=why, file=file, storm=run.name))
        nodes = run.nodes
        for number, first in design.items():
            if number not in nodes:
                faults.append(run.fault(number, "Its results were not found.", run.page, spoils_node=False))
                continue
            node = nodes[number]
            found = _differences(first, node, _DESIGN)
            if not first.has_summary and node is first:
                found.append("It is in the list of nodes, but its summary was not found.")
            elif not node.has_summary and node.peak_cfs is None and first.peak_cfs is not None:
                found.append("Its peak could not be read from the list of nodes.")
            if node.has_summary and _tables(node) != _tables(first):
                found.append(f"Its areas, stages or outlets are not the same here as on page {first.page}.")
            faults += [run.fault(number, why, node.page) for why in found]
    return faults

"""From a reading to the site that we compute. Its nodes are named by their numbers in the report, such as 1S."""

from collections.abc import Mapping
from typing import Any

from engineering.network.fields import BadSite
from engineering.network.model import Site, read_site
from engineering.reports.nodes import Area, Condition, Node, Outlet, Pond, Reach, Storage
from engineering.reports.reading import Reading

Json = dict[str, Any]
_SIZE = {"invert_ft", "diameter_in", "opening_in"}
_OUTLET_FIGURES = {
    "culvert": {*_SIZE, "outlet_invert_ft", "length_ft", "n", "ke", "cc"},
    "orifice": {*_SIZE, "c"},
    "grate": {*_SIZE, "c", "frame_in"},
    "weir": {"invert_ft", "length_ft", "breadth_ft", "c", "end_contractions"},
    "notch": {"invert_ft", "angle_degrees", "c"},
    "exfiltration": {"invert_ft", "inches_per_hour"},
}
_REACH_FIGURES = {"length_ft", "slope", "n", "diameter_in", "bottom_ft", "depth_ft", "side_slope"}


def site_of(
    reading: Reading, file: str, condition: Condition | None = None, drains: Mapping[str, str | None] | None = None
) -> Site:
    """One project file's nodes, or those of one condition. `drains` has a person's corrections to each node's `to`.

    A node that we cannot compute, or whose figures are in doubt, says why in its `lacks`. It raises `BadSite` if there
    are too many nodes, or if a correction sends water to an area.
    """
    nodes = {number: node for number, node in reading.design(file).items() if condition in (None, node.condition)}
    targets = {number: node.to for number, node in nodes.items()} | dict(drains or {})
    doubts: dict[str, list[str]] = {}
    for fault in reading.unread:
        if fault.file == file and fault.spoils_node:
            doubts.setdefault(fault.node, []).append(f"figures that could not be read, on page {fault.page}")
    site: dict[str, list[Json]] = {}
    for number, node in nodes.items():
        lacks = node.lacks + doubts.get(number, [])[:1]
        if "inflow" in node.flows and number not in targets.values():
            lacks.append("an inflow whose source is not known")
        group, figures = _figures(node)
        if _soaks_through_volumes(figures):
            lacks.append("exfiltration from storage that is known only by its volumes")
        entry = _usable(group, {"name": number, "lacks": lacks}, figures)
        if targets[number] in nodes:
            entry["to"] = targets[number]
        site.setdefault(group, []).append(entry)
    return read_site(site)


def _soaks_through_volumes(figures: Json) -> bool:
    soaks = any(outlet["kind"] == "exfiltration" for outlet in figures.get("outlets", []))
    return soaks and any("volumes" in part for part in figures["storage"])


def _usable(group: str, entry: Json, figures: Json) -> Json:
    """The node with its figures. If they are outside what our methods take, it has only the reason."""
    try:
        read_site({group: [entry | figures]})
    except BadSite as refusal:
        return entry | {"lacks": entry["lacks"] or [f"figures that our methods do not take ({refusal.message[:400]})"]}
    return entry | figures


def _figures(node: Node) -> tuple[str, Json]:
    if isinstance(node, Area):
        covers = [cover.model_dump(exclude={"page"}) for cover in node.covers if cover.acres]
        return "areas", {"covers": covers, "weighting": node.weighting, "tc_minutes": node.tc_minutes}
    if isinstance(node, Pond) and (node.storage or node.outlets or node.peak_elevation_ft is not None):
        storage = [_storage(part) for part in node.storage if part.stages]
        outlets = [_outlet(outlet) for outlet in node.outlets if outlet.kind != "other"]
        return "ponds", {"start_ft": node.start_ft, "storage": storage, "outlets": outlets}
    if isinstance(node, Reach) and node.section:
        return "reaches", node.model_dump(include=_REACH_FIGURES, exclude_none=True)
    return "junctions", {}


def _storage(part: Storage) -> Json:
    """A part of the storage. Where its voids change with depth, only the volumes can describe it."""
    voids = {stage.voids for stage in part.stages[1:]}
    if len(voids) != 1 or any(stage.sqft is None for stage in part.stages):
        volumes = [(stage.elevation_ft, stage.total_cuft * part.count) for stage in part.stages]
        return {"volumes": volumes, "voids": part.voids}
    stages = [(stage.elevation_ft, stage.sqft * part.count) for stage in part.stages if stage.sqft is not None]
    return {"stages": stages, "voids": part.voids * voids.pop(), "method": "conic" if part.is_conic else "prismatic"}


def _outlet(outlet: Outlet) -> Json:
    figures = outlet.model_dump(include={"kind", "count", *_OUTLET_FIGURES[outlet.kind]}, exclude_none=True)
    figures |= {"name": f"#{outlet.number}", "discarded": outlet.routing == "discarded"}
    if outlet.through:
        figures["through"] = f"#{outlet.through}"
    if outlet.kind == "grate":
        figures["limited_to_weir_flow"] = outlet.is_limited_to_weir_flow
        if outlet.frame_in:  # Then the count is of the openings in one frame.
            figures["openings"] = figures.pop("count")
    if len(outlet.heads_ft) == len(outlet.coefficients) > 1:
        figures["coefficients"] = list(zip(outlet.heads_ft, outlet.coefficients, strict=True))
    if outlet.over == "wetted":
        figures["over"] = "wetted"
    return figures

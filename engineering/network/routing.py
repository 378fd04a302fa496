"""Puts a storm through a site, from its areas downstream."""

import numpy as np

from engineering.hydrographs import Hydrograph, Storm, combined, hydrograph
from engineering.network.model import Site
from engineering.network.nodes import Area, Node, Pond, Reach
from engineering.network.ratings import pond_rating, reach_rating
from engineering.network.results import Gap, Levels, NodeResult, SiteResult
from engineering.ponds import Overtops, Rating, stored_at

# Fine steps while the rain is heaviest, and ever longer ones while the ponds drain, for 30 days in all.
HOURS = np.concatenate(
    [
        np.arange(0, 1000, 5) / 100,
        np.arange(1000, 1400, 1) / 100,
        np.arange(1400, 1600, 2) / 100,
        np.arange(1600, 2600, 5) / 100,
        np.geomspace(26, 720, 300),
    ]
)


def route_site(site: Site, storm: Storm) -> SiteResult:
    """Every node's flows. What cannot be computed is marked, with all that lies downstream of it, and never raised."""
    nodes = {node.name: node for node in site.nodes}
    # By name throughout, so that the order of entry cannot change even the rounding.
    sources: dict[str, list[str]] = {name: [] for name in sorted(nodes)}
    for name in sources:
        for destination in nodes[name].drains_to:
            sources[destination].append(name)
    upstream = {name: _upstream(name, sources) for name in sources}

    results: dict[str, NodeResult] = {}
    # A node has more above it than any that drains to it, unless both are in one loop.
    for name in sorted(sources, key=lambda name: len(upstream[name] | {name})):
        catchment = [nodes[other] for other in sorted(upstream[name] | {name})]
        result = _unrouted(nodes[name], sources[name], catchment)
        if name in upstream[name]:
            result.gaps.append(_loop(name, upstream))
        for source in sources[name]:
            if source in results:
                result.gaps.extend(gap for gap in results[source].gaps if gap not in result.gaps)
        if not result.gaps and not isinstance(result.node, Area):
            result.inflow = combined([results[source].sent[name] for source in sources[name]])
        if result.node.lacks:
            why = f"{_called(result.node)} uses something that we lack: {'; '.join(result.node.lacks)}."
            result.gaps.append(Gap(name, "lacks", why))
        _route(result, storm)
        results[name] = result

    if any(result.gaps for result in results.values()):
        return SiteResult(storm, results, None)
    leaving = [result.sent[None] for result in results.values() if None in result.sent]
    return SiteResult(storm, results, combined(leaving))


def _called(node: Node) -> str:
    return f"{node.kind.capitalize()} “{node.name}”"


def _upstream(name: str, sources: dict[str, list[str]]) -> set[str]:
    """Every node whose water reaches this one. A node in a loop is among its own."""
    found: set[str] = set()
    waiting = list(sources[name])
    while waiting:
        source = waiting.pop()
        if source not in found:
            found.add(source)
            waiting.extend(sources[source])
    return found


def _loop(name: str, upstream: dict[str, set[str]]) -> Gap:
    members = [f"“{other}”" for other in sorted(upstream[name]) if name in upstream[other]]
    return Gap(name, "loop", f"The water runs in a loop through {', '.join(members)}.")


def _unrouted(node: Node, sources: list[str], catchment: list[Node]) -> NodeResult:
    areas = [other for other in catchment if isinstance(other, Area)]
    return NodeResult(
        node,
        sources,
        acres=sum(area.acres for area in areas),
        shortest_tc_minutes=min((area.tc_minutes for area in areas if area.tc_minutes), default=None),
        is_routed=any(isinstance(other, Pond | Reach) for other in catchment),
    )


def _route(result: NodeResult, storm: Storm) -> None:
    node = result.node
    if node.lacks:
        return
    if isinstance(node, Pond):
        _through_pond(node, result)
        return
    if isinstance(node, Area):
        result.outflow = hydrograph(node.patches, (node.tc_minutes or 0) / 60, storm, node.weighting)
    elif isinstance(node, Reach):
        rating = reach_rating(node)
        if levels := _fill(result, rating, start_ft=None):
            result.outflow = Hydrograph(HOURS, np.interp(levels.stage_ft, rating.stage_ft, rating.discharge_cfs))
    else:
        result.outflow = result.inflow
    if result.outflow:
        result.sent[node.to] = result.outflow


def _through_pond(pond: Pond, result: NodeResult) -> None:
    rating = pond_rating(pond)
    levels = _fill(result, rating, pond.start_ft if pond.storage else None)
    if not levels:
        return
    for outlet in pond.outlets:
        cfs = np.interp(levels.stage_ft, rating.stage_ft, rating.outlet_cfs[outlet.name])
        result.outlets[outlet.name] = Hydrograph(HOURS, cfs)

    discarded = np.zeros_like(HOURS)
    sent = {pond.to: np.zeros_like(HOURS)}
    for outlet in sorted(pond.outlets, key=lambda outlet: outlet.name):
        if outlet.through:
            continue
        cfs = result.outlets[outlet.name].cfs
        if outlet.discarded:
            discarded += cfs
        else:
            destination = outlet.to or pond.to
            sent[destination] = sent.get(destination, 0) + cfs
    result.sent = {destination: Hydrograph(HOURS, cfs) for destination, cfs in sent.items()}
    result.outflow = Hydrograph(HOURS, np.sum(list(sent.values()), axis=0))
    result.discarded = Hydrograph(HOURS, discarded)


def _fill(result: NodeResult, rating: Rating, start_ft: float | None) -> Levels | None:
    """Record the rating and the water's levels. There are none if the inflow is not known, or if it overtops."""
    result.rating = rating
    if not result.inflow:
        return None
    start_cuft = 0.0
    if start_ft is not None:
        start_cuft = float(np.interp(start_ft, rating.stage_ft, rating.storage_cuft))
    try:
        stored = stored_at(HOURS, result.inflow, rating, start_cuft)
    except Overtops as overtops:
        result.overtops_at_hour = overtops.hour
        why = f"{_called(result.node)} overtops: the water passes {overtops.stage_ft:g} ft at hour {overtops.hour:.2f}."
        if isinstance(result.node, Reach):
            why = f"{_called(result.node)} overtops: it can carry only {rating.discharge_cfs[-1]:.2f} cfs."
        result.gaps.append(Gap(result.node.name, "overtops", why))
        return None
    result.levels = Levels(HOURS, np.interp(stored, rating.storage_cuft, rating.stage_ft), stored)
    return result.levels

"""Puts a storm through a site, from its areas downstream."""

from engineering.accuracy import known_error
from engineering.hydrographs import Storm, combined, hydrograph
from engineering.network.model import Site
from engineering.network.nodes import Area, Node, Pond, Reach
from engineering.network.pools import through_pond, through_reach
from engineering.network.results import Gap, NodeResult, SiteResult
from engineering.ponds import Overtops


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
        result = _unrouted(nodes[name], sources[name], catchment, storm)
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


def _unrouted(node: Node, sources: list[str], catchment: list[Node], storm: Storm) -> NodeResult:
    areas = [other for other in catchment if isinstance(other, Area)]
    shortest_minutes = min((area.tc_minutes for area in areas if area.tc_minutes), default=60)
    is_routed = any(isinstance(other, Pond | Reach) for other in catchment)
    error = known_error(shortest_minutes / 60, routed=is_routed, fitted=storm.is_fitted)
    return NodeResult(node, sources, sum(area.acres for area in areas), error)


def _route(result: NodeResult, storm: Storm) -> None:
    node = result.node
    if node.lacks:
        return
    try:
        if isinstance(node, Area):
            result.outflow = hydrograph(node.patches, (node.tc_minutes or 0) / 60, storm, node.weighting)
        elif isinstance(node, Pond):
            through_pond(node, result)
        elif isinstance(node, Reach):
            through_reach(node, result)
        else:
            result.outflow = result.inflow
    except Overtops as overtops:
        result.overtops_at_hour = overtops.hour
        why = f"{_called(node)} overtops: the water passes {overtops.stage_ft:g} ft at hour {overtops.hour:.2f}."
        result.gaps.append(Gap(node.name, "overtops", why))
    if result.outflow and not result.sent:
        result.sent[node.to] = result.outflow

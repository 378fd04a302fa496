"""Which node drains to which. Most versions show it only by the diagram's arrows, so it is inferred from the sums.

A node's inflow is the sum of what feeds it: in area, and in volume in every storm. A link is made only where exactly
one set of nodes gives those sums.
"""

from dataclasses import dataclass

from engineering.reports.nodes import Area, Node
from engineering.reports.reading import Reading, Run, Unread
from engineering.reports.results import SPLIT

# A search for a sum can take very long. These bound it for one node, and for one file.
MOST_TRIES = 20_000
MOST_TRIES_IN_FILE = 200_000
ROUNDING = 0.00051  # Of acres and acre-feet.


@dataclass(frozen=True)
class Water:
    """What enters or leaves a node: the area, then the volume in each storm; and the peak in each storm."""

    sums: tuple[float, ...]
    peaks: tuple[float, ...]


def _water(number: str, acres: float | None, storms: list[dict[str, Node]], label: str = "") -> Water | None:
    """A node's flow with this label, or else all that goes on from it. None if a figure is missing."""
    sums, peaks = [acres], []
    for nodes in storms:
        node = nodes[number]
        if flow := node.flows.get(label):
            sums.append(flow.volume_acft)
            peaks.append(flow.peak_cfs)
        elif label == "inflow" or node.peak_cfs is None:
            return None
        else:
            sums.append(node.volume_acft)
            peaks.append(node.peak_cfs)
    if None in sums:
        return None
    return Water(tuple(total or 0 for total in sums), tuple(peaks))


def _agrees(inflow: Water, feeders: list[Water]) -> bool:
    for place, total in enumerate(inflow.sums):
        if abs(total - sum(feeder.sums[place] for feeder in feeders)) > ROUNDING * (len(feeders) + 1):
            return False
    for place, peak in enumerate(inflow.peaks):
        peaks = [feeder.peaks[place] for feeder in feeders]
        if not max(peaks, default=0) - 0.011 <= peak <= sum(peaks) + 0.0051 * (len(peaks) + 1):
            return False
    return True


def _feeders(inflow: Water, free: dict[str, Water], most_tries: int) -> tuple[list[str] | None, int]:
    """The one set of free nodes that gives this inflow, if there is just one, and the tries that it took to know."""
    numbers = sorted(free, key=lambda number: -free[number].sums[0])
    acres_left = [0.0]
    for number in reversed(numbers):
        acres_left.insert(0, acres_left[0] + free[number].sums[0])
    found: list[list[str]] = []
    stack: list[tuple[int, list[str], tuple[float, ...]]] = [(0, [], inflow.sums)]
    tries = len(numbers)
    while stack and len(found) < 2 and tries < most_tries:
        tries += 1
        place, chosen, wanted = stack.pop()
        slack = ROUNDING * (len(chosen) + 1)
        if min(wanted) < -slack or wanted[0] > acres_left[place] + slack + ROUNDING * (len(numbers) - place):
            continue
        if chosen and wanted[0] <= slack and _agrees(inflow, [free[number] for number in chosen]):
            found.append(chosen)
        elif place < len(numbers):
            less = tuple(a - b for a, b in zip(wanted, free[numbers[place]].sums, strict=True))
            stack += [(place + 1, chosen, wanted), (place + 1, [*chosen, numbers[place]], less)]
    if stack or len(found) != 1:
        return None, tries
    return found[0], tries


def _infer(inflows: dict[str, Water], outflows: dict[str, Water]) -> dict[str, str]:
    """Work downstream from the areas. Of two nodes with the same inflow, one that passes it on must come first."""
    targets: dict[str, str] = {}
    free = {number: water for number, water in outflows.items() if number not in inflows}
    waiting = sorted(inflows, key=lambda n: (round(inflows[n].sums[0], 3), inflows[n] != outflows.get(n)))
    tries_left = MOST_TRIES_IN_FILE
    while waiting and tries_left > 0:
        for number in waiting:
            if tries_left <= 0:
                return targets
            feeders, tries = _feeders(inflows[number], free, min(MOST_TRIES, tries_left))
            tries_left -= tries + 1
            if feeders:
                break
        else:
            break
        waiting.remove(number)
        for feeder in feeders:
            targets[feeder] = number
            del free[feeder]
        if number in outflows:
            free[number] = outflows[number]
    return targets


def connect(reading: Reading, file: str) -> list[Unread]:
    """Set where each node of a file drains, and return the inflows that nothing accounts for."""
    design, runs = reading.design(file), reading.runs(file)
    storms = [run.nodes for run in runs if len(run.nodes) == len(design)]
    inflows, outflows, primaries = {}, {}, {}
    for number, node in design.items():
        if water := _water(number, node.acres, storms):
            outflows[number] = water
            primaries[number] = _water(number, node.acres, storms, "primary") or water
        if not isinstance(node, Area) and (water := _water(number, node.acres, storms, "inflow")):
            inflows[number] = water
    stated = {number: node.to for number, node in design.items() if node.to}
    targets = stated or _infer(inflows, outflows)
    if not stated and primaries != outflows:
        # A spillway's water may not go where the pipe's does.
        by_primaries = _infer(inflows, primaries)
        if len(by_primaries) > len(targets):
            targets = by_primaries
            for number in targets:
                if primaries[number] != outflows[number]:
                    design[number].lacks.append(SPLIT)

    faults = []
    is_split = any(SPLIT in node.lacks for node in design.values())
    for number, node in design.items():
        feeders = [feeder for feeder, target in targets.items() if target == number]
        can_add = number in inflows and set(feeders) <= outflows.keys() and not is_split
        if node.to and node.to not in design:
            why = f"It drains to {node.to}, which is not in the report."
        elif "inflow" in node.flows and not feeders:
            why = "What drains to it could not be told from the areas and volumes."
        elif can_add and not _agrees(inflows[number], [outflows[feeder] for feeder in feeders]):
            why = f"Its inflow is not the sum of what drains to it: {', '.join(feeders)}."
        else:
            continue
        faults.append(Unread(page=node.page, why=f"Node {number}: {why}", file=file, node=number))
    _record(runs, targets, is_stated=bool(stated), is_whole=not faults)
    return faults


def _record(runs: list[Run], targets: dict[str, str], *, is_stated: bool, is_whole: bool) -> None:
    for run in runs:
        for number, node in run.nodes.items():
            node.to = targets.get(number)
            if is_stated:
                node.to_is = "stated"
            elif node.to or is_whole:
                node.to_is = "inferred"

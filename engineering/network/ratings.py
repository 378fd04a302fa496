"""What a pond or a reach holds and lets out at each stage."""

import math
from dataclasses import dataclass

import numpy as np

from engineering.network import sections
from engineering.network.nodes import Pond, Reach
from engineering.network.outlets import Exfiltration, Rated
from engineering.ponds import SLICES, Rating
from engineering.reference import Floats

CATCH_BASIN_FT = 30  # How far above its highest outlet a pond with no storage is rated.
# Routing needs storage that rises at every row, even in a catch basin or in a gap between two parts.
_LEAST_SQFT = 0.001
# Further rows at these heights over each invert, where the discharge bends most.
_NEAR_INVERT_FT = np.array([0, 0.002, 0.01, 0.02, 0.04, 0.07, 0.1, 0.15, 0.2, 0.3, 0.4, 0.6, 0.8, 1, 1.25, 1.5])


@dataclass(frozen=True, eq=False)
class PondRating(Rating):
    """`outlet_cfs` is what each outlet carries. `outflow_cfs` is `discharge_cfs` less what is discarded."""

    outlet_cfs: dict[str, Floats]
    outflow_cfs: Floats


def pond_rating(pond: Pond) -> PondRating:
    stages = _stages(pond)
    storage = _LEAST_SQFT * (stages - stages[0])
    for part in pond.storage:
        storage += part.held_cuft(stages)

    carried = _carried(pond, stages)
    discharge = np.zeros_like(stages)
    outflow = np.zeros_like(stages)
    for outlet in sorted(pond.outlets, key=lambda outlet: outlet.name):
        if outlet.through:
            continue
        discharge += carried[outlet.name]
        if not outlet.discarded:
            outflow += carried[outlet.name]
    return PondRating(stages, storage, discharge, carried, outflow)


def _stages(pond: Pond) -> Floats:
    """Even steps from the bottom to the top, and every stage at which something changes."""
    inverts: list[float] = []
    for outlet in pond.outlets:
        if isinstance(outlet, Rated):
            inverts.extend(elevation for elevation, _ in outlet.rows)
        elif outlet.invert_ft is not None:
            inverts.append(outlet.invert_ft)
    rows: list[float] = []
    for part in pond.storage:
        rows.extend(part.elevations)
        inverts.append(part.elevations[0])
    if not rows:
        rows = [min(inverts), max(inverts) + CATCH_BASIN_FT]
    bottom, top = min(rows), max(rows)
    near_inverts = np.add.outer(inverts, _NEAR_INVERT_FT).ravel()
    stages = np.concatenate([np.linspace(bottom, top, SLICES), rows, near_inverts])
    return np.unique(stages.clip(bottom, top).round(5))


def _carried(pond: Pond, stages: Floats) -> dict[str, Floats]:
    """An outlet that others feed passes the less of its own capacity and their sum. They share any shortfall."""
    farthest_first = sorted(pond.outlets, key=lambda outlet: (-len(pond.path_of(outlet)), outlet.name))
    carried: dict[str, Floats] = {}
    offered: dict[str, Floats] = {}
    for outlet in farthest_first:
        if isinstance(outlet, Exfiltration):
            capacity = outlet.capacity(stages, pond.storage)
        else:
            capacity = outlet.capacity(stages)
        flows = np.maximum.accumulate(outlet.count * capacity)
        flows[0] = 0  # An empty pond lets nothing out, even by an outlet below its floor.
        carried[outlet.name] = np.minimum(flows, offered.get(outlet.name, flows))
        if outlet.through:
            offered[outlet.through] = offered.get(outlet.through, 0) + carried[outlet.name]

    for outlet in reversed(farthest_first):
        if outlet.through:
            total = offered[outlet.through]
            share = np.divide(carried[outlet.name], total, out=np.zeros_like(total), where=total > 0)
            carried[outlet.name] = share * carried[outlet.through]
    return carried


def reach_rating(reach: Reach) -> Rating:
    """By Manning's equation, with the water at one depth all along. Its stages are depths."""
    if not (reach.length_ft and reach.slope and reach.n):
        raise ValueError(f"{reach.name} uses something that we lack, and has no rating.")
    if reach.depth_ft:
        depths, areas, perimeters = sections.trapezoid(reach.bottom_ft, reach.depth_ft, reach.side_slope)
    else:
        depths, areas, perimeters = sections.circle((reach.diameter_in or 0) / 12)
    radii = np.divide(areas, perimeters, out=np.zeros_like(areas), where=perimeters > 0)
    flows = 1.49 / reach.n * areas * radii ** (2 / 3) * math.sqrt(reach.slope)
    # A pipe carries the most a little before it is full. Past that it is under pressure.
    rows = int(flows.argmax()) + 1
    return Rating(depths[:rows], reach.length_ft * areas[:rows], flows[:rows])

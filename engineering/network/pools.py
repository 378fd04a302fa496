"""Routes one pond or reach as a level pool, and fills in its result. Each raises Overtops."""

import numpy as np

from engineering.hydrographs import Hydrograph
from engineering.network.nodes import Pond, Reach
from engineering.network.ratings import pond_rating, reach_rating
from engineering.network.results import Levels, NodeResult
from engineering.ponds import Rating, stored_at
from engineering.reference import Floats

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


def through_reach(reach: Reach, result: NodeResult) -> None:
    result.rating = rating = reach_rating(reach)
    if not result.inflow:
        return
    result.levels = _levels(result.inflow, rating, start_ft=None)
    hours, stages = _with_bends(result.levels, result.inflow, rating)
    result.outflow = Hydrograph(hours, np.interp(stages, rating.stage_ft, rating.discharge_cfs))


def through_pond(pond: Pond, result: NodeResult) -> None:
    result.rating = rating = pond_rating(pond)
    if not result.inflow:
        return
    result.levels = _levels(result.inflow, rating, pond.start_ft if pond.storage else None)
    hours, stages = _with_bends(result.levels, result.inflow, rating)
    for outlet in pond.outlets:
        cfs = np.interp(stages, rating.stage_ft, rating.outlet_cfs[outlet.name])
        result.outlets[outlet.name] = Hydrograph(hours, cfs)

    discarded = np.zeros_like(hours)
    sent = {pond.to: np.zeros_like(hours)}
    for outlet in sorted(pond.outlets, key=lambda outlet: outlet.name):
        if outlet.through:
            continue
        cfs = result.outlets[outlet.name].cfs
        if outlet.discarded:
            discarded += cfs
        else:
            destination = outlet.to or pond.to
            sent[destination] = sent.get(destination, 0) + cfs
    result.sent = {destination: Hydrograph(hours, cfs) for destination, cfs in sent.items()}
    result.outflow = Hydrograph(hours, np.sum(list(sent.values()), axis=0))
    result.discarded = Hydrograph(hours, discarded)


def _levels(inflow: Hydrograph, rating: Rating, start_ft: float | None) -> Levels:
    start_cuft = 0.0
    if start_ft is not None:
        start_cuft = float(np.interp(start_ft, rating.stage_ft, rating.storage_cuft))
    stored = stored_at(HOURS, inflow, rating, start_cuft)
    return Levels(HOURS, np.interp(stored, rating.storage_cuft, rating.stage_ft), stored)


def _with_bends(levels: Levels, inflow: Hydrograph, rating: Rating) -> tuple[Floats, Floats]:
    """The hours and stages at which to draw the outflow, so that it holds just the water that left.

    A small pond makes its whole change early in a step, and one that begins to spill makes it late. A straight line
    across the step would gain or lose water, so each step gets a point at which the change ends, or begins.
    """
    hours, stages = levels.hours, levels.stage_ft
    cfs = np.interp(stages, rating.stage_ft, rating.discharge_cfs)
    mean_cfs = np.diff(inflow.volume_by(hours) - levels.storage_cuft) / (3600 * np.diff(hours))
    change = np.diff(cfs)
    # From 0 if the flow stayed as it was until the step's end, to 1 if it changed at once.
    promptness = np.divide(mean_cfs - cfs[:-1], change, out=np.full_like(change, 0.5), where=abs(change) > 1e-12)
    is_early = promptness >= 0.5
    share_of_step = np.where(is_early, 2 - 2 * promptness, 1 - 2 * promptness).clip(1e-6, 1 - 1e-6)
    between = np.arange(1, len(hours))
    return (
        np.insert(hours, between, hours[:-1] + share_of_step * np.diff(hours)),
        np.insert(stages, between, np.where(is_early, stages[1:], stages[:-1])),
    )

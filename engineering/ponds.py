"""Level-pool routing (FHWA HDS-2): how a pond's storage and outlets turn its inflow into its outflow."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engineering.hydrographs import Hydrograph
from engineering.reference import Floats, OutOfRange, within

GRAVITY = 32.174  # Feet per second squared.
STEP_HOURS = 0.01
DRAINING_HOURS = 12  # How long the routing goes on after the inflow ends.
MOST_ROWS = 200
SLICES = 200  # How many evenly spaced stages a worked-out rating has.


class Overtops(Exception):
    """The water rose past the last row. What it would do there is not known, and is not guessed."""

    def __init__(self, hour: float, stage_ft: float) -> None:
        super().__init__(
            f"The water passes the table's last row, {stage_ft:g} ft, at hour {hour:.2f}. Add higher rows."
        )
        self.hour = hour
        self.stage_ft = stage_ft


def _rising(field: str, name: str, values: Floats, *, strictly: bool = True) -> None:
    """Refuse a column of a pond's table unless it rises from row to row."""
    if not np.isfinite(values).all() or np.abs(values).max() > 1e10:
        raise OutOfRange(field, f"A {name} is beyond any real pond's.")
    if strictly:
        wrong_rows = np.flatnonzero(np.diff(values) <= 0)
        must = "rise"
    else:
        wrong_rows = np.flatnonzero(np.diff(values) < 0)
        must = "not fall"
    if len(wrong_rows):
        row = wrong_rows[0]
        before, after = values[row], values[row + 1]
        raise OutOfRange(
            field, f"The {name} goes from {before:,.10g} to {after:,.10g}. It must {must} from row to row."
        )


@dataclass(frozen=True, eq=False)
class Rating:
    """A pond's storage and discharge at each stage. The water starts at the first row, where nothing flows out."""

    stage_ft: Floats
    storage_cuft: Floats
    discharge_cfs: Floats

    def __post_init__(self) -> None:
        if len(self.stage_ft) < 2:
            raise OutOfRange("rating", "A pond needs at least two rows.")
        _rising("depth_ft", "stage", self.stage_ft)
        _rising("storage_cuft", "storage", self.storage_cuft)
        _rising("discharge_cfs", "discharge", self.discharge_cfs, strictly=False)
        within("storage_cuft", "The first storage", self.storage_cuft[0], 0, 1e10, " cu ft")
        if self.discharge_cfs[0] != 0:
            raise OutOfRange(
                "discharge_cfs", "The first row must be where the pond stands before the storm, with no discharge."
            )


@dataclass(frozen=True)
class Orifice:
    diameter_in: float
    stage_ft: float
    coefficient: float = 0.6

    def __post_init__(self) -> None:
        within("size", "The diameter", self.diameter_in, 0.25, 144, " in")
        within("coefficient", "An orifice's coefficient", self.coefficient, 0.3, 1)

    def discharge(self, stages: Floats) -> Floats:
        """The orifice equation, Q = C A sqrt(2 g h), with the head h measured from the center of the opening.

        Until the water covers the opening it runs as a weir, scaled to meet the orifice's own flow at the crown.
        """
        diameter = self.diameter_in / 12
        depth = np.maximum(stages - self.stage_ft, 0)
        head = np.maximum(depth, diameter) - diameter / 2
        when_covered = self.coefficient * math.pi * diameter**2 / 4 * np.sqrt(2 * GRAVITY * head)
        flows: Floats = when_covered * np.minimum(depth / diameter, 1) ** 1.5
        return flows


@dataclass(frozen=True)
class Weir:
    length_ft: float
    stage_ft: float
    coefficient: float = 3.2

    def __post_init__(self) -> None:
        within("size", "The length", self.length_ft, 0.05, 1000, " ft")
        within("coefficient", "A weir's coefficient", self.coefficient, 2, 4.2)

    def discharge(self, stages: Floats) -> Floats:
        """The weir equation, Q = C L H^1.5, with the head H measured from the crest."""
        flows: Floats = self.coefficient * self.length_ft * np.maximum(stages - self.stage_ft, 0) ** 1.5
        return flows


def rating_of(stages: Floats, areas_sqft: Floats, outlets: Sequence[Orifice | Weir]) -> Rating:
    """Work out a pond's rating from its surface area at each stage, and its outlets.

    The area changes in a straight line between rows. Each outlet runs free, with no tailwater and no pipe behind it.
    """
    if len(stages) < 2:
        raise OutOfRange("rating", "A pond needs at least two rows.")
    _rising("depth_ft", "stage", stages)
    if areas_sqft[0] < 0 or (areas_sqft[1:] <= 0).any():
        raise OutOfRange("area_sqft", "Every area above the first row must be more than zero.")
    for outlet in outlets:
        within("stage_ft", "An outlet's stage", outlet.stage_ft, stages[0], stages[-1], " ft")

    even_stages = np.linspace(stages[0], stages[-1], SLICES)
    outlet_stages = [outlet.stage_ft for outlet in outlets]
    fine_stages = np.unique(np.concatenate([even_stages, stages, outlet_stages]).round(6))
    areas = np.interp(fine_stages, stages, areas_sqft)
    slice_volumes = np.diff(fine_stages) * (areas[1:] + areas[:-1]) / 2  # The average of each slice's end areas.
    storage = np.concatenate([[0], np.cumsum(slice_volumes)])
    discharge = np.zeros_like(fine_stages)
    for outlet in outlets:
        discharge += outlet.discharge(fine_stages)
    return Rating(fine_stages, storage, discharge - discharge[0])


@dataclass(frozen=True)
class Routed:
    """What a pond did in one storm. `left_cuft` had not yet drained when the routing ended."""

    outflow: Hydrograph
    peak_stage_ft: float
    left_cuft: float


def route(inflow: Hydrograph, rating: Rating) -> Routed:
    """Route a flow through a pond. Raises Overtops if the water rises past the rating's last row.

    Between two rows a pond is a linear reservoir, and that is solved exactly over each step. Storage indication
    gives the same in the limit, but swings, and can raise the peak, when a pond is small.
    """
    step_count = np.ceil((np.ptp(inflow.hours) + DRAINING_HOURS) / STEP_HOURS)
    hours = inflow.hours[0] + np.arange(step_count + 1) * STEP_HOURS
    stored = stored_at(hours, inflow, rating, float(rating.storage_cuft[0]))
    outflow = Hydrograph(hours, np.interp(stored, rating.storage_cuft, rating.discharge_cfs))
    peak_stage_ft = float(np.interp(stored.max(), rating.storage_cuft, rating.stage_ft))
    return Routed(outflow, peak_stage_ft, left_cuft=float(stored[-1] - stored[0]))


def stored_at(hours: Floats, inflow: Hydrograph, rating: Rating, start_cuft: float) -> Floats:
    """The cubic feet in a pond at each of these hours, taking the inflow as steady between them. Raises Overtops."""
    step_seconds = np.diff(hours) * 3600
    average_inflows = np.diff(inflow.volume_by(hours)).clip(0) / step_seconds
    pool = _Pool(rating, start_cuft)
    stored = [pool.stored]
    for inflow_cfs, seconds in zip(average_inflows.tolist(), step_seconds.tolist(), strict=True):
        pool.advance(inflow_cfs, seconds)
        if pool.has_overtopped:
            raise Overtops(float(hours[len(stored)]), float(rating.stage_ft[-1]))
        stored.append(pool.stored)
    return np.array(stored)


class _Pool:
    """The water in a pond during routing: `stored` cubic feet, which lies between `row` and the next row."""

    def __init__(self, rating: Rating, start_cuft: float) -> None:
        # Plain lists, because numpy is slow with one number at a time.
        self.storages: list[float] = rating.storage_cuft.tolist()
        self.discharges: list[float] = rating.discharge_cfs.tolist()
        # Above each row, the discharge that one more cubic foot of storage adds.
        self.rates: list[float] = (np.diff(rating.discharge_cfs) / np.diff(rating.storage_cuft)).tolist()
        self.stored = start_cuft
        self.row = int(np.searchsorted(rating.storage_cuft[1:-1], start_cuft, "right"))

    @property
    def has_overtopped(self) -> bool:
        return self.row == len(self.rates)

    def advance(self, inflow_cfs: float, seconds: float) -> None:
        """Take a steady inflow for this long, passing from one row to the next as often as needed."""
        while seconds > 0 and not self.has_overtopped:
            rate = self.rates[self.row]
            net_cfs = inflow_cfs - self.discharges[self.row] - rate * (self.stored - self.storages[self.row])
            if net_cfs == 0:
                return
            is_rising = net_cfs > 0
            edge_row = self.row
            if is_rising:
                edge_row += 1
            to_edge = self.storages[edge_row] - self.stored

            change = _change_in_storage(net_cfs, rate, seconds)
            if abs(change) <= abs(to_edge) or edge_row == 0:
                self.stored = max(self.stored + change, self.storages[0])
                return

            # The water reaches the edge of this row before the time is up.
            seconds -= _seconds_to_change(to_edge, net_cfs, rate)
            self.stored = self.storages[edge_row]
            if is_rising:
                self.row += 1
            else:
                self.row -= 1
            # Rounding can leave it at rest on the very edge of a row.
            if (inflow_cfs - self.discharges[edge_row]) * net_cfs <= 0:
                return


def _change_in_storage(net_cfs: float, rate: float, seconds: float) -> float:
    """In a linear reservoir the net inflow decays exponentially, so the change is net (1 - exp(-rate t)) / rate."""
    if not rate:
        return net_cfs * seconds
    return net_cfs * (-math.expm1(-rate * seconds) / rate)


def _seconds_to_change(change_cuft: float, net_cfs: float, rate: float) -> float:
    """The inverse of `_change_in_storage`."""
    at_steady_flow = change_cuft / net_cfs
    if not rate:
        return at_steady_flow
    return -math.log1p(-min(rate * at_steady_flow, 1 - 1e-16)) / rate

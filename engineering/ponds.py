"""Level-pool routing."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engineering.hydrographs import Hydrograph
from engineering.reference import Floats, OutOfRange, within

GRAVITY = 32.174
STEP_HOURS, DRAINING_HOURS = 0.01, 12
MOST_ROWS, SLICES = 200, 200


class Overtops(Exception):
    """The water rose past the last row. What it would do there is not known, and is not guessed."""

    def __init__(self, hour: float, stage_ft: float) -> None:
        super().__init__(
            f"The water passes the table's last row, {stage_ft:g} ft, at hour {hour:.2f}. Add higher rows."
        )


def _rising(field: str, name: str, values: Floats, *, strictly: bool = True) -> None:
    if not np.isfinite(values).all() or np.abs(values).max() > 1e10:
        raise OutOfRange(field, f"A {name} is beyond any real pond's.")
    wrong = np.flatnonzero(np.diff(values) <= 0 if strictly else np.diff(values) < 0)
    if len(wrong):
        before, after = values[wrong[0]], values[wrong[0] + 1]
        must = "rise" if strictly else "not fall"
        raise OutOfRange(
            field, f"The {name} goes from {before:,.10g} to {after:,.10g}. It must {must} from row to row."
        )


@dataclass(frozen=True, eq=False)
class Rating:
    """It starts at its first row, where nothing flows out."""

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
        """Until it is covered it runs as a weir, joined to the orifice's own flow at its crown."""
        size, depth = self.diameter_in / 12, np.maximum(stages - self.stage_ft, 0)
        covered = self.coefficient * math.pi * size**2 / 4 * np.sqrt(2 * GRAVITY * (np.maximum(depth, size) - size / 2))
        flows: Floats = covered * np.minimum(depth / size, 1) ** 1.5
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
        flows: Floats = self.coefficient * self.length_ft * np.maximum(stages - self.stage_ft, 0) ** 1.5
        return flows


def rating_of(stages: Floats, areas_sqft: Floats, outlets: Sequence[Orifice | Weir]) -> Rating:
    """The area is straight between rows. Each outlet runs free, with no tailwater and no pipe behind it."""
    if len(stages) < 2:
        raise OutOfRange("rating", "A pond needs at least two rows.")
    _rising("depth_ft", "stage", stages)
    if areas_sqft[0] < 0 or (areas_sqft[1:] <= 0).any():
        raise OutOfRange("area_sqft", "Every area above the first row must be more than zero.")
    for outlet in outlets:
        within("stage_ft", "An outlet's stage", outlet.stage_ft, stages[0], stages[-1], " ft")
    fine = np.concatenate([np.linspace(stages[0], stages[-1], SLICES), stages, [outlet.stage_ft for outlet in outlets]])
    fine = np.unique(fine.round(6))
    areas = np.interp(fine, stages, areas_sqft)
    storage = np.concatenate([[0], np.cumsum(np.diff(fine) * (areas[1:] + areas[:-1]) / 2)])
    discharge = sum((outlet.discharge(fine) for outlet in outlets), np.zeros_like(fine))
    return Rating(fine, storage, discharge - discharge[0])


@dataclass(frozen=True)
class Routed:
    outflow: Hydrograph
    peak_stage_ft: float
    left_cuft: float


def route(inflow: Hydrograph, rating: Rating) -> Routed:
    """Between two rows a pond is a linear reservoir, and that is solved exactly over each step.

    Storage indication gives the same in the limit, but swings, and can raise the peak, when a pond is small.
    """
    hours = inflow.hours[0] + np.arange(np.ceil((np.ptp(inflow.hours) + DRAINING_HOURS) / STEP_HOURS) + 1) * STEP_HOURS
    seconds = STEP_HOURS * 3600
    storages, flows = rating.storage_cuft.tolist(), rating.discharge_cfs.tolist()
    rates = (np.diff(rating.discharge_cfs) / np.diff(rating.storage_cuft)).tolist()
    stored, row, history = storages[0], 0, [storages[0]]
    for coming in (np.diff(inflow.volume_by(hours)).clip(0) / seconds).tolist():
        left = seconds
        while net := coming - flows[row] - rates[row] * (stored - storages[row]):
            rate, edge = rates[row], storages[row + (net > 0)]
            change = net * (-math.expm1(-rate * left) / rate if rate else left)
            if abs(change) <= abs(edge - stored) or (net < 0 and row == 0):
                stored = max(stored + change, storages[0])
                break
            plain = (edge - stored) / net
            left -= -math.log1p(-min(rate * plain, 1 - 1e-16)) / rate if rate else plain
            stored, row = edge, row + (1 if net > 0 else -1)
            if row == len(rates):
                raise Overtops(float(hours[len(history)]), float(rating.stage_ft[-1]))
            # Rounding can leave it at rest on the very edge of a row.
            if left <= 0 or (coming - flows[row + (net < 0)]) * net <= 0:
                break
        history.append(stored)
    outflow = Hydrograph(hours, np.interp(history, rating.storage_cuft, rating.discharge_cfs))
    return Routed(outflow, float(np.interp(max(history), rating.storage_cuft, rating.stage_ft)), stored - storages[0])

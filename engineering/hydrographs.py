"""From a 24-hour storm to flow against time, by convolving its runoff with the NRCS unit hydrograph."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

import numpy as np

from engineering.curve_numbers import Patch, runoff, weighted, whole
from engineering.reference import Floats, column, within

Distribution = Literal["mse3", "mse4", "type_ii"]
Weighting = Literal["cn", "runoff"]
DISTRIBUTIONS: dict[Distribution, str] = {"mse3": "MSE3", "mse4": "MSE4", "type_ii": "Type II"}
CUFT_PER_ACRE_INCH = 3630
STEP_OF_TC, PEAK_OF_TC = 0.133, 2 / 3


@dataclass(frozen=True)
class Storm:
    inches: float
    distribution: Distribution

    def __post_init__(self) -> None:
        within("rain_inches", "The rain", self.inches, 0, 30, " in")


@dataclass(frozen=True, eq=False)
class Hydrograph:
    """Straight between its points, and nothing outside them."""

    hours: Floats
    cfs: Floats

    @property
    def peak_cfs(self) -> float:
        return float(self.cfs.max())

    @property
    def peak_hour(self) -> float:
        return float(self.hours[self.cfs.argmax()])

    @property
    def volume_cuft(self) -> float:
        return float(self.volume_by(self.hours[-1:])[0])

    def at(self, hours: Floats) -> Floats:
        flows: Floats = np.interp(hours, self.hours, self.cfs, left=0, right=0)
        return flows

    def volume_by(self, hours: Floats) -> Floats:
        passed = np.concatenate([[0], np.cumsum(np.diff(self.hours) * (self.cfs[1:] + self.cfs[:-1]) / 2)])
        hours = np.clip(hours, self.hours[0], self.hours[-1])
        last = np.searchsorted(self.hours, hours, "right") - 1
        volumes: Floats = 3600 * (passed[last] + (hours - self.hours[last]) * (self.cfs[last] + self.at(hours)) / 2)
        return volumes


def combined(hydrographs: Sequence[Hydrograph]) -> Hydrograph:
    """On every point that any of them has, so that no peak is clipped."""
    hours = np.unique(np.concatenate([[0.0, 24.0], *(one.hours for one in hydrographs)]))
    return Hydrograph(hours, sum((one.at(hours) for one in hydrographs), np.zeros_like(hours)))


@cache
def _slopes(distribution: Distribution) -> Floats:
    """Fritsch and Butland's, for even steps. The curve through them never falls."""
    rises = np.diff(column("rainfall", distribution))
    before, after = rises[:-1], rises[1:]
    inner = np.divide(2 * before * after, before + after, out=np.zeros_like(before), where=before * after > 0)
    return np.concatenate([rises[:1], inner, rises[-1:]])


def fallen_by(hours: Floats, storm: Storm) -> Floats:
    """A monotone cubic through the table. Straight lines would flatten the burst that makes the peak."""
    shares, slopes = column("rainfall", storm.distribution), _slopes(storm.distribution)
    place = np.clip(hours, 0, 24) * (len(shares) - 1) / 24
    row = np.minimum(place.astype(int), len(shares) - 2)
    t, rise = place - row, shares[row + 1] - shares[row]
    bend = t * (1 - t) * ((1 - t) * (slopes[row] - rise) - t * (slopes[row + 1] - rise))
    inches: Floats = storm.inches * (shares[row] + t * rise + bend)
    return inches


def hydrograph(patches: Sequence[Patch], tc_hours: float, storm: Storm, weighting: Weighting = "cn") -> Hydrograph:
    """With `cn`, one whole curve number stands for the area, as in TR-55. With `runoff`, each patch has its own."""
    within("tc_minutes", "The time of concentration", round(tc_hours * 60, 8), 1, 600, " minutes")
    if weighting == "cn":
        patches = [Patch(sum(patch.acres for patch in patches), whole(weighted(patches)))]
    step = STEP_OF_TC * tc_hours
    rain = fallen_by(np.arange(np.ceil(24 / step) + 1) * step, storm)
    ran_off = sum((patch.acres * runoff(rain, patch.cn) for patch in patches), np.zeros_like(rain))

    times, flows = column("unit_hydrograph", "time"), column("unit_hydrograph", "flow")
    spacing = STEP_OF_TC / PEAK_OF_TC
    unit = np.interp(np.arange(np.ceil(times[-1] / spacing) + 1) * spacing, times, flows)
    # Scaled to hold exactly the runoff: the published table's own area is 0.2% short.
    cfs = np.convolve(np.diff(ran_off).clip(0), unit / unit.sum()) * CUFT_PER_ACRE_INCH / (3600 * step)
    return Hydrograph(np.arange(len(cfs), dtype=np.float64) * step, cfs)

"""From a 24-hour storm to flow against time, by convolving its runoff with the NRCS unit hydrograph."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

import numpy as np

from engineering.curve_numbers import Patch, runoff, weighted, whole
from engineering.reference import Floats, column, table, within

Distribution = Literal["mse3", "mse4", "type_ii"]
Weighting = Literal["cn", "runoff"]
DISTRIBUTIONS: dict[Distribution, str] = {"mse3": "MSE3", "mse4": "MSE4", "type_ii": "Type II"}
CUFT_PER_ACRE_INCH = 3630
# The unit hydrograph's time step and its time to peak, as shares of the time of concentration (NRCS Handbook 630).
STEP_OF_TC = 0.133
PEAK_OF_TC = 2 / 3


@dataclass(frozen=True)
class Storm:
    """Without `sharp_crest`, its shape comes from the NRCS table alone."""

    inches: float
    distribution: Distribution
    sharp_crest: bool = True

    def __post_init__(self) -> None:
        within("rain_inches", "The rain", self.inches, 0, 30, " in")

    @property
    def is_fitted(self) -> bool:
        """Whether more is known of its crest than the NRCS table shows."""
        return self.sharp_crest and any(row["distribution"] == self.distribution for row in table("rainfall_slopes"))


@dataclass(frozen=True, eq=False)
class Hydrograph:
    """Flow against time. The flow runs in a straight line between the points, and is zero outside them."""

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
        """The cubic feet that have passed by each of these hours, by the trapezoidal rule."""
        trapezoids = np.diff(self.hours) * (self.cfs[1:] + self.cfs[:-1]) / 2
        passed_by_point = np.concatenate([[0], np.cumsum(trapezoids)])
        hours = np.clip(hours, self.hours[0], self.hours[-1])
        last_point = np.searchsorted(self.hours, hours, "right") - 1
        passed_since = (hours - self.hours[last_point]) * (self.cfs[last_point] + self.at(hours)) / 2
        volumes: Floats = 3600 * (passed_by_point[last_point] + passed_since)
        return volumes


def combined(hydrographs: Sequence[Hydrograph]) -> Hydrograph:
    """The sum of several flows. It is taken at every point that any of them has, so that no peak is clipped."""
    hours_of_each = [flow.hours for flow in hydrographs]
    hours = np.unique(np.concatenate([[0.0, 24.0], *hours_of_each]))
    cfs = np.zeros_like(hours)
    for flow in hydrographs:
        cfs += flow.at(hours)
    return Hydrograph(hours, cfs)


@cache
def _slopes(distribution: Distribution, sharp_crest: bool) -> Floats:
    """The rainfall curve's slope at each row, by Fritsch and Butland's formula for even steps.

    Each is the harmonic mean of the rises on either side, so the curve through the rows never falls.
    That flattens a burst shorter than a row, so a slope that is known takes its place.
    """
    rises = np.diff(column("rainfall", distribution))
    before, after = rises[:-1], rises[1:]
    inner = np.divide(2 * before * after, before + after, out=np.zeros_like(before), where=before * after > 0)
    slopes = np.concatenate([rises[:1], inner, rises[-1:]])
    rows_an_hour = len(rises) / 24
    for known in table("rainfall_slopes"):
        if sharp_crest and known["distribution"] == distribution:
            slopes[round(float(known["hour"]) * rows_an_hour)] = float(known["slope"]) / rows_an_hour
    return slopes


def fallen_by(hours: Floats, storm: Storm) -> Floats:
    """The inches of rain that have fallen by each of these hours.

    It follows a monotone cubic through the NRCS table. Straight lines would flatten the burst that makes the peak.
    """
    shares = column("rainfall", storm.distribution)
    slopes = _slopes(storm.distribution, storm.sharp_crest)
    place = np.clip(hours, 0, 24) * (len(shares) - 1) / 24
    row = np.minimum(place.astype(int), len(shares) - 2)
    t = place - row  # From 0 at this row to 1 at the next.
    rise = shares[row + 1] - shares[row]
    # The cubic is the straight line between the two rows, plus this.
    bend = t * (1 - t) * ((1 - t) * (slopes[row] - rise) - t * (slopes[row + 1] - rise))
    inches: Floats = storm.inches * (shares[row] + t * rise + bend)
    return inches


def hydrograph(patches: Sequence[Patch], tc_hours: float, storm: Storm, weighting: Weighting = "cn") -> Hydrograph:
    """The flow that a storm sends from one drainage area.

    With `cn`, one whole curve number stands for the area, as in TR-55. With `runoff`, each patch has its own.
    """
    within("tc_minutes", "The time of concentration", round(tc_hours * 60, 8), 1, 600, " minutes")
    if weighting == "cn":
        acres = sum(patch.acres for patch in patches)
        patches = [Patch(acres, whole(weighted(patches)))]
    step = STEP_OF_TC * tc_hours
    rain = fallen_by(np.arange(np.ceil(24 / step) + 1) * step, storm)
    acre_inches_so_far = np.zeros_like(rain)
    for patch in patches:
        acre_inches_so_far += patch.acres * runoff(rain, patch.cn)
    acre_inches_in_step = np.diff(acre_inches_so_far).clip(0)
    cfs = np.convolve(acre_inches_in_step, _unit_hydrograph()) * CUFT_PER_ACRE_INCH / (3600 * step)
    return Hydrograph(np.arange(len(cfs), dtype=np.float64) * step, cfs)


def _unit_hydrograph() -> Floats:
    """The share of one step's runoff that arrives in each step after it: NRCS Handbook 630, table 16-1."""
    times = column("unit_hydrograph", "time")
    flows = column("unit_hydrograph", "flow")
    spacing = STEP_OF_TC / PEAK_OF_TC
    unit = np.interp(np.arange(np.ceil(times[-1] / spacing) + 1) * spacing, times, flows)
    # Scaled to hold exactly the runoff: the published table's own area is 0.2% short.
    shares: Floats = unit / unit.sum()
    return shares

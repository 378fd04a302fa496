"""The parts of a pond that hold water. They add, and each holds nothing more above its top row."""

from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from engineering.network.fields import Number, Part, Rows, check_rows
from engineering.reference import Floats, OutOfRange


class Storage(Part):
    """Either `stages`, rows of elevation and square feet, or `volumes`, rows of elevation and cubic feet so far.

    `voids` is the share of that space which water can fill, such as 0.4 in stone.
    """

    stages: Rows = ()
    volumes: Rows = ()
    voids: Annotated[Number, Field(gt=0, le=1)] = 1
    method: Literal["prismatic", "conic"] = "prismatic"

    @model_validator(mode="after")
    def _check(self) -> Self:
        if bool(self.stages) == bool(self.volumes):
            raise OutOfRange("stages", "Give either stages or volumes.")
        if self.volumes:
            check_rows("volumes", self.volumes, running_total=True)
        else:
            check_rows("stages", self.stages)
        if not self.held_cuft(self.elevations)[-1]:
            raise OutOfRange("storage", "This part holds no water.")
        return self

    @property
    def elevations(self) -> Floats:
        return np.array(self.stages or self.volumes)[:, 0]

    def held_cuft(self, stages: Floats) -> Floats:
        """The volume runs in a straight line between the rows."""
        if self.volumes:
            totals = np.array(self.volumes)[:, 1]
        else:
            areas = np.array(self.stages)[:, 1]
            low, high = areas[:-1], areas[1:]
            mean_areas = (low + high) / 2
            if self.method == "conic":
                mean_areas = (low + high + np.sqrt(low * high)) / 3
            totals = np.concatenate([[0], np.cumsum(mean_areas * np.diff(self.elevations))])
        held: Floats = self.voids * np.interp(stages, self.elevations, totals)
        return held

    def surface_sqft(self, stages: Floats) -> Floats:
        """The most ground that the water has covered, seen from above. A table of volumes gives none."""
        if not self.stages:
            return np.zeros_like(stages)
        areas = np.maximum.accumulate(np.array(self.stages)[:, 1])
        surface: Floats = np.interp(stages, self.elevations, areas, left=0)
        return surface

    def wetted_sqft(self, stages: Floats) -> Floats:
        """The floor and sides under water. The rows give no shape, so it is taken as round, which has the least."""
        if not self.stages:
            return np.zeros_like(stages)
        areas = np.array(self.stages)[:, 1]
        radii = np.sqrt(areas / np.pi)
        sides = np.pi * (radii[:-1] + radii[1:]) * np.hypot(np.diff(radii), np.diff(self.elevations))
        wetted: Floats = np.interp(stages, self.elevations, np.cumsum([areas[0], *sides]), left=0)
        return wetted

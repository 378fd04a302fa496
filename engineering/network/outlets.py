"""The ways out of a pond, and what each can pass at each stage when it runs free."""

import math
from collections.abc import Sequence
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field, StrictBool, model_validator

from engineering.network import sections
from engineering.network.fields import Count, Elevation, Inches, Name, Number, Part, Roughness, Rows, check_rows
from engineering.network.storage import Storage
from engineering.ponds import GRAVITY
from engineering.reference import Floats, OutOfRange

RIM_COEFFICIENT = 3.27  # Of a grate's rim, which is a sharp-crested weir.
Contraction = Annotated[Number, Field(ge=0.1, le=1)]
WeirCoefficient = Annotated[Number, Field(ge=1, le=5)]


class BaseOutlet(Part):
    """Its water goes `through` another outlet, or `to` a node, or is `discarded`. Otherwise it goes with the pond's."""

    name: Name
    through: Name | None = None
    to: Name | None = None
    discarded: StrictBool = False
    count: Count = 1  # How many there are, side by side.

    @model_validator(mode="after")
    def _check_destination(self) -> Self:
        if self.to and (self.through or self.discarded):
            raise OutOfRange("to", "Water that is discarded, or goes through another outlet, cannot also go to a node.")
        return self


class _Opening(BaseOutlet):
    """Round, with a `diameter_in`, or a rectangle whose `opening_in` is its width and height."""

    invert_ft: Elevation
    diameter_in: Inches | None = None
    opening_in: tuple[Inches, Inches] | None = None

    @model_validator(mode="after")
    def _check_size(self) -> Self:
        if bool(self.diameter_in) == bool(self.opening_in):
            raise OutOfRange("diameter_in", "Give either a diameter, or the two sides of a rectangle.")
        return self

    def _section(self) -> sections.Section:
        if self.opening_in:
            return sections.box(self.opening_in[0] / 12, self.opening_in[1] / 12)
        return sections.circle((self.diameter_in or 0) / 12)

    def _as_orifice(self, stages: Floats, coefficient: float) -> Floats:
        """C sqrt(2 g depth), integrated over each wet strip of an upright opening, so that it holds part full too."""
        heights, areas, _ = self._section()
        widths = np.diff(areas) / np.diff(heights)
        under_water = np.maximum(stages[:, None] - self.invert_ft - heights, 0)
        strips = -np.diff(under_water * np.sqrt(under_water)) * widths
        flows: Floats = coefficient * math.sqrt(2 * GRAVITY) * 2 / 3 * strips.sum(axis=1)
        return flows


class Orifice(_Opening):
    """An opening in a wall."""

    kind: Literal["orifice"] = "orifice"
    c: Contraction = 0.6

    def capacity(self, stages: Floats) -> Floats:
        return self._as_orifice(stages, self.c)


class Grate(_Opening):
    """Level openings, all of one size. With no `frame_in`, the water spills over each opening's own rim."""

    kind: Literal["grate"] = "grate"
    c: Contraction = 0.6
    openings: Count = 1
    frame_in: tuple[Inches, Inches] | None = None
    limited_to_weir_flow: StrictBool = True

    def capacity(self, stages: Floats) -> Floats:
        _, areas, perimeters = self._section()
        head = np.maximum(stages - self.invert_ft, 0)
        flows: Floats = self.c * self.openings * areas[-1] * np.sqrt(2 * GRAVITY * head)
        if not self.limited_to_weir_flow:
            return flows
        rim_ft = self.openings * perimeters[-1]
        if self.frame_in:
            rim_ft = 2 * sum(self.frame_in) / 12
        over_the_rim: Floats = RIM_COEFFICIENT * rim_ft * head**1.5
        return np.minimum(flows, over_the_rim)


class Culvert(_Opening):
    """A pipe or a box. `ke` is its entrance loss, and `cc` its contraction."""

    kind: Literal["culvert"] = "culvert"
    outlet_invert_ft: Elevation
    length_ft: Annotated[Number, Field(gt=0, le=10_000)]
    n: Roughness
    ke: Annotated[Number, Field(ge=0, le=2)] = 0.5
    cc: Contraction = 0.9

    def capacity(self, stages: Floats) -> Floats:
        return np.minimum(self._as_orifice(stages, self.cc / (1 + self.ke)), self._barrel(stages))

    def _barrel(self, stages: Floats) -> Floats:
        """A sqrt(2 g H / (1 + Ke + 29.1 n^2 L / r^(4/3))), with H measured down to the water at the pipe's end.

        A free end runs at whatever depth passes the most. Under a high head that is the crown.
        """
        depths, areas, perimeters = (values[1:] for values in self._section())
        radii = np.minimum(areas / perimeters, areas[-1] / perimeters[-1])
        losses = 1 + self.ke + 29.1 * self.n**2 * self.length_ft / radii ** (4 / 3)
        heads = np.maximum(stages[:, None] - self.outlet_invert_ft - depths, 0)
        flows: Floats = (areas * np.sqrt(2 * GRAVITY * heads / losses)).max(axis=1)
        return flows


class Weir(BaseOutlet):
    """Q = C L h^1.5. `coefficients`, rows of head and C, take the place of `c`. `breadth_ft` is only recorded."""

    kind: Literal["weir"] = "weir"
    invert_ft: Elevation
    length_ft: Annotated[Number, Field(gt=0, le=10_000)]
    breadth_ft: Annotated[Number, Field(ge=0, le=1000)] | None = None
    c: WeirCoefficient = 2.6
    coefficients: Annotated[tuple[tuple[Elevation, WeirCoefficient], ...], Field(max_length=50)] = ()
    end_contractions: Annotated[int, Field(strict=True, ge=0, le=2)] = 0

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.coefficients:
            check_rows("coefficients", self.coefficients)
        return self

    def capacity(self, stages: Floats) -> Floats:
        head = np.maximum(stages - self.invert_ft, 0)
        heads, coefficients = np.array(self.coefficients or [(0, self.c)]).T
        length = np.maximum(self.length_ft - 0.1 * self.end_contractions * head, 0)
        flows: Floats = np.interp(head, heads, coefficients) * length * head**1.5
        return flows


class Notch(BaseOutlet):
    """A V-notch weir: Q = C tan(angle / 2) h^2.5."""

    kind: Literal["notch"] = "notch"
    invert_ft: Elevation
    angle_degrees: Annotated[Number, Field(gt=0, lt=180)]
    c: WeirCoefficient = 2.5

    def capacity(self, stages: Floats) -> Floats:
        head = np.maximum(stages - self.invert_ft, 0)
        flows: Floats = self.c * math.tan(math.radians(self.angle_degrees) / 2) * head**2.5
        return flows


class Rated(BaseOutlet):
    """Any device whose `rows` of elevation and cfs are known. Above the last row it passes no more."""

    kind: Literal["rated"] = "rated"
    rows: Rows

    @model_validator(mode="after")
    def _check(self) -> Self:
        check_rows("rows", self.rows, running_total=True)
        return self

    def capacity(self, stages: Floats) -> Floats:
        elevations, cfs = np.array(self.rows).T
        flows: Floats = np.interp(stages, elevations, cfs)
        return flows


class Exfiltration(BaseOutlet):
    """Water that soaks away. It is discarded, unless it goes `through` an underdrain or `discarded` is turned off.

    With an `invert_ft`, only the area gained above that elevation counts, as over a lined pool.
    """

    kind: Literal["exfiltration"] = "exfiltration"
    inches_per_hour: Annotated[Number, Field(ge=0, le=1000)]
    over: Literal["surface", "wetted"] = "surface"
    invert_ft: Elevation | None = None
    discarded: StrictBool = True

    def capacity(self, stages: Floats, storage: Sequence[Storage]) -> Floats:
        sqft = np.zeros_like(stages)
        for part in storage:
            area_at = part.wetted_sqft if self.over == "wetted" else part.surface_sqft
            gained = area_at(stages)
            if self.invert_ft is not None and self.invert_ft > stages[0]:
                gained = np.maximum(gained - area_at(np.array([self.invert_ft])), 0)
            sqft += gained
        return sqft * self.inches_per_hour / 12 / 3600


Outlet = Annotated[Culvert | Orifice | Grate | Weir | Notch | Rated | Exfiltration, Field(discriminator="kind")]

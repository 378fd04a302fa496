"""What an ordinance fixes for the calculation of runoff and of soil loss."""

from decimal import Decimal
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from engineering.hydrographs import Distribution
from ordinances.model import Cited, Strict, Text

Soil = Literal["A", "B", "C", "D"]
Land = Literal["woodland", "grassland", "cropland"]
SHEET_FLOW_YEARS = 2


class DesignStorm(Strict):
    years: Annotated[int, Field(gt=0)]
    inches: Annotated[Decimal, Field(gt=0, le=30)] | None = None


class Hydrology(Cited):
    """With no `distribution`, the village enters that and the storms' depths, from `rainfall_from`."""

    storms: tuple[DesignStorm, ...]
    distribution: Distribution | None = None
    rainfall_from: Text | None = None
    ceilings: dict[Land, Annotated[dict[Soil, Annotated[int, Field(ge=30, le=100)]], Field(min_length=4)]] = {}
    good_condition: Text | None = None
    lowers_disturbed_soil: bool = False

    @model_validator(mode="after")
    def _has_its_storms(self) -> Self:
        if SHEET_FLOW_YEARS not in [storm.years for storm in self.storms]:
            raise ValueError("the storms need a 2-year one, on which the time of sheet flow depends")
        fixed = [bool(self.distribution), not self.rainfall_from, *(bool(storm.inches) for storm in self.storms)]
        if any(fixed) != all(fixed):
            raise ValueError("give either the distribution and every storm's inches, or else rainfall_from")
        return self


class SoilLoss(Cited):
    """The limit is that of the standard which reads soil_loss_tons. It `counts` soil before or after the practices."""

    counts: Literal["lost", "discharged"]

"""A drawing as the browser sends it. It holds only corners: every length and area is worked out from them here."""

import math
from typing import Annotated, Literal, Self

from pydantic import ConfigDict, Field, StringConstraints, ValidationError, model_validator

from engineering.geometry import Ring
from ordinances.model import Strict
from ordinances.sketching import Mark
from permits.sketches.marks import CORNERS, LOOKS, Look
from records.refusals import Refusal

MOST_SHAPES = 40
MOST_CORNERS = 160
MOST_FEET = 5000
MOST_CHARACTERS = 20_000

Feet = Annotated[float, Field(ge=-2 * MOST_FEET, le=2 * MOST_FEET)]
Side = Annotated[float, Field(ge=1, le=MOST_FEET)]
Degrees = Annotated[float, Field(ge=0, le=360)]
# Across and down a photo, in widths of the photo.
OnPhoto = tuple[Annotated[float, Field(ge=0, le=1)], Annotated[float, Field(ge=0, le=20)]]


class Part(Strict):
    model_config = ConfigDict(allow_inf_nan=False)


class Shape(Part):
    """`turn` is kept so that its width and length can be typed again. An arrow's `percent` is how steep it is."""

    kind: Mark
    points: tuple[tuple[Feet, Feet], ...]
    turn: Degrees = 0
    percent: Annotated[float, Field(ge=0, le=200)] | None = None
    text: Annotated[str, StringConstraints(max_length=40, pattern=r"^[^\x00-\x1f\x{fffe}\x{ffff}]*$")] = ""

    @model_validator(mode="after")
    def _has_its_corners(self) -> Self:
        if len(self.points) not in CORNERS[self.look.form]:
            raise ValueError(f"“{self.look.name}” cannot have {len(self.points)} corners")
        return self

    @property
    def look(self) -> Look:
        return LOOKS[self.kind]


class Ruler(Part):
    """Two points on a photo, and how far apart they really are."""

    start: OnPhoto
    end: OnPhoto
    feet: Side

    @model_validator(mode="after")
    def _is_long_enough(self) -> Self:
        if math.dist(self.start, self.end) < 0.05:
            raise ValueError("the two points on the photo are too close together to scale it by")
        if self.photo_width > MOST_FEET:
            raise ValueError(f"by that length the photo is over {MOST_FEET:,} feet wide")
        return self

    @property
    def photo_width(self) -> float:
        return self.feet / math.dist(self.start, self.end)


class Drawing(Part):
    """Its `base` is the county's outline, a `photo` named by its SHA-256, or a blank lot of `width` by `depth`.

    `north` is in degrees clockwise from the top.
    """

    base: Literal["parcel", "photo", "blank"] | None = None
    width: Side | None = None
    depth: Side | None = None
    photo: Annotated[str, StringConstraints(pattern=r"^([0-9a-f]{64})?$")] = ""
    ruler: Ruler | None = None
    north: Degrees = 0
    shapes: Annotated[tuple[Shape, ...], Field(max_length=MOST_SHAPES)] = ()

    @model_validator(mode="after")
    def _is_simple_enough(self) -> Self:
        if sum(len(shape.points) for shape in self.shapes) > MOST_CORNERS:
            raise ValueError(f"it has more than {MOST_CORNERS} corners in all")
        return self

    def rings(self, *kinds: Mark) -> tuple[Ring, ...]:
        return tuple(shape.points for shape in self.shapes if shape.kind in kinds)


def read(text: str) -> Drawing:
    """It refuses anything that is not a drawing, and says why."""
    if len(text) > MOST_CHARACTERS:
        raise Refusal("The sketch is too detailed to keep. Delete some of its shapes.")
    try:
        return Drawing.model_validate_json(text or "{}")
    except ValidationError as error:
        fault = error.errors()[0]
        why = fault["msg"].removeprefix("Value error, ")
        if fault["type"] != "value_error" and fault["loc"]:
            why = f"{' '.join(map(str, fault['loc']))}: {why.lower()}"
        raise Refusal(f"The sketch cannot be kept ({why}).") from error

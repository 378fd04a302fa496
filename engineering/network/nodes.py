"""The four kinds of node."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from engineering.curve_numbers import Patch, weighted, whole
from engineering.hydrographs import Weighting
from engineering.network.fields import Elevation, Inches, Name, Number, Part, Roughness, Words
from engineering.network.outlets import Exfiltration, Outlet
from engineering.network.storage import Storage
from engineering.reference import OutOfRange, within


def repeated(names: Iterable[str]) -> str:
    """The first name that comes twice, if any does."""
    seen = set()
    for name in names:
        if name in seen:
            return name
        seen.add(name)
    return ""


class Node(Part):
    """With no `to`, its water leaves the site.

    `lacks` names what it uses that we cannot compute, such as "dynamic tailwater". It then needs no other figures.
    """

    kind: ClassVar[str]
    name: Name
    to: Name | None = None
    lacks: Annotated[tuple[Words, ...], Field(max_length=50)] = ()

    @property
    def drains_to(self) -> list[str]:
        """The names of the nodes that take its water."""
        return [self.to] if self.to else []

    def _require(self, *fields: str) -> None:
        for field in fields:
            if not self.lacks and not getattr(self, field):
                raise OutOfRange(field, "It must be given.")


class Cover(Part):
    acres: Number
    cn: Number
    description: Annotated[str, Field(max_length=500)] = ""

    @model_validator(mode="after")
    def _check(self) -> Self:
        Patch(self.acres, self.cn)
        return self


class Area(Node):
    kind = "area"
    covers: Annotated[tuple[Cover, ...], Field(max_length=500)] = ()
    weighting: Weighting = "cn"
    tc_minutes: Number | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.tc_minutes is not None and not self.lacks:
            within("tc_minutes", "The time of concentration", self.tc_minutes, 1, 600, " minutes")
        self._require("covers", "tc_minutes")
        within("acres", "The whole area", self.acres, 0, 16_000, " acres")
        return self

    @property
    def patches(self) -> list[Patch]:
        return [Patch(cover.acres, cover.cn) for cover in self.covers]

    @property
    def acres(self) -> float:
        return sum(cover.acres for cover in self.covers)

    @property
    def cn(self) -> int | None:
        if not self.covers:
            return None
        return whole(weighted(self.patches))


class Pond(Node):
    """With no `start_ft` it starts dry. With no `storage` it is a catch basin, which passes all that comes."""

    kind = "pond"
    start_ft: Elevation | None = None
    storage: Annotated[tuple[Storage, ...], Field(max_length=20)] = ()
    outlets: Annotated[tuple[Outlet, ...], Field(max_length=20)] = ()

    @model_validator(mode="after")
    def _check(self) -> Self:
        if name := repeated(outlet.name for outlet in self.outlets):
            raise OutOfRange("name", f"Two outlets are named “{name}”.")
        if self.lacks:  # The outlet or the storage that these checks would miss may be the one that we lack.
            return self
        if not self.outlets:
            self._require("storage")
        for outlet in self.outlets:
            self.path_of(outlet)
            if isinstance(outlet, Exfiltration) and not any(part.stages for part in self.storage):
                raise OutOfRange("storage", f"Outlet “{outlet.name}” needs storage with areas to soak through.")
        if self.start_ft is not None and self.storage:
            top_ft = max(part.elevations[-1] for part in self.storage)
            if self.start_ft > top_ft:
                raise OutOfRange("start_ft", f"The water starts above the top of the storage, {top_ft:g} ft.")
        return self

    def path_of(self, outlet: Outlet) -> list[Outlet]:
        """This outlet, and each that its water then goes through."""
        by_name = {other.name: other for other in self.outlets}
        path = [outlet]
        while name := path[-1].through:
            if name not in by_name:
                raise OutOfRange("through", f"Outlet “{path[-1].name}” goes through “{name}”, which is not an outlet.")
            if len(path) > len(by_name):
                raise OutOfRange("through", f"The water of outlet “{name}” comes back through it.")
            path.append(by_name[name])
        return path

    @property
    def drains_to(self) -> list[str]:
        last_outlets = [outlet for outlet in self.outlets if not outlet.through and not outlet.discarded]
        names = {outlet.to for outlet in last_outlets} | {self.to}
        return sorted(name for name in names if name)


class Reach(Node):
    """A pipe with a `diameter_in`, or a channel. Slopes are in feet per foot, and a side's is run over rise."""

    kind = "reach"
    length_ft: Annotated[Number, Field(ge=1, le=100_000)] | None = None
    slope: Annotated[Number, Field(ge=0.00001, le=1)] | None = None
    n: Roughness | None = None
    diameter_in: Annotated[Inches, Field(ge=1)] | None = None
    bottom_ft: Annotated[Number, Field(ge=0, le=1000)] = 0
    depth_ft: Annotated[Number, Field(ge=0.01, le=100)] | None = None
    side_slope: Annotated[Number, Field(ge=0, le=1000)] = 0

    @model_validator(mode="after")
    def _check(self) -> Self:
        self._require("length_ft", "slope", "n")
        if self.lacks:
            return self
        if bool(self.diameter_in) == bool(self.depth_ft):
            raise OutOfRange("depth_ft", "Give either a channel's depth or a pipe's diameter.")
        if self.depth_ft and self.bottom_ft + self.side_slope < 0.01:
            raise OutOfRange("bottom_ft", "A channel needs a bottom width or sloping sides.")
        return self


class Junction(Node):
    """A place where flows add, such as a discharge point."""

    kind = "junction"

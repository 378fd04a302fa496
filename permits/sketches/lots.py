"""The lot that a sketch is drawn on."""

import json
from collections.abc import Iterable
from dataclasses import dataclass

from engineering import geometry
from engineering.geometry import Box, Point, Ring
from records.projects.models import Parcel


@dataclass(frozen=True)
class Lot:
    """Its outlines in feet, and any `holes` in them that are someone else's land."""

    outlines: tuple[Ring, ...] = ()
    holes: tuple[Ring, ...] = ()

    @property
    def rings(self) -> tuple[Ring, ...]:
        return self.outlines + self.holes

    @property
    def area(self) -> float:
        return sum(map(geometry.area, self.outlines)) - sum(map(geometry.area, self.holes))

    def contains(self, point: Point) -> bool:
        return sum(geometry.contains(ring, point) for ring in self.rings) % 2 == 1


def blank(width: float, depth: float) -> Lot:
    return Lot((((0, 0), (width, 0), (width, depth), (0, depth)),))


def from_county(numbers: Iterable[str]) -> Lot:
    """These parcels, with north up. It is empty unless the county has an outline for every one."""
    keys = {Parcel.key_of(number) for number in numbers}
    stored = Parcel.objects.filter(key__in=keys).exclude(outline="").order_by("key").values_list("outline", flat=True)
    if not keys or len(stored) < len(keys):
        return Lot()
    outlines, holes, corners = [], [], []
    for multipolygon in stored:
        for outline, *inner in json.loads(multipolygon):
            # GeoJSON ends each ring with its first corner again.
            outlines.append(outline[:-1])
            holes += [ring[:-1] for ring in inner]
            corners += [(x, y) for x, y, *_ in outline]
    degrees = Box.around(corners)
    return Lot(
        tuple(geometry.in_feet(ring, degrees) for ring in outlines),
        tuple(geometry.in_feet(ring, degrees) for ring in holes),
    )

"""A parcel's GeoJSON geometry, as an outline and a middle."""

import json
from itertools import pairwise
from typing import Any

from ordinances.wisconsin import is_in_wisconsin
from reports.imports.cells import Unclear
from reports.imports.files import Cell

MEND = "They must be degrees, as in WGS 84, with longitude below zero."
Point = tuple[float, float]


def read(cell: Cell) -> tuple[str, Point] | None:
    """Six places are about four inches."""
    if not cell:
        return None
    try:
        geometry = json.loads(str(cell))
        given: Any = geometry["coordinates"]
        polygons = {"Point": [[[given]]], "Polygon": [given], "MultiPolygon": given}[geometry["type"]]
        rounded = [[[(round(x, 6), round(y, 6)) for x, y, *_ in ring] for ring in polygon] for polygon in polygons]
        middle = max((_middle(polygon[0]) for polygon in rounded), default=None)
    except (KeyError, TypeError, ValueError, IndexError, OverflowError):
        raise Unclear("Its geometry is not a point, a polygon or several polygons.") from None
    if not all(is_in_wisconsin(*point) for polygon in rounded for ring in polygon for point in ring):
        raise Unclear(f"Its coordinates are not in Wisconsin. {MEND}")
    return middle and ("" if geometry["type"] == "Point" else json.dumps(rounded, separators=(",", ":")), middle[1])


def _middle(ring: list[Point]) -> tuple[float, Point]:
    """Its size, and its centroid."""
    x0, y0 = ring[0]
    size = east = north = 0.0
    for (x1, y1), (x2, y2) in pairwise((x - x0, y - y0) for x, y in ring):
        cross = x1 * y2 - x2 * y1
        size, east, north = size + cross, east + (x1 + x2) * cross, north + (y1 + y2) * cross
    return abs(size), (round(x0 + east / (3 * size), 6), round(y0 + north / (3 * size), 6)) if size else ring[0]

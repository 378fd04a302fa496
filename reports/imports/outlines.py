"""Turns a parcel's GeoJSON geometry into an outline and a center point."""

import json
from itertools import chain, pairwise
from typing import Any

from ordinances.wisconsin import is_in_wisconsin
from reports.imports.cells import Unclear
from reports.imports.files import Cell

MEND = "They must be degrees, as in WGS 84, with longitude below zero."
Point = tuple[float, float]


def read(cell: Cell) -> tuple[str, Point] | None:
    """The outline as JSON, and the center of its largest piece. A point has a center and an empty outline."""
    if not cell:
        return None
    try:
        geometry = _as_geojson(json.loads(str(cell)))
        polygons = _polygons(geometry)
        pieces = [_size_and_center(polygon[0]) for polygon in polygons]
    except (KeyError, TypeError, ValueError, IndexError, OverflowError):
        raise Unclear("The parcel's geometry is not a point, a polygon or several polygons.") from None
    if not pieces:
        return None
    for ring in chain.from_iterable(polygons):
        for longitude, latitude in ring:
            if not is_in_wisconsin(longitude, latitude):
                raise Unclear(f"The parcel's coordinates are not in Wisconsin. {MEND}")
    _size, center = max(pieces)
    if geometry["type"] == "Point":
        return "", center
    return json.dumps(polygons, separators=(",", ":")), center


def _as_geojson(geometry: Any) -> Any:
    """ArcGIS's own JSON lists all of a parcel's rings together: each outer edge clockwise, and then its holes."""
    if "x" in geometry:
        return {"type": "Point", "coordinates": [geometry["x"], geometry["y"]]}
    if "rings" not in geometry:
        return geometry
    polygons: list[list[Any]] = []
    for ring in geometry["rings"]:
        is_clockwise = sum((end[0] - start[0]) * (end[1] + start[1]) for start, end in pairwise(ring)) > 0
        if is_clockwise or not polygons:
            polygons.append([])
        polygons[-1].append(ring[::-1])
    return {"type": "MultiPolygon", "coordinates": polygons}


def _polygons(geometry: Any) -> list[list[list[Point]]]:
    """Any geometry as a list of polygons. A polygon is a list of rings, of which the first is its outer edge."""
    coordinates = geometry["coordinates"]
    as_multipolygon = {"Point": [[[coordinates]]], "Polygon": [coordinates], "MultiPolygon": coordinates}
    polygons = []
    for rings in as_multipolygon[geometry["type"]]:
        polygons.append(list(map(_rounded, rings)))
    return polygons


def _rounded(ring: Any) -> list[Point]:
    """Six decimal places are about four inches. Any elevation is dropped."""
    return [(round(x, 6), round(y, 6)) for x, y, *_ in ring]


def _size_and_center(ring: list[Point]) -> tuple[float, Point]:
    """Twice the ring's area, and its centroid, by the shoelace formula."""
    x0, y0 = ring[0]
    # Measuring from the first corner keeps the rounding error small.
    corners = [(x - x0, y - y0) for x, y in ring]
    size = east = north = 0.0
    for (x1, y1), (x2, y2) in pairwise(corners):
        cross = x1 * y2 - x2 * y1
        size += cross
        east += (x1 + x2) * cross
        north += (y1 + y2) * cross
    if not size:
        return 0.0, ring[0]
    return abs(size), (round(x0 + east / (3 * size), 6), round(y0 + north / (3 * size), 6))

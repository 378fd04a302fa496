"""Gives the features of a map layer as rows. It reads GeoJSON, and the JSON in which ArcGIS answers a query."""

import codecs
import json
import mmap
import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

import ijson

GEOMETRY = "(geometry)"
SAMPLED_FEATURES = 1000  # A layer's columns are the properties of its first features.
# By version and format, ArcGIS puts this at the top, under "properties" or "metadata", or in each layer's feature set,
# before the features or after them. Inside a string its quotation marks would be escaped, so it can only match a key.
_STOPPED_AT_LIMIT = re.compile(rb'"exceededTransferLimit"\s*:\s*"?[Tt]rue')
_ERROR_REPLY = re.compile(rb'\W*\{\s*"error"\s*:')


class BadLayer(Exception):
    """The layer cannot be used. The message says what to do about it."""


class _EscapingNul:
    """JSON allows no bare NUL. Escaped, it reaches its cell, and can be named by row and column."""

    def __init__(self, file: IO[bytes]) -> None:
        self.file = file

    def read(self, size: int) -> bytes:
        return self.file.read(size // 6).replace(b"\0", rb"\u0000")


def lines(path: Path) -> Iterator[tuple[int, list[Any]]]:
    """A row of headings, and then a row for each feature, with its geometry in the last cell."""
    with path.open("rb") as file:
        _require_whole(file)
        if file.read(len(codecs.BOM_UTF8)) != codecs.BOM_UTF8:
            file.seek(0)
        try:
            features: Iterator[Any] = ijson.items(_EscapingNul(file), "features.item", use_float=True)
            first_features = list(islice(features, SAMPLED_FEATURES))
            names = list(dict.fromkeys(chain.from_iterable(map(_properties, first_features))))
            yield 0, [*names, GEOMETRY]
            for number, feature in enumerate(chain(first_features, features), 1):
                yield number, _cells(feature, names)
        except (ijson.JSONError, AttributeError, TypeError, UnicodeError) as error:
            raise BadLayer("The file is not a GeoJSON collection of features in UTF-8, or is cut short.") from error


def _require_whole(file: IO[bytes]) -> None:
    with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        if _ERROR_REPLY.match(content[:200]):
            raise BadLayer("The file holds only the map server's report of an error. Download the layer again.")
        if _STOPPED_AT_LIMIT.search(content):
            raise BadLayer(
                "The file is incomplete: the map server stopped at its limit on records, and marked the file "
                "“exceededTransferLimit”. Download the whole layer, or ask the county for it."
            )


def _properties(feature: Any) -> Any:
    return feature.get("properties") or feature.get("attributes") or {}


def _cells(feature: Any, names: list[str]) -> list[Any]:
    properties = _properties(feature)
    cells = []
    for name in names:
        value = properties.get(name, "")
        if type(value) not in (int, float):  # isinstance would take true and false for numbers.
            value = str(value or "")
        cells.append(value)
    if feature.get("geometry"):
        cells.append(json.dumps(feature["geometry"]))
    else:
        cells.append("")
    return cells

"""The published tables, and the ranges within which each method holds."""

import csv
import math
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


class OutOfRange(ValueError):
    """An input that the method cannot take, with the field at fault."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field
        self.message = message


def within(field: str, name: str, value: float, least: float, most: float, unit: str = "") -> float:
    """Return the value, or raise OutOfRange if it is outside the limits. `name` begins the error's sentence."""
    if not (math.isfinite(value) and least <= value <= most):
        raise OutOfRange(
            field, f"{name} is {value:,.10g}{unit}. The method takes from {least:,.10g} to {most:,.10g}{unit}."
        )
    return value


@cache
def table(name: str) -> list[dict[str, str]]:
    """The rows of one of the CSV files in `tables`, whose first line gives its source."""
    path = Path(__file__).parent / "tables" / f"{name}.csv"
    _source, *lines = path.read_text(encoding="utf-8").splitlines()
    return list(csv.DictReader(lines))


@cache
def column(name: str, heading: str) -> Floats:
    return np.array([float(row[heading]) for row in table(name)])

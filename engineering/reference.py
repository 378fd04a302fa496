"""The published tables, and the ranges within which each method holds."""

import csv
import math
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


class OutOfRange(ValueError):
    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field, self.message = field, message


def within(field: str, name: str, value: float, least: float, most: float, unit: str = "") -> float:
    if not (math.isfinite(value) and least <= value <= most):
        raise OutOfRange(
            field, f"{name} is {value:,.10g}{unit}. The method takes from {least:,.10g} to {most:,.10g}{unit}."
        )
    return value


@cache
def table(name: str) -> list[dict[str, str]]:
    """Each file's first line gives its source."""
    return list(csv.DictReader((Path(__file__).parent / "tables" / f"{name}.csv").read_text().splitlines()[1:]))


@cache
def column(name: str, heading: str) -> Floats:
    return np.array([float(row[heading]) for row in table(name)])

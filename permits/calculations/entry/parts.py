"""From a row's cells to the network's values. Whatever the network refuses is traced back to a row and a field."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from decimal import Decimal
from typing import Any

from pydantic import TypeAdapter, ValidationError

from engineering.network.outlets import Outlet
from engineering.network.storage import Storage
from engineering.reference import OutOfRange
from ordinances import numbers
from permits.calculations.entry import tables
from permits.calculations.entry.rows import Fault, Row
from ui.fields import Number

_OUTLET: TypeAdapter[Outlet] = TypeAdapter(Outlet)
_COLUMNS = {"stages": "elevation", "volumes": "cuft", "opening_in": "width_in"}


@contextmanager
def blaming(row: Row) -> Iterator[None]:
    try:
        yield
    except OutOfRange as error:
        raise Fault(row, _COLUMNS.get(error.field, error.field), error.message) from error
    except ValidationError as error:
        detail = error.errors()[0]
        cause = detail.get("ctx", {}).get("error")
        if isinstance(cause, OutOfRange):
            field, message = cause.field, _in_our_words(cause)
        else:
            field = str(next((step for step in reversed(detail["loc"]) if isinstance(step, str)), ""))
            message = _limit_in_words(field, dict(detail))
        raise Fault(row, _COLUMNS.get(field, field), message) from error


def _in_our_words(cause: OutOfRange) -> str:
    if cause.message != "It must be given.":
        return cause.message
    if cause.field in tables.PART_OF:
        return f"It has no row under “{tables.TABLES[cause.field].title}”."
    if cause.field == "tc_minutes":
        return "Enter a Tc, or give the area's flow path."
    return "Enter a figure."


def _limit_in_words(field: str, detail: Mapping[str, Any]) -> str:
    if detail["type"] == "missing":
        return "Enter a figure."
    for bound, words in {"ge": "at least", "gt": "more than", "le": "at most", "lt": "less than"}.items():
        if bound in detail.get("ctx", {}):
            scale = 100 if field in tables.PERCENTS else 1
            return f"This must be {words} {scale * detail['ctx'][bound]:,.10g}."
    if detail["type"] == "too_long":
        return f"It can have at most {detail['ctx']['max_length']} {field}."
    return f"{detail['msg']}."


def values_of(row: Row, keys: Sequence[str]) -> dict[str, Any]:
    """Those of these cells that are filled in, as the network takes them."""
    values: dict[str, Any] = {}
    for column in row.table.columns:
        key, text = column.key, row.cells.get(column.key)
        if not (text and key in keys):
            continue
        if key in tables.WHOLE_NUMBERS:
            if not text.isdecimal():
                raise Fault(row, key, "Enter a whole number.")
            values[key] = int(text)
        elif key in tables.PERCENTS:
            values[key] = float(Decimal(text) / 100)
        elif key in tables.PAIRS:
            values[key] = _pairs(row, key)
        elif key in tables.FLAGS:
            values[key] = text == "yes"
        elif isinstance(column.field, Number):
            values[key] = float(text)
        else:
            values[key] = text
    return values


def _pairs(row: Row, key: str) -> list[list[float]]:
    pairs = [pair.split() for pair in row.cells[key].strip("; ").split(";")]
    for pair in pairs:
        if len(pair) != 2 or not all(numbers.is_number(figure, numbers.PLAIN) for figure in pair):
            raise Fault(row, key, "Give pairs of figures, with a space inside each pair and a semicolon after it.")
    return [[float(numbers.read(first)), float(numbers.read(second))] for first, second in pairs]


def outlet_of(row: Row) -> Outlet:
    kind = row.cells["kind"]
    takes = (*tables.OF_ANY_OUTLET, *tables.OUTLET_FIGURES[kind])
    for key in row.cells:
        if key not in takes:
            raise Fault(row, key, f"An outlet of the kind “{kind}” has no such figure. Leave it empty.")
    values = values_of(row, [key for key in takes if key not in ("of", "when")])
    for key, sides in tables.SIDES.items():
        missing = [side for side in sides if side not in values]
        if len(missing) == 1:
            raise Fault(row, missing[0], "Give both sides.")
        if not missing:
            values[key] = [values.pop(side) for side in sides]
    with blaming(row):
        return _OUTLET.validate_python(values)


def storage_of(rows: Sequence[Row]) -> Storage:
    first = rows[0]
    column, field = ("cuft", "volumes") if "cuft" in first.cells else ("sqft", "stages")
    pairs: list[tuple[float, float]] = []
    for row in rows:
        if column not in row.cells or {"sqft", "cuft"} <= set(row.cells):
            raise Fault(row, column, "Give an area in every row of a part, or a volume in every row, and not both.")
        elevation = float(row.cells["elevation"])
        if pairs and elevation <= pairs[-1][0]:
            raise Fault(row, "elevation", f"It must be above the {pairs[-1][0]:g} ft before it, or begin a new part.")
        for key in "voids", "method":
            if row.cells.get(key) not in (None, first.cells.get(key)):
                raise Fault(row, key, "This is for a whole part. Give it on the first row, or begin a new part.")
        pairs.append((elevation, float(row.cells[column])))
    with blaming(first):
        return Storage.model_validate({field: pairs, **values_of(first, ["voids", "method"])})

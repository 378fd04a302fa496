"""Typed cells as checked rows, and a study as the rows that would give it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from django.core.exceptions import ValidationError

from engineering.network.nodes import Area, Node, Pond
from permits.calculations.entry import tables
from permits.calculations.entry.tables import TABLES, Table
from permits.calculations.study import CONDITIONS, Study

Cells = dict[str, str]
Stored = dict[str, list[Cells]]  # By the table's key.


@dataclass(frozen=True)
class Row:
    table: Table
    place: int
    cells: Cells


class Fault(Exception):
    """What is wrong with one cell. Its words name the table, the row and the field."""

    def __init__(self, row: Row, column: str, message: str) -> None:
        if column not in row.table.headings:
            column = row.table.columns[0].key
        self.row = row
        self.cell = row.table.cell(row.place, column)
        self.message = message
        super().__init__(f"{row.table.title}, row {row.place + 1}, {row.table.headings[column]}: {message}")


def read_rows(table: Table, typed: Mapping[str, str]) -> tuple[list[Row], list[Fault]]:
    """Check each cell by itself."""
    rows: list[Row] = []
    faults = []
    above: Cells = {}
    for place, cells in table.typed_rows(typed).items():
        row = Row(table, place, {})
        for column in table.columns:
            text = cells.get(column.key, "")
            if not text and column.repeats:
                text = above.get(column.key, "")
            if not (text or column.field.required):
                continue
            try:
                row.cells[column.key] = column.read(text)
            except ValidationError as error:
                faults.append(Fault(row, column.key, error.messages[0]))
        if len(rows) == table.most:
            faults.append(Fault(row, "", f"This table takes at most {table.most:,} rows."))
        rows.append(row)
        above = row.cells
    return rows, faults


def as_typed(stored: Stored) -> dict[str, str]:
    typed = {}
    for key, rows in stored.items():
        typed.update(TABLES[key].as_typed(dict(enumerate(rows))))
    return typed


def rows_of(study: Study) -> Stored:
    stored: Stored = {key: [] for key in TABLES}
    for point in study.points:
        stored["points"].append(_cells(point.model_dump()))
    for when in CONDITIONS:
        for node in study.site(when).nodes:
            for key, values in _rows_of_node(node):
                stored[key].append(_cells(values | {"when": when}))
    return {key: rows for key, rows in stored.items() if rows}


def _rows_of_node(node: Node) -> Iterator[tuple[str, dict[str, Any]]]:
    own = node.model_dump(exclude_defaults=True, exclude={"covers", "weighting", "storage", "outlets"})
    if isinstance(node, Area):
        yield "areas", own | {"weighted_runoff": node.weighting == "runoff" or None}
        for cover in node.covers:
            yield "covers", {"of": node.name, "acres": cover.acres, "cover": cover.description[:480], "cn": cover.cn}
    elif isinstance(node, Pond):
        yield "ponds", own
        yield from _rows_of_storage(node)
        for outlet in node.outlets:
            yield "outlets", {"of": node.name, "kind": outlet.kind} | outlet.model_dump(exclude_defaults=True)
    else:
        yield "reaches", own


def _rows_of_storage(pond: Pond) -> Iterator[tuple[str, dict[str, Any]]]:
    for number, part in enumerate(pond.storage, start=1):
        shared = {"of": pond.name}
        if len(pond.storage) > 1:
            shared["part"] = f"Part {number}"
        on_first_row = part.model_dump(exclude_defaults=True, include={"voids", "method"})
        column = "sqft" if part.stages else "cuft"
        for elevation, amount in part.stages or part.volumes:
            yield "storage", shared | {"elevation": elevation, column: amount} | on_first_row
            on_first_row = {}


def _cells(values: dict[str, Any]) -> Cells:
    for key, sides in tables.SIDES.items():
        values.update(zip(sides, values.pop(key, None) or (), strict=False))
    return {key: _as_text(key, value) for key, value in values.items() if value not in (None, "")}


def _as_text(key: str, value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str):
        return value
    if key == "lacks":
        return "; ".join(value)
    if key in tables.PAIRS:
        return "; ".join(f"{_as_text('', first)} {_as_text('', second)}" for first, second in value)
    number = Decimal(repr(value))  # Every digit, so that the rows give the same figures back.
    if key in tables.PERCENTS:
        number *= 100
    return f"{number.normalize():f}"

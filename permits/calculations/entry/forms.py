"""The drainage section of a plan, and the form for one of its tables."""

import copy
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from django import forms

from ordinances.hydrology import SHEET_FLOW_YEARS
from permits.calculations import study
from permits.calculations.drainage import fractions
from permits.calculations.entry import rows, tables
from permits.calculations.entry.building import Builder
from permits.calculations.entry.rows import Fault, Row
from permits.calculations.entry.tables import TABLES, Table
from permits.calculations.forms import HydrologyForm
from permits.calculations.study import Report, Study
from ui.forms import Form
from ui.rows import Column, Rows, Word

ROWS = "study_rows"  # In `Plan.calculations`, beside the study that they give.
REPORT = "report"  # Among a section's answers, as JSON. No page sends it.
ROWS_ON_A_PAGE = 30  # With an outlet's fields, more would pass the 1,000 that Django takes in one request.
MOST_FAULTS = 20


def stored_rows(given: Mapping[str, Any]) -> rows.Stored:
    if ROWS in given:
        return {key: given[ROWS][key] for key in TABLES if key in given[ROWS]}
    if found := Study.given_in(given):
        return rows.rows_of(found)
    return {}


def flow_paths(given: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    """As a table for display, if any were typed. The study itself keeps only their times."""
    if paths := given.get(ROWS, {}).get("paths"):
        headings = {key: heading for key, heading in tables.PATHS.headings.items() if key in set().union(*paths)}
        cells = [[row.get(key, "") for key in headings] for row in paths]
        yield {"title": tables.PATHS.title, "headings": list(headings.values()), "rows": cells}


def _rows_and_report(typed: Mapping[str, str]) -> dict[str, str]:
    kept = {}
    for table in TABLES.values():
        kept.update(table.as_typed(table.typed_rows(typed)))
    if typed.get(REPORT):
        kept[REPORT] = typed[REPORT]
    return kept


class DrainageForm(HydrologyForm):
    """The rows are `saved` on pages of their own. The five boxes are shown only for answers that were typed in them."""

    def __init__(self, *args: Any, saved: Mapping[str, str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.saved = _rows_and_report(saved)
        if self.saved:
            self.fields = {}

    @property
    def has_boxes(self) -> bool:
        return any(self[name].value() for name, field in self.fields.items() if isinstance(field, Rows))

    @cached_property
    def report(self) -> Report | None:
        if REPORT not in self.saved:
            return None
        return Report.model_validate_json(self.saved[REPORT])

    @cached_property
    def _read(self) -> tuple[dict[str, list[Row]], Study | None, list[Fault]]:
        checked, faults = {}, []
        for key, table in TABLES.items():
            checked[key], wrong = rows.read_rows(table, self.saved)
            faults += wrong
        if faults or not self.saved:
            return checked, None, faults
        storm = self.storms().get(SHEET_FLOW_YEARS)
        try:
            return checked, Builder(checked, self.hydrology, storm and storm.inches).study(self.report), []
        except Fault as fault:
            return checked, None, [fault]

    @property
    def rows(self) -> dict[str, list[Row]]:
        return self._read[0]

    @property
    def study(self) -> Study | None:
        return self._read[1]

    @property
    def faults(self) -> list[Fault]:
        return self._read[2][:MOST_FAULTS]

    def counts(self) -> list[tuple[Table, int]]:
        return [(table, len(self.rows[key])) for key, table in TABLES.items()]

    def clean(self) -> None:
        if not self.saved:
            super().clean()
        elif self.faults:
            self.add_error(None, "Some rows must be corrected. They are listed below.")

    def doubts(self) -> Iterator[str]:
        if self.report:
            return  # It gives its slopes in feet per foot, which were converted.
        for key, named_by in {"covers": "of", "paths": "of", "reaches": "name"}.items():
            yield from fractions([row.cells for row in self.rows[key] if named_by in row.cells], named_by)

    def as_typed(self) -> dict[str, str]:
        return super().as_typed() | self.saved

    def given(self) -> dict[str, Any]:
        if not self.study:
            return super().given()
        stored = {key: [row.cells for row in found] for key, found in self.rows.items() if found}
        return {study.KEY: self.study.stored(), ROWS: stored}

    @classmethod
    def typed_from(cls, given: Mapping[str, Any]) -> dict[str, str]:
        found = Study.given_in(given)
        if not found:
            return super().typed_from(given)
        typed = rows.as_typed(stored_rows(given))
        if found.report:
            typed[REPORT] = found.report.model_dump_json(exclude_defaults=True)
        return typed


def _field_for(column: Column) -> forms.Field:
    """It only shows the cell. `rows.read_rows` checks it."""
    widget = copy.deepcopy(column.field.widget)
    if isinstance(column.field, Word):
        widget = forms.Select(choices=[("", ""), *((word, word.capitalize()) for word in column.field.words)])
    return forms.CharField(label=column.heading, required=False, widget=widget)


class TableForm(Form):
    """One page of a table's rows, with an empty one after the last. The rest of what is `saved` is kept."""

    def __init__(
        self, data: Mapping[str, Any] | None, *, table: Table, saved: Mapping[str, str], first: int, **kwargs: Any
    ) -> None:
        self.table = table
        self.saved = _rows_and_report(saved)
        self.window = range(first, first + ROWS_ON_A_PAGE)
        self.typed_rows = table.typed_rows(self.saved)
        sent: Mapping[str, Any] = {}
        if data is not None:
            sent = {name: data[name] for name in data}
            elsewhere = {place: row for place, row in self.typed_rows.items() if place not in self.window}
            here = {place: row for place, row in table.typed_rows(sent).items() if place in self.window}
            self.typed_rows = dict(sorted((elsewhere | here).items()))
        super().__init__({**sent, **table.as_typed(self.typed_rows)}, **kwargs)
        self.places = [place for place in [*self.typed_rows, self.next_place] if place in self.window]
        for place in self.places:
            for column in table.columns:
                self.fields[table.cell(place, column.key)] = _field_for(column)
            self.fields[f"remove-{place}"] = forms.BooleanField(label="Remove this row", required=False)
        self.fields["paste"] = table.paste_box()
        self.sometimes_needed = list(self.fields)

    @property
    def next_place(self) -> int:
        return max(self.typed_rows, default=-1) + 1

    def pages(self) -> list[tuple[int, int]]:
        """The place of each page's first row, and the number of its last."""
        return [(first, first + ROWS_ON_A_PAGE) for first in range(0, self.next_place + 1, ROWS_ON_A_PAGE)]

    def _with(self, typed_rows: Mapping[int, Mapping[str, str]]) -> dict[str, str]:
        others = {name: text for name, text in self.saved.items() if not name.startswith(f"{self.table.key}-")}
        return others | self.table.as_typed(typed_rows)

    def as_typed(self) -> dict[str, str]:
        return self._with(self.typed_rows)

    def carried_out(self) -> dict[str, str]:
        """With the ticked rows removed and the pasted ones added, which waits until a button is pressed."""
        self.is_valid()
        kept = self._kept()
        kept.update(enumerate(self.cleaned_data.get("paste", []), start=self.next_place))
        return self._with(kept)

    def _kept(self) -> dict[int, dict[str, str]]:
        return {place: row for place, row in self.typed_rows.items() if not self.data.get(f"remove-{place}")}

    def clean(self) -> None:
        _, faults = rows.read_rows(self.table, self.table.as_typed(self._kept()))
        self.point_out(faults)
        if self.next_place + len(self.cleaned_data.get("paste", [])) > tables.MOST_PLACES:
            self.add_error("paste", "This table has no room for so many more rows.")

    def point_out(self, faults: list[Fault]) -> None:
        for fault in faults:
            if fault.cell in self.fields and fault.cell not in self.errors:
                self.add_error(fault.cell, f"Row {fault.row.place + 1}: {fault.message}")

    def shown_rows(self) -> Iterator[dict[str, Any]]:
        for place in self.places:
            common, rare = [], []
            for column in self.table.columns:
                cell = (self[self.table.cell(place, column.key)], self._kinds_with(column.key))
                if column.key in self.table.rare:
                    rare.append(cell)
                else:
                    common.append(cell)
            yield {
                "number": place + 1,
                "when": self._when(place),
                "common": common,
                "rare": rare,
                "rare_in_use": self.uses([field.name for field, _ in rare if not field.name.endswith("-when")])
                or any(field.errors for field, _ in rare),
                "remove": self[f"remove-{place}"] if place in self.typed_rows else None,
            }

    def _when(self, place: int) -> str:
        """A row's condition, where its field is folded away."""
        if "when" not in self.table.rare:
            return ""
        return self.typed_rows.get(place, {}).get("when", "")

    def _kinds_with(self, key: str) -> str:
        """The kinds of outlet that take this figure, so that the stylesheet can hide it from the others."""
        if self.table is not tables.OUTLETS:
            return ""
        return " ".join(kind for kind, keys in tables.OUTLET_FIGURES.items() if key in keys)

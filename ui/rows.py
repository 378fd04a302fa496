"""A form field for a small table, which is pasted from a spreadsheet or typed with commas.

Anything that could be misread is refused with its line number, never guessed at.
"""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import zip_longest
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from ordinances import numbers, words
from ui import fields

Row = dict[str, str]
MOST_ERRORS = 5
# A spreadsheet's columns of notes and its rows of totals are accepted, and ignored.
PASSED_OVER = ("note", "notes", "remarks", "comment", "comments")
TOTAL = re.compile(r"(grand|sub)?totals?|weightedaverage")
# In a line with commas between its cells, "12,000" could be one cell or two.
THOUSANDS = re.compile(r"(?:^|,)\s*\d{1,3},\d{3}(?:\.\d*)?\s*(?:,|$)")
_QUOTED = re.compile(r'"[^"]*"')
_SPARE_LINES = 5  # For a title, the headings and totals.
_Line = tuple[int, list[str]]  # A line's number, and its cells.


def plain(text: str) -> str:
    """A word as it is compared: without its case, spacing or punctuation."""
    return "".join(re.findall(r"[^\W_]|%", text.casefold()))


class Word(fields.Line):
    """A cell that must be one of a few words. `spellings` gives the other ways in which each may be written."""

    def __init__(self, spellings: Mapping[str, Iterable[str]], **options: Any) -> None:
        super().__init__(**options)
        self.words = list(spellings)
        self.meanings = {}
        for word, others in spellings.items():
            for spelling in word, *others:
                self.meanings[plain(spelling)] = word

    def to_python(self, value: Any) -> str:
        text = super().to_python(value)
        if text and plain(text) not in self.meanings:
            raise ValidationError(f"“{text}” is not {words.listed(self.words, 'or')}.")
        return self.meanings.get(plain(text), "")


@dataclass(frozen=True)
class Column:
    """One column of a table. `also` lists other headings that it may be pasted under.

    In a column that `repeats`, an empty cell takes the value above it, as under a spreadsheet's merged cell.
    """

    key: str
    heading: str
    field: forms.Field
    also: Sequence[str] = ()
    repeats: bool = False

    def read(self, cell: str) -> str:
        """Check a cell with the column's field, and return the text to store."""
        value = self.field.clean(cell)
        if value is None:
            return ""
        if isinstance(value, Decimal):
            return fields.as_typed(value).replace(",", "")
        return fields.as_typed(value)


class Rows(fields.Text):
    """A table in one text box. It cleans to a list of rows, each of which maps a column's key to its text.

    With a line of headings, the columns can come in any order. Without one, they must be in the order of `columns`.
    """

    def __init__(
        self, columns: Sequence[Column], *, most: int, example: str, help_text: str = "", **options: Any
    ) -> None:
        super().__init__(
            rows=5,
            max_length=most * 300,
            required=False,
            strip=False,
            help_text=f"{help_text} Up to {most} rows.",
            **options,
        )
        self.columns = columns
        self.most = most
        self.example = example
        self.headed = _columns_by_heading(columns)
        self.widget.attrs |= {"class": "pasted", "spellcheck": "false", "wrap": "off"}
        self.template_name = "ui/rows_field.html"

    def as_typed(self, rows: Sequence[Row]) -> str:
        """Stored rows as text for the box, under a line of headings."""
        if not rows:
            return ""
        lines = [self.line(row) for row in rows]
        return "\n".join([self.line(), *lines])

    def line(self, row: Row | None = None) -> str:
        """One row as a line of text. With no row, the line of headings."""
        cells = []
        for column in self.columns:
            if row is None:
                cells.append(column.heading)
            else:
                cells.append(row.get(column.key, ""))
        return ", ".join(map(_quoted_if_needed, cells)).rstrip(", ")

    def clean(self, value: Any) -> list[Row]:
        text = (value or "").lstrip("\ufeff")  # Excel can put a byte order mark first.
        # Counted before anything is parsed, so that a huge paste is refused quickly and for the right reason.
        filled_lines = sum(bool(line.strip(" \t,;")) for line in text.splitlines())
        if filled_lines > self.most + _SPARE_LINES:
            raise self._too_many()

        rows: list[Row] = []
        errors: list[str] = []
        row_above: Row = {}
        for number, cells in self._cells(super().clean(text)):
            row, faults = self._read_row(cells, row_above)
            for fault in faults:
                errors.append(f"Line {number}, {fault}")
            rows.append(row)
            row_above = row
        if len(rows) > self.most:
            raise self._too_many()
        if errors:
            raise ValidationError(errors[:MOST_ERRORS])
        return rows

    def _read_row(self, cells: Row, row_above: Row) -> tuple[Row, list[str]]:
        """The row's checked cells, less the empty ones, and a message for each cell that is wrong."""
        row = {}
        faults = []
        for column in self.columns:
            cell = cells.get(column.key, "")
            if not cell and column.repeats:
                cell = row_above.get(column.key, "")
            try:
                text = column.read(cell)
            except ValidationError as error:
                faults.append(f"{column.heading}: {error.messages[0]}")
                continue
            if text:
                row[column.key] = text
        return row, faults

    def _too_many(self) -> ValidationError:
        return ValidationError(f"There are more than {self.most} rows, which is the most that this table takes.")

    def _cells(self, text: str) -> Iterator[tuple[int, Row]]:
        """Each line of data: its number, and its unchecked cells by their columns' keys."""
        separator = _separator_of(text)
        lines = _split(text, separator)
        order: list[Column | None] = list(self.columns)
        headings_at = self._find_headings(lines)
        if headings_at is not None:
            _refuse_data_above_headings(lines[:headings_at])
            _, headings = lines[headings_at]
            order = self._order(headings)
            lines = lines[headings_at + 1 :]

        typed_lines = text.splitlines()
        for number, cells in lines:
            if _is_total(cells):
                continue
            if separator == ",":
                fits_headings = headings_at is not None and len(cells) == len(order)
                _refuse_ambiguous_comma(number, typed_lines[number - 1], fits_headings=fits_headings)
            yield number, _by_column(number, cells, order)

    def _find_headings(self, lines: list[_Line]) -> int | None:
        for place, (_, cells) in enumerate(lines):
            if self._are_headings(cells):
                return place
        return None

    def _are_headings(self, cells: list[str]) -> bool:
        """A line of headings has no figure, and most of its cells (two at least) are headings that we know."""
        filled = list(filter(None, cells))
        if any(numbers.is_number(cell) for cell in filled):
            return False
        recognized = sum(plain(cell) in self.headed for cell in cells)
        return recognized >= 2 and recognized > len(filled) / 2

    def _order(self, headings: list[str]) -> list[Column | None]:
        """The column that each heading names. An empty heading names none."""
        order = [self.headed.get(plain(heading)) for heading in headings]
        for heading, column in zip(headings, order, strict=True):
            if heading and not column:
                raise ValidationError(f"“{heading[:40]}” is not a heading here. Use these headings: {self.line()}.")
            if column and order.count(column) > 1:
                raise ValidationError(f"Two columns are headed “{column.heading}”. Remove one of them.")
        missing = []
        for column in self.columns:
            if column.field.required and column not in order:
                missing.append(column.heading)
        if missing:
            raise ValidationError(f"The headings lack {words.listed(missing)}, which this table needs.")
        return order


def _columns_by_heading(columns: Sequence[Column]) -> dict[str, Column]:
    by_heading = {}
    for column in columns:
        for heading in column.heading, *column.also:
            by_heading[plain(heading)] = column
    for heading in PASSED_OVER:
        by_heading[heading] = Column(heading, heading, fields.Line(required=False))
    return by_heading


def _quoted_if_needed(cell: str) -> str:
    if set(cell).isdisjoint(',;"'):
        return cell
    escaped = cell.replace('"', '""')
    return f'"{escaped}"'


def _separator_of(text: str) -> str:
    """A spreadsheet pastes with tabs. Otherwise it is commas or semicolons, whichever there are more of."""
    if "\t" in text:
        return "\t"
    outside_quotes = _QUOTED.sub("", text)
    if outside_quotes.count(";") > outside_quotes.count(","):
        return ";"
    return ","


def _split(text: str, separator: str) -> list[_Line]:
    """Each line that is not blank, as cells."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    lines = []
    try:
        for typed_cells in reader:
            cells = [" ".join(cell.split()) for cell in typed_cells]
            if any(cells):
                lines.append((reader.line_num, cells))
    except csv.Error:
        raise ValidationError(f"A quotation mark is out of place, at or before line {reader.line_num}.") from None
    return lines


def _is_total(cells: list[str]) -> bool:
    return any(TOTAL.fullmatch(plain(cell)) for cell in cells)


def _refuse_data_above_headings(lines: list[_Line]) -> None:
    """A line with a single cell is taken for a title, and ignored."""
    for number, cells in lines:
        if sum(map(bool, cells)) > 1:
            raise ValidationError(f"Line {number} comes before the headings. Move it below them, or take it out.")


def _refuse_ambiguous_comma(number: int, typed: str, *, fits_headings: bool) -> None:
    # A program that writes CSV gives every line a cell for each heading, with no space after its commas.
    if fits_headings and ", " not in typed:
        return
    if THOUSANDS.search(_QUOTED.sub("x", typed)):
        raise ValidationError(
            f"In line {number}, a comma could be part of a number. Leave commas out of numbers, and put a "
            "space after each comma that separates two columns."
        )


def _by_column(number: int, cells: list[str], order: list[Column | None]) -> Row:
    row = {}
    for cell, column in zip_longest(cells, order):
        if column:
            row[column.key] = cell or ""
        elif cell:
            raise ValidationError(f"In line {number}, “{cell[:40]}” is under no heading. Move it or take it out.")
    return row

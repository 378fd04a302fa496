"""A small table, pasted from a spreadsheet or typed with commas."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from ordinances import words
from ui import fields

Row = dict[str, str]
MOST_ERRORS = 5
PASSED_OVER = ("note", "notes", "remarks", "comment", "comments")
TOTAL = re.compile(r"(grand|sub)?totals?|weightedaverage")
THOUSANDS = re.compile(r"(?:^|,)\s*\d{1,3},\d{3}(?:\.\d*)?\s*(?:,|$)")


def plain(text: str) -> str:
    """A word as it is compared: without its case, spacing or punctuation."""
    return "".join(re.findall(r"[^\W_]|%", text.casefold()))


class Word(fields.Line):
    """One of a few words, each of which has its other spellings."""

    def __init__(self, spellings: Mapping[str, Iterable[str]], **options: Any) -> None:
        super().__init__(**options)
        self.words = list(spellings)
        self.meanings = {plain(one): word for word, others in spellings.items() for one in (word, *others)}

    def to_python(self, value: Any) -> str:
        text = super().to_python(value)
        if text and plain(text) not in self.meanings:
            raise ValidationError(f"“{text}” is not {words.listed(self.words, 'or')}.")
        return self.meanings.get(plain(text), "")


@dataclass(frozen=True)
class Column:
    """One that `repeats` takes the cell above when it is empty, as under a merged cell."""

    key: str
    heading: str
    field: forms.Field
    also: Sequence[str] = ()
    repeats: bool = False

    def read(self, cell: str) -> str:
        value = self.field.clean(cell.removesuffix("%") if self.heading.endswith("(%)") else cell)
        return "" if value is None else fields.as_typed(value).replace(",", "" if hasattr(value, "as_tuple") else ",")


class Rows(fields.Text):
    """Each cell is checked by its column's field, and kept as text. Headings can put the columns in any order."""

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
        self.columns, self.most, self.example = columns, most, example
        self.headed = {plain(name): column for column in columns for name in (column.heading, *column.also)}
        self.widget.attrs |= {"class": "pasted", "spellcheck": "false", "wrap": "off"}
        self.headed |= {word: Column(word, word, fields.Line(required=False)) for word in PASSED_OVER}
        self.template_name = "ui/rows_field.html"

    def as_typed(self, rows: Sequence[Row]) -> str:
        return "\n".join([self.line(None), *map(self.line, rows)]) if rows else ""

    def line(self, row: Row | None = None) -> str:
        """With no row, the headings."""
        cells = [column.heading if row is None else row.get(column.key, "") for column in self.columns]
        quoted = ['"{}"'.format(cell.replace('"', '""')) if set(cell) & set(',;"') else cell for cell in cells]
        return ", ".join(quoted).rstrip(", ")

    def clean(self, value: Any) -> list[Row]:
        text = (value or "").lstrip("\ufeff")
        if sum(bool(line.strip(" \t,;")) for line in text.splitlines()) > self.most + 5:
            raise self._too_many()
        rows: list[Row] = []
        errors = []
        for number, cells in self._cells(super().clean(text)):
            rows.append({})
            for column in self.columns:
                above = rows[-2].get(column.key, "") if column.repeats and len(rows) > 1 else ""
                try:
                    rows[-1][column.key] = column.read(cells.get(column.key) or above)
                except ValidationError as error:
                    errors.append(f"Line {number}, {column.heading}: {error.messages[0]}")
        if len(rows) > self.most:
            raise self._too_many()
        if errors:
            raise ValidationError(errors[:MOST_ERRORS])
        return [{key: cell for key, cell in row.items() if cell} for row in rows]

    def _too_many(self) -> ValidationError:
        return ValidationError(f"There are more than {self.most} rows, which is the most that this table takes.")

    def _cells(self, text: str) -> Iterator[tuple[int, Row]]:
        separator = "\t" if "\t" in text else max(",;", key=re.sub(r'"[^"]*"', "", text).count)
        lines = _split(text, separator)
        start = next((place for place, (_, cells) in enumerate(lines) if self._are_headings(cells)), None)
        order: list[Column | None] = list(self.columns)
        if start is not None:
            if stray := next((number for number, cells in lines[:start] if sum(map(bool, cells)) > 1), None):
                raise ValidationError(f"Line {stray} comes before the headings. Move it below them, or take it out.")
            order, lines = self._order(lines[start][1]), lines[start + 1 :]
        lines = [line for line in lines if not any(TOTAL.fullmatch(plain(cell)) for cell in line[1])]
        typed = text.splitlines()
        for number, cells in lines:
            is_whole = start is not None and len(cells) == len(order) and ", " not in typed[number - 1]
            if separator == "," and not is_whole and THOUSANDS.search(re.sub(r'"[^"]*"', "x", typed[number - 1])):
                raise ValidationError(
                    f"In line {number}, a comma could be part of a number. Leave commas out of numbers, and put a "
                    "space after each of the others."
                )
            for place, cell in enumerate(cells):
                if cell and not (place < len(order) and order[place]):
                    raise ValidationError(f"In line {number}, “{cell[:40]}” is under no heading.")
            yield number, {column.key: cell for column, cell in zip(order, cells, strict=False) if column}

    def _are_headings(self, cells: list[str]) -> bool:
        has_figure = any(fields.NUMBER.fullmatch(cell) for cell in cells if cell)
        return not has_figure and sum(plain(cell) in self.headed for cell in cells) > max(1, sum(map(bool, cells)) / 2)

    def _order(self, headings: list[str]) -> list[Column | None]:
        order = [self.headed.get(plain(heading)) for heading in headings]
        for heading, column in zip(headings, order, strict=True):
            if heading and not column:
                raise ValidationError(f"“{heading[:40]}” is not a heading here. They are: {self.line()}.")
            if column and order.count(column) > 1:
                raise ValidationError(f"Two columns are headed “{column.heading}”.")
        if missing := [column.heading for column in self.columns if column.field.required and column not in order]:
            raise ValidationError(f"The headings lack {words.listed(missing)}.")
        return order


def _split(text: str, separator: str) -> list[tuple[int, list[str]]]:
    """Each row that is not blank, with the number of its line."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        rows = [(reader.line_num, [" ".join(cell.split()) for cell in cells]) for cells in reader]
    except csv.Error:
        raise ValidationError(f"A quotation mark is out of place, at or before line {reader.line_num}.") from None
    return [(number, cells) for number, cells in rows if any(cells)]

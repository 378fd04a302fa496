"""Finding a file's headings, and reading its rows under them. It changes nothing."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path
from typing import Any, TypeVar

from ordinances import words
from reports.imports import cells
from reports.imports.files import GEOMETRY, ROOM_FOR_TITLES, Cell, Line, Sheet, Unreadable, sheets_of, too_many
from ui.rows import TOTAL, plain

Value = TypeVar("Value")
Progress = Callable[[int], object]


class Skip(Exception):
    """The row is no record, and no problem."""


@dataclass(frozen=True)
class Remark:
    """`row` is the number that the spreadsheet shows. With none, it is about the whole file."""

    row: int | None
    column: str | None
    message: str


@dataclass(frozen=True)
class Field:
    """Of its `headings`, an earlier one is preferred."""

    label: str
    headings: str

    @property
    def names(self) -> list[str]:
        return [plain(name) for name in self.headings.split(", ")]


@dataclass
class Row:
    sheet: Sheet
    number: int
    cells: Mapping[str, Cell]
    headings: Mapping[str, str]
    problems: list[Remark] = field(default_factory=list)

    def read(self, key: str, how: Callable[..., Value | None], *arguments: Any) -> Value | None:
        try:
            return how(self.cells.get(key, ""), *arguments)
        except cells.Unclear as unclear:
            self.fault(key, str(unclear))
            return None

    def fault(self, key: str, message: str) -> None:
        self.problems.append(self.remark(key, message))

    def remark(self, key: str, message: str) -> Remark:
        return Remark(
            self.number, self.headings.get(key), f"Sheet “{self.sheet.name}”: " * self.sheet.is_later + message
        )


@dataclass(frozen=True)
class Layout:
    """`read` makes a record of a row, or notes the row's problems.

    With `checks_faulty`, a record that has problems is still held against the others, so that all are told at once.
    """

    fields: Mapping[str, Field]
    needed: Sequence[str]
    most_rows: int
    read: Callable[[Row], Any]
    checks_faulty: bool = False

    def guess(self, headings: Iterable[str]) -> dict[str, str]:
        known = {plain(heading): heading for heading in reversed(list(headings))}
        found = {
            key: next((known[name] for name in one.names if name in known), "") for key, one in self.fields.items()
        }
        return {key: heading for key, heading in found.items() if heading}

    def score(self, row: Sequence[Cell]) -> int:
        return len(self.guess(map(cells.text, row[:200])))


@dataclass
class Reading:
    """`places` has the row of each record, without its cells."""

    records: list[Any] = field(default_factory=list)
    places: list[Row] = field(default_factory=list)
    problems: list[Remark] = field(default_factory=list)
    skipped: list[Remark] = field(default_factory=list)
    headings: dict[str, str] = field(default_factory=dict)  # Each with a sample of what is under it.
    columns: dict[str, str] = field(default_factory=dict)

    def keep(self, sound: Callable[[Any, Row], bool]) -> None:
        """Drop the records that `sound` says no to, or finds fault with."""
        kept = []
        for record, row in zip(self.records, self.places, strict=True):
            if sound(record, row) and not row.problems:
                kept.append((record, row))
            self.problems += row.problems
        self.records, self.places = [record for record, _ in kept], [row for _, row in kept]


def read(
    path: Path, layout: Layout, chosen: Mapping[str, str], progress: Progress = bool, encoding: str = ""
) -> Reading:
    """`chosen` are the headings that a person has given for some fields, in place of the guess. One can be empty."""
    reading, count = Reading(), 0
    try:
        for sheet in sheets_of(path, layout.most_rows, layout.score, encoding):
            for row in _rows(sheet, layout, chosen, reading):
                if (count := count + 1) > layout.most_rows:
                    raise too_many(layout.most_rows)
                if not count % 2000:
                    progress(count)
                _take(row, layout, reading)
    except Unreadable as error:
        return Reading(problems=[Remark(None, None, str(error))])
    if not (count or reading.problems):
        missing = [layout.fields[key].label.lower() for key in layout.needed if key not in reading.columns]
        why = (
            f"No column was found for the {words.listed(missing)}."
            if missing and reading.headings
            else "It has no rows."
        )
        reading.problems.append(Remark(None, None, why))
    return reading


def _take(row: Row, layout: Layout, reading: Reading) -> None:
    try:
        record = None if row.problems else layout.read(row)
    except Skip as why:
        reading.skipped.append(row.remark("", str(why)))
        return
    if row.problems and not (record and layout.checks_faulty):
        reading.problems += row.problems
    else:
        row.cells = {}
        reading.records.append(record)
        reading.places.append(row)


def _rows(sheet: Sheet, layout: Layout, chosen: Mapping[str, str], reading: Reading) -> Iterator[Row]:
    filled = (line for line in sheet.lines if any(cell != "" and cells.text(cell) for cell in line[1]))
    top = list(islice(filled, ROOM_FOR_TITLES))
    if not top:
        return
    wanted = {plain(heading) for heading in chosen.values() if heading}

    def likeness(line: Line) -> tuple[int, int]:
        named = layout.score(line[1]) + sum(plain(cells.text(cell)) in wanted for cell in line[1])
        return named if named > 1 else 0, sum(cell != "" for cell in line[1])

    start = top.index(max(top, key=likeness))
    headings = [cells.text(cell) for cell in top[start][1]]
    columns = layout.guess(headings) | {
        key: next((one for one in headings if one and plain(one) == plain(heading)), "")
        for key, heading in chosen.items()
    }
    columns = {key: heading for key, heading in columns.items() if heading}
    samples = dict(zip(headings, map(cells.text, top[start + 1][1] if top[start + 1 :] else ()), strict=False))
    is_usable = all(key in columns for key in layout.needed)
    if is_usable or not reading.headings:
        reading.headings |= {one: samples.get(one, "")[:40] for one in headings if one and one != GEOMETRY}
        reading.columns = columns | reading.columns
    if not is_usable:
        reading.skipped += [Remark(None, None, f"Sheet “{sheet.name}” lacks the headings needed.")] * bool(sheet.name)
        return
    repeated = [one for one, times in Counter(map(plain, headings)).items() if times > 1]
    if twice := next((heading for heading in columns.values() if plain(heading) in repeated), None):
        reading.problems.append(Remark(top[start][0], twice, "Two columns have this heading. Rename one."))
        return
    for number, above in top[:start]:
        if sum(cell != "" for cell in above) > max(2, len(columns) / 2):
            reading.skipped.append(Row(sheet, number, {}, {}).remark("", "It is above the headings."))

    places = {key: headings.index(heading) for key, heading in columns.items()}
    places |= {"geometry": len(headings) - 1} if headings[-1] == GEOMETRY else {}
    for number, line in chain(top[start + 1 :], filled):
        row = Row(sheet, number, {key: line[place] for key, place in places.items() if place < len(line)}, columns)
        if why := _no_record(line, headings, row.cells.get(layout.needed[0], "")):
            reading.skipped.append(row.remark("", why))
            continue
        if why is None:
            row.fault("", "These headings differ from those above. Give this part a sheet of its own.")
        if any(map(cells.text, line[len(headings) :])):
            row.fault("", "It has more cells than there are headings. A comma in some text may have split it.")
        yield row


def _no_record(line: Sequence[Cell], headings: Sequence[str], key: Cell) -> str | None:
    """Why the row is passed over, if it is. None for headings that are not the sheet's own."""
    first, *others = islice(filter(None, map(cells.text, line)), 2)
    is_sparse = first[:1] in "TtGgSs" and sum(cell != "" for cell in line) <= len(headings) / 2 + 1
    if is_sparse and TOTAL.match(plain(first)) and cells.text(key) in ("", first):
        return "It is a total."
    if not others:
        return f"It has nothing but “{first[:60]}”."
    if first in headings and others[0] in headings:
        return "It repeats the headings." if list(map(cells.text, line)) == list(headings) else None
    return ""


def lost_zeros(keys: Iterable[str]) -> Callable[[str], str]:
    """Says what is wrong with a parcel number that is shorter than the others by just their leading zeros."""
    widths = Counter(len(key) for key in keys if key.startswith("0"))
    usual = max(widths, key=widths.__getitem__, default=0)

    def fault(key: str) -> str:
        is_short = key.isdigit() and not key.startswith("0") and 0 < usual - len(key) <= 2
        return f"“{key}” seems to have lost a leading zero: the others have {usual} digits." * is_short

    return fault

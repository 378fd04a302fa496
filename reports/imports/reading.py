"""Finds a file's headings, and reads the rows under them into records. It changes nothing in the database."""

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
LONGEST = 200  # Characters in a cell, unless its field says otherwise.
NUL = "The cell has a NUL character (a zero byte, shown here as \u2400)"


class Skip(Exception):
    """The row is not a record, such as a total or a road. It is listed as skipped, and does not stop the import."""


class DoubtfulSkip(Skip):
    """The row seems not to be a record, but a person should look. It is listed among the warnings too."""


@dataclass(frozen=True)
class Remark:
    """A problem, or a reason for skipping. `row` is the number that the spreadsheet shows, or None for the file."""

    row: int | None
    column: str | None
    message: str


@dataclass(frozen=True)
class Field:
    """Something that can be imported. `headings` lists what its column may be called, best first, with commas."""

    label: str
    headings: str

    @property
    def names(self) -> list[str]:
        return [plain(name) for name in self.headings.split(", ")]


@dataclass
class Row:
    """One row's cells and their headings, both by field, and the problems found in it so far."""

    sheet: Sheet
    number: int
    cells: Mapping[str, Cell]
    headings: Mapping[str, str]
    problems: list[Remark] = field(default_factory=list)

    def read(self, key: str, how: Callable[..., Value | None], *arguments: Any, longest: int = LONGEST) -> Value | None:
        """Read one cell with the function `how`. If the cell is unclear, note the problem and return None."""
        cell = self.cells.get(key, "")
        try:
            cells.require_within(cell, longest)
            return how(cell, *arguments)
        except cells.Unclear as unclear:
            self.fault(key, str(unclear))
            return None

    def fault(self, key: str, message: str) -> None:
        self.problems.append(self.remark(key, message))

    def remark(self, key: str, message: str) -> Remark:
        return self.remark_under(self.headings.get(key), message)

    def remark_under(self, heading: str | None, message: str) -> Remark:
        if self.sheet.is_later:
            message = f"Sheet “{self.sheet.name}”: {message}"
        return Remark(self.number, heading, message)


@dataclass(frozen=True)
class Layout:
    """What one kind of import expects of a file. `read` makes a record of a row, or notes the row's problems.

    With `checks_faulty`, a record that has problems is still compared with the others, so that the person learns of
    all its problems at once.
    """

    fields: Mapping[str, Field]
    needed: Sequence[str]
    most_rows: int
    read: Callable[[Row], Any]
    checks_faulty: bool = False

    def guess(self, headings: Iterable[str]) -> dict[str, str]:
        """The likeliest heading for each field that has one."""
        by_plain_name: dict[str, str] = {}
        for heading in headings:
            by_plain_name.setdefault(plain(heading), heading)
        columns = {}
        for key, wanted in self.fields.items():
            for name in wanted.names:
                if name in by_plain_name:
                    columns[key] = by_plain_name[name]
                    break
        return columns

    def score(self, row: Sequence[Cell]) -> int:
        """How many fields this row would name, if it were the headings."""
        return len(self.guess(map(cells.text, row[:200])))


@dataclass
class Reading:
    """Everything that was read from a file. `places` has the row of each record, without its cells."""

    records: list[Any] = field(default_factory=list)
    places: list[Row] = field(default_factory=list)
    problems: list[Remark] = field(default_factory=list)
    skipped: list[Remark] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)  # Worth a look, but they stop nothing.
    differences: list[tuple[int, Any]] = field(default_factory=list)  # From an earlier import, by row.
    headings: dict[str, str] = field(default_factory=dict)  # Each with a sample of what is under it.
    columns: dict[str, str] = field(default_factory=dict)  # The heading used for each field.

    def keep(self, sound: Callable[[Any, Row], bool]) -> None:
        """Keep only the records for which `sound` returns true and notes no problem on the row."""
        records = []
        places = []
        for record, row in zip(self.records, self.places, strict=True):
            if sound(record, row) and not row.problems:
                records.append(record)
                places.append(row)
            self.problems += row.problems
        self.records = records
        self.places = places


def read(
    path: Path, layout: Layout, chosen: Mapping[str, str], progress: Progress = bool, encoding: str = ""
) -> Reading:
    """Read every sheet of the file.

    `chosen` has the headings that a person picked for some fields, in place of the guess. An empty one means that
    the field is not in the file.
    """
    reading = Reading()
    count = 0
    try:
        for sheet in sheets_of(path, layout.most_rows, layout.score, encoding):
            if sheet.is_hidden:
                why = f"Sheet “{sheet.name}” is hidden, so it was not read. To import it, unhide it and save the file."
                reading.skipped.append(Remark(None, None, why))
                reading.warnings.append(reading.skipped[-1])
            for row in _rows(sheet, layout, chosen, reading):
                count += 1
                if count > layout.most_rows:
                    raise too_many(layout.most_rows)
                if count % 2000 == 0:
                    progress(count)
                _add_record(row, layout, reading)
    except Unreadable as error:
        return Reading(problems=[Remark(None, None, str(error))])
    if not count and not reading.problems:
        reading.problems.append(Remark(None, None, _why_nothing_was_read(layout, reading)))
    return reading


def _why_nothing_was_read(layout: Layout, reading: Reading) -> str:
    missing = [layout.fields[key].label.lower() for key in layout.needed if key not in reading.columns]
    if missing and reading.headings:
        return f"No column was found for the {words.listed(missing)}."
    if reading.warnings:
        return "The file has no rows, apart from any on a hidden sheet."
    return "The file has no rows."


def _add_record(row: Row, layout: Layout, reading: Reading) -> None:
    record = None
    if not row.problems:
        try:
            record = layout.read(row)
        except Skip as why:
            reading.skipped.append(row.remark("", str(why)))
            if isinstance(why, DoubtfulSkip):
                reading.warnings.append(reading.skipped[-1])
            return
    if row.problems and not (record and layout.checks_faulty):
        reading.problems += row.problems
        return
    if row.number in row.sheet.hidden_rows:
        note = "This row is hidden or filtered out, and is read like the others. Delete it to leave it out."
        reading.warnings.append(row.remark("", note))
    row.cells = {}  # They would take a lot of memory in a county's file.
    reading.records.append(record)
    reading.places.append(row)


def _rows(sheet: Sheet, layout: Layout, chosen: Mapping[str, str], reading: Reading) -> Iterator[Row]:
    """The rows under the sheet's headings. The headings, and whatever is skipped, are noted in `reading`."""
    lines = _without_blanks(sheet.lines)
    top = list(islice(lines, ROOM_FOR_TITLES))
    if not top:
        return
    start = _find_headings(top, layout, chosen)
    headings_number, heading_cells = top[start]
    below = top[start + 1 :]
    headings = [cells.text(cell) for cell in heading_cells]
    columns = _match_columns(headings, layout, chosen)
    if columns:
        reading.problems += _nuls_in(Row(sheet, headings_number, {}, {}), heading_cells, headings)

    is_usable = set(layout.needed) <= set(columns)
    # An unusable sheet's headings are offered too, if there are no others, so that a person can pick from them.
    if is_usable or not reading.headings:
        reading.headings.update(_with_samples(headings, below))
        reading.columns = columns | reading.columns  # An earlier sheet's heading wins.
    if not is_usable:
        if sheet.name:
            reading.skipped.append(Remark(None, None, f"Sheet “{sheet.name}” does not have the required columns."))
        return

    times_used = Counter(map(plain, headings))
    for heading in columns.values():
        if times_used[plain(heading)] > 1:
            reading.problems.append(Remark(headings_number, heading, "Two columns have this heading. Rename one."))
            return
    for number, line in top[:start]:
        # A title is dropped without a word, but this row is full enough to be a record.
        if _count_filled(line) > max(2, len(columns) / 2):
            reading.skipped.append(Row(sheet, number, {}, {}).remark("", "This row is above the headings."))

    places = {key: headings.index(heading) for key, heading in columns.items()}
    if headings[-1] == GEOMETRY:
        places["geometry"] = len(headings) - 1
    for number, line in chain(below, lines):
        cells_by_field = {key: line[place] for key, place in places.items() if place < len(line)}
        row = Row(sheet, number, cells_by_field, columns)
        row.problems += _nuls_in(row, line, headings)
        try:
            if not row.problems:
                _check_is_record(row, line, headings, layout)
        except Skip as why:
            reading.skipped.append(row.remark("", str(why)))
            continue
        yield row


def _nuls_in(row: Row, line: Sequence[Cell], headings: list[str]) -> list[Remark]:
    """A NUL in any column means that the file was damaged, or was written by a program that pads with them."""
    problems = []
    for place, cell in enumerate(line):
        if isinstance(cell, str) and "\0" in cell:
            heading = f"Column {place + 1}"
            if place < len(headings) and headings[place]:
                heading = headings[place][:LONGEST]
            start = max(cell.index("\0") - 20, 0)
            message = f"{NUL}: “{cells.text(cell[start : start + 30])}”. Type the cell again, or export the file again."
            problems.append(row.remark_under(heading, message))
    return problems


def _without_blanks(lines: Iterable[Line]) -> Iterator[Line]:
    for number, line in lines:
        for cell in line:
            if cell != "" and cells.text(cell):
                yield number, line
                break


def _count_filled(line: Sequence[Cell]) -> int:
    return len(line) - line.count("")


def _find_headings(top: list[Line], layout: Layout, chosen: Mapping[str, str]) -> int:
    """The index of the line that names the most fields or, failing that, of the fullest line."""
    picked = {plain(heading) for heading in chosen.values() if heading}

    def likeness(index: int) -> tuple[int, int]:
        _number, line = top[index]
        named = layout.score(line) + sum(plain(cells.text(cell)) in picked for cell in line)
        if named < 2:
            named = 0  # One match could be chance, as in a title.
        return named, _count_filled(line)

    return max(range(len(top)), key=likeness)


def _match_columns(headings: list[str], layout: Layout, chosen: Mapping[str, str]) -> dict[str, str]:
    """The heading for each field: the one that a person picked, or else the guess."""
    columns = layout.guess(headings)
    for key, picked in chosen.items():
        matches = [heading for heading in headings if heading and plain(heading) == plain(picked)]
        if matches:
            columns[key] = matches[0]
        else:
            columns.pop(key, None)
    return columns


def _with_samples(headings: list[str], below: list[Line]) -> dict[str, str]:
    """Each heading, with the start of the cell under it."""
    samples = dict.fromkeys(headings, "")
    if below:
        _number, first_line = below[0]
        for heading, cell in zip(headings, first_line, strict=False):
            samples[heading] = cells.text(cell)[:40]
    samples.pop("", None)
    samples.pop(GEOMETRY, None)
    return samples


def _check_is_record(row: Row, line: Sequence[Cell], headings: list[str], layout: Layout) -> None:
    """Skip a total, a subtitle or repeated headings. Note a problem if the row does not fit under the headings."""
    texts = filter(None, map(cells.text, line))
    first = next(texts)
    second = next(texts, "")
    # Total, Grand total or Subtotal. The first letter is tested first because this runs for every row.
    could_be_total = first[0] in "TtGgSs" and _count_filled(line) <= len(headings) / 2 + 1
    if could_be_total and TOTAL.match(plain(first)):
        # "Total Lawn Care" is an owner, if the row has a parcel or permit number too.
        identifier = cells.text(row.cells.get(layout.needed[0], ""))
        if identifier in ("", first):
            raise Skip("This row is a total.")
    if not second:
        raise Skip(f"This row has nothing but “{first[:60]}”.")
    if first in headings and second in headings:
        if list(map(cells.text, line)) == headings:
            raise Skip("This row repeats the headings.")
        row.fault("", "These headings differ from those above. Give this part a sheet of its own.")
    if any(map(cells.text, line[len(headings) :])):
        row.fault("", "This row has more cells than there are headings. A comma in some text may have split a cell.")


def lost_zeros(keys: Iterable[str]) -> Callable[[str], str]:
    """Make a check for parcel numbers whose leading zeros a spreadsheet has dropped, judging by these `keys`.

    The check returns the problem in words, or "" if there is none.
    """
    widths = Counter(len(key) for key in keys if key.startswith("0"))
    usual_width = max(widths, key=widths.__getitem__, default=0)

    def fault(key: str) -> str:
        if key.isdigit() and not key.startswith("0") and 0 < usual_width - len(key) <= 2:
            return f"“{key}” seems to have lost a leading zero: the others have {usual_width} digits."
        return ""

    return fault

"""Opens a CSV, Excel or GeoJSON file, and gives its contents as sheets of numbered rows."""

import codecs
import csv
import io
import json
import re
import subprocess
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

import charset_normalizer
import ijson
from django.conf import settings

Cell = str | int | float
Line = tuple[int, Sequence[Cell]]
GEOMETRY = "(geometry)"
# A workbook is a zip. It may unpack to this many bytes, and to this many times its own size.
MOST_UNPACKED = 2**30
MOST_INFLATION = 100
SECONDS = 300  # Allowed for opening a workbook.
ROOM_FOR_TITLES = 100  # The headings are looked for in this many rows at the top of a sheet.
SAMPLED_FEATURES = 1000  # A GeoJSON file's columns are the properties of its first features.
_ALWAYS_SMALL_ENOUGH = 2**24
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx and .xls
_SEPARATORS = ",;\t|"
_EXIT_REFUSED = 3  # unpack_workbook.py exits with this after writing its reason to stderr.
# A few accented names cannot tell Windows' encoding from the Mac's or DOS's, so those are a person's choice.
RECOGNIZED = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16 (Excel's “Unicode Text”)",
    "cp1252": "Windows (Western)",
    "mac-roman": "Mac Roman (Excel's “CSV (Macintosh)”)",
    "cp437": "DOS (Excel's “CSV (MS-DOS)”)",
}
# UTF-8 that was once read as Windows text, as in "PeÃ±a".
TWICE_ENCODED = re.compile("[a-z]Ã[\xa0-\xbf]")
# A cell format such as 000-0000-000, which shows leading zeros that the cell does not store.
PADDED = re.compile(rb'formatCode="([0\\ -]{6,})"')


class Unreadable(Exception):
    """The whole file cannot be used. The message tells the person what to do about it."""


@dataclass(frozen=True)
class Sheet:
    """One sheet of a workbook, or the whole of any other file.

    `padded_to` is the most digits to which any format in its workbook fills a number with leading zeros.
    `is_later` is true for every sheet but the first.
    """

    name: str
    lines: Iterator[Line]
    padded_to: int = 0
    is_later: bool = False


def too_many(most_rows: int) -> Unreadable:
    return Unreadable(f"The file has more than {most_rows:,} rows. Split it, and import the parts.")


def sheets_of(
    path: Path, most_rows: int, score: Callable[[Sequence[Cell]], int], encoding: str = ""
) -> Iterator[Sheet]:
    """Each sheet in the file. The kind of file is told from its first bytes, whatever its name.

    `score` says how much a row looks like the headings, which is how a CSV file's separator is chosen.
    `encoding` is one of `ENCODINGS`, where a person has chosen it.
    """
    if path.stat().st_size > settings.MAX_UPLOAD_BYTES:
        megabytes = settings.MAX_UPLOAD_BYTES // 2**20
        raise Unreadable(f"The file is larger than {megabytes} MB. Split it, and import the parts.")
    with path.open("rb") as file:
        first_bytes = file.read(1024)
    if first_bytes.startswith(_WORKBOOK_SIGNATURES):
        yield from _workbook_sheets(path, most_rows)
    elif first_bytes.removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"{"):
        yield Sheet("", _geojson_lines(path))
    else:
        text = _decoded(path.read_bytes(), encoding)
        yield Sheet("", _csv_lines(text, most_rows, score))


def _decoded(data: bytes, encoding: str) -> str:
    if encoding:
        try:
            return data.decode(encoding).lstrip("\ufeff")
        except UnicodeError:
            raise Unreadable(f"The file was not saved as {ENCODINGS[encoding]}. Choose another encoding.") from None
    best_guess = charset_normalizer.from_bytes(data, cp_isolation=RECOGNIZED, threshold=1).best()
    if best_guess is None:
        raise Unreadable(
            "The file is not CSV, Excel or GeoJSON, or its text has an unusual encoding. "
            "Choose the encoding, or save the file as “CSV UTF-8”."
        )
    return str(best_guess).lstrip("\ufeff")


def _csv_lines(text: str, most_rows: int, score: Callable[[Sequence[Cell]], int]) -> Iterator[Line]:
    if TWICE_ENCODED.search(text):
        raise Unreadable(
            "Some accented letters in the file are garbled, as in “PeÃ±a”, because two encodings were mixed. "
            "Correct them, and try again."
        )
    if "\0" in text or text.startswith("%PDF"):
        raise Unreadable("The file is not CSV, Excel or GeoJSON. Save it as one of those.")
    # A quick refusal, which leaves room for blank lines. The rows are counted exactly as they are read.
    if max(text.count("\n"), text.count("\r")) > 4 * most_rows:
        raise too_many(most_rows)

    separator = _best_separator(text[:50_000], score)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            yield number, cells
    except csv.Error:
        raise Unreadable(f"Row {number + 1} has a quotation mark that is out of place, or never closed.") from None


def _best_separator(sample: str, score: Callable[[Sequence[Cell]], int]) -> str:
    """The separator that gives the most known headings or, in a tie, the most cells."""

    def fit(separator: str) -> tuple[int, int]:
        reader = csv.reader(io.StringIO(sample, newline=""), delimiter=separator)
        rows = list(islice(reader, ROOM_FOR_TITLES))
        known_headings = max(map(score, rows), default=0)
        return known_headings, sum(map(len, rows))

    return max(_SEPARATORS, key=fit)


def _workbook_sheets(path: Path, most_rows: int) -> Iterator[Sheet]:
    padded_to = 0
    if zipfile.is_zipfile(path):
        padded_to = _check_zip_and_find_padding(path)
    with tempfile.TemporaryFile() as output:
        _unpack(path, most_rows, output)
        output.seek(0)
        unpacked = _UnpackedWorkbook(output)
        is_later = False
        while unpacked.next_name:
            name = unpacked.next_name
            lines = unpacked.next_sheet()
            yield Sheet(name, lines, padded_to, is_later)
            for _ in lines:
                pass  # Move on to the next sheet, however much of this one was read.
            is_later = True


def _unpack(path: Path, most_rows: int, output: IO[bytes]) -> None:
    """Have another process write the workbook to `output`, so that a bad one cannot use up the server's memory."""
    script = Path(__file__).with_name("unpack_workbook.py")
    command = [sys.executable, "-P", str(script), str(path), str(most_rows + ROOM_FOR_TITLES)]
    try:
        run = subprocess.run(command, stdout=output, stderr=subprocess.PIPE, timeout=SECONDS, check=False)
    except subprocess.TimeoutExpired:
        raise Unreadable("The workbook takes too long to open. Save it as CSV.") from None
    if run.returncode == _EXIT_REFUSED:
        if run.stderr == b"rows":
            raise too_many(most_rows)
        raise Unreadable(run.stderr.decode())
    if run.returncode:
        raise Unreadable("The workbook is damaged, or has a stray cell far from the rest. Try saving it as CSV.")


class _UnpackedWorkbook:
    """Reads what unpack_workbook.py wrote. Each line is JSON: a string starts a sheet, and a list is a row."""

    def __init__(self, output: IO[bytes]) -> None:
        self.output = output
        self.next_name: str | None = json.loads(output.readline() or "null")

    def next_sheet(self) -> Iterator[Line]:
        """The rows of the sheet called `next_name`. Once they run out, that names the sheet after, if there is one."""
        self.next_name = None
        for number, line in enumerate(self.output, 1):
            name_or_row = json.loads(line)
            if isinstance(name_or_row, str):
                self.next_name = name_or_row
                return
            yield number, name_or_row


def _check_zip_and_find_padding(path: Path) -> int:
    """Refuse a workbook that would unpack to too much. Otherwise return its sheets' `padded_to`."""
    size_allowed = max(MOST_INFLATION * path.stat().st_size, _ALWAYS_SMALL_ENOUGH)
    styles = b""
    try:
        with zipfile.ZipFile(path) as book:
            size = sum(part.file_size for part in book.infolist())
            if size > size_allowed or size > MOST_UNPACKED:
                raise Unreadable(
                    f"The workbook would unpack to {size // 2**20:,} MB, which is too much. Save it as CSV."
                )
            if "xl/styles.xml" in book.namelist():
                with book.open("xl/styles.xml") as part:
                    styles = part.read(2**20)
    except (zipfile.BadZipFile, OSError, RuntimeError, EOFError, zlib.error) as error:
        raise Unreadable("The workbook is damaged. Try saving it again.") from error
    return max((code.count(b"0") for code in PADDED.findall(styles)), default=0)


def _geojson_lines(path: Path) -> Iterator[Line]:
    """A row of headings, and then a row for each feature, with its geometry in the last cell."""
    with path.open("rb") as file:
        if file.read(len(codecs.BOM_UTF8)) != codecs.BOM_UTF8:
            file.seek(0)
        try:
            features: Iterator[Any] = ijson.items(file, "features.item", use_float=True)
            first_features = list(islice(features, SAMPLED_FEATURES))
            names = _property_names(first_features)
            yield 0, [*names, GEOMETRY]
            for number, feature in enumerate(chain(first_features, features), 1):
                yield number, _feature_cells(feature, names)
        except (ijson.JSONError, AttributeError, TypeError, UnicodeError) as error:
            raise Unreadable("The file is not a GeoJSON collection of features in UTF-8, or is cut short.") from error


def _property_names(features: list[Any]) -> list[str]:
    """Each name once, in the order in which they first appear."""
    names: list[str] = []
    for feature in features:
        names.extend(feature.get("properties") or ())
    return list(dict.fromkeys(names))


def _feature_cells(feature: Any, names: list[str]) -> list[Cell]:
    properties = feature.get("properties") or {}
    cells: list[Cell] = []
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

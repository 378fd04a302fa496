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
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import IO, Any

import charset_normalizer
from django.conf import settings

from reports.imports import features

Cell = str | int | float
Line = tuple[int, Sequence[Cell]]
GEOMETRY = features.GEOMETRY
# A workbook is a zip. It may unpack to this many bytes, and to this many times its own size.
MOST_UNPACKED = 2**30
MOST_INFLATION = 100
SECONDS = 300  # Allowed for opening a workbook.
ROOM_FOR_TITLES = 100  # The headings are looked for in this many rows at the top of a sheet.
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

# The csv module's own limit names no cell, and would refuse a long outline in a column that is not even imported.
csv.field_size_limit(2**31 - 1)


class Unreadable(Exception):
    """The whole file cannot be used. The message tells the person what to do about it."""


@dataclass(frozen=True)
class Sheet:
    """One sheet of a workbook, or the whole of any other file.

    `padded_to` is the most digits to which any format in its workbook fills a number with leading zeros.
    `is_later` is true for every visible sheet but the first. A hidden sheet has no lines.
    """

    name: str
    lines: Iterator[Line]
    padded_to: int = 0
    is_later: bool = False
    is_hidden: bool = False
    hidden_rows: frozenset[int] = frozenset()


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
        yield Sheet("", _layer_lines(path))
    else:
        text = _decoded(path.read_bytes(), encoding)
        yield Sheet("", _csv_lines(text, most_rows, score))


def _decoded(data: bytes, encoding: str) -> str:
    if encoding:
        try:
            return data.decode(encoding).lstrip("\ufeff")
        except UnicodeError:
            raise Unreadable(f"The file was not saved as {ENCODINGS[encoding]}. Choose another encoding.") from None
    sample = data
    if data.count(b"\0", 0, 40) < 10:
        sample = data.replace(b"\0", b"")  # Too few for UTF-16. They are damage, and would mislead the guess.
    guesses = list(charset_normalizer.from_bytes(sample, cp_isolation=RECOGNIZED, threshold=1))
    if any(guess.encoding == "utf_8" for guess in guesses):
        # Windows text is almost never valid UTF-8, but a few Chinese words among English can score better as it.
        guesses = [guess for guess in guesses if guess.encoding != "cp1252"]
    if guesses:
        with suppress(UnicodeError):
            return data.decode(guesses[0].encoding).lstrip("\ufeff")
    raise Unreadable(
        "The file is not CSV, Excel or GeoJSON, or its text has an unusual encoding. "
        "Choose the encoding, or save the file as “CSV UTF-8”."
    )


def _csv_lines(text: str, most_rows: int, score: Callable[[Sequence[Cell]], int]) -> Iterator[Line]:
    if TWICE_ENCODED.search(text):
        raise Unreadable(
            "Some accented letters in the file are garbled, as in “PeÃ±a”, because two encodings were mixed. "
            "Correct them, and try again."
        )
    separator, known_headings = _best_separator(text[:50_000], score)
    if text.startswith("%PDF") or ("\0" in text[:1000] and not known_headings):
        raise Unreadable("The file is not CSV, Excel or GeoJSON. Save it as one of those.")
    # A quick refusal, which leaves room for blank lines. The rows are counted exactly as they are read.
    if max(text.count("\n"), text.count("\r")) > 4 * most_rows:
        raise too_many(most_rows)

    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            yield number, cells
    except csv.Error:
        raise Unreadable(f"Row {number + 1} has a quotation mark that is out of place, or never closed.") from None


def _best_separator(sample: str, score: Callable[[Sequence[Cell]], int]) -> tuple[str, int]:
    """The separator that gives the most known headings or, in a tie, the most cells, and how many headings it gives."""

    def fit(separator: str) -> tuple[int, int]:
        reader = csv.reader(io.StringIO(sample, newline=""), delimiter=separator)
        rows = list(islice(reader, ROOM_FOR_TITLES))
        known_headings = max(map(score, rows), default=0)
        return known_headings, sum(map(len, rows))

    best = max(_SEPARATORS, key=fit)
    return best, fit(best)[0]


def _workbook_sheets(path: Path, most_rows: int) -> Iterator[Sheet]:
    padded_to = 0
    if zipfile.is_zipfile(path):
        padded_to = _check_zip_and_find_padding(path)
    with tempfile.TemporaryFile() as output:
        _unpack(path, most_rows, output)
        output.seek(0)
        unpacked = _UnpackedWorkbook(output)
        is_later = False
        while sheet := unpacked.coming:
            lines = unpacked.next_sheet()
            yield Sheet(sheet["name"], lines, padded_to, is_later, sheet["is_hidden"], frozenset(sheet["hidden_rows"]))
            for _ in lines:
                pass  # Move on to the next sheet, however much of this one was read.
            is_later = is_later or not sheet["is_hidden"]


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
    """Reads what unpack_workbook.py wrote. Each line is JSON: an object starts a sheet, and a list is a row."""

    def __init__(self, output: IO[bytes]) -> None:
        self.output = output
        self.coming: dict[str, Any] | None = json.loads(output.readline() or "null")

    def next_sheet(self) -> Iterator[Line]:
        """The rows of the `coming` sheet. Once they run out, that is the sheet after, if there is one."""
        self.coming = None
        for number, line in enumerate(self.output, 1):
            sheet_or_row = json.loads(line)
            if isinstance(sheet_or_row, dict):
                self.coming = sheet_or_row
                return
            yield number, sheet_or_row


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


def _layer_lines(path: Path) -> Iterator[Line]:
    try:
        yield from features.lines(path)
    except features.BadLayer as error:
        raise Unreadable(str(error)) from error

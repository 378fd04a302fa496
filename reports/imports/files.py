"""From a file, whatever its form, to sheets of numbered rows."""

import csv
import io
import json
import re
import subprocess
import sys
import tempfile
import zipfile
import zlib
from collections import deque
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
MOST_UNPACKED, MOST_INFLATION, SECONDS = 2**30, 100, 300
ROOM_FOR_TITLES, SAMPLED_FEATURES = 100, 1000
# A few accented names cannot tell Windows' encoding from the Mac's or DOS's, so those are a person's choice.
RECOGNIZED = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16 (Excel's “Unicode Text”)",
    "cp1252": "Windows (Western)",
    "mac-roman": "Mac Roman (Excel's “CSV (Macintosh)”)",
    "cp437": "DOS (Excel's “CSV (MS-DOS)”)",
}
TWICE_ENCODED = re.compile("[a-z]Ã[\xa0-\xbf]")
PADDED = re.compile(rb'formatCode="([0\\ -]{6,})"')


class Unreadable(Exception):
    pass


@dataclass(frozen=True)
class Sheet:
    """`padded_to` is the most digits to which any format in its workbook fills a number with leading zeros."""

    name: str
    lines: Iterator[Line]
    padded_to: int = 0
    is_later: bool = False


def too_many(most_rows: int) -> Unreadable:
    return Unreadable(f"The file has more than {most_rows:,} rows. Split it, and import the parts.")


def sheets_of(
    path: Path, most_rows: int, score: Callable[[Sequence[Cell]], int], encoding: str = ""
) -> Iterator[Sheet]:
    """`score` says how much a row looks like the headings, which tells one separator from another.

    `encoding` is one of `ENCODINGS`, where a person has chosen it.
    """
    if path.stat().st_size > settings.MAX_UPLOAD_BYTES:
        raise Unreadable(
            f"The file is larger than {settings.MAX_UPLOAD_BYTES // 2**20} MB. Split it, and import the parts."
        )
    with path.open("rb") as file:
        head = file.read(1024)
    if head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        yield from _workbook(path, most_rows)
    elif head.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"{"):
        yield Sheet("", _features(path))
    else:
        yield Sheet("", _separated(_decoded(path.read_bytes(), encoding), most_rows, score))


def _decoded(data: bytes, encoding: str) -> str:
    if encoding:
        try:
            return data.decode(encoding).lstrip("\ufeff")
        except UnicodeError:
            raise Unreadable(f"The file was not saved as {ENCODINGS[encoding]}. Choose another encoding.") from None
    found = charset_normalizer.from_bytes(data, cp_isolation=RECOGNIZED, threshold=1).best()
    if found is None:
        raise Unreadable(
            "The file is not CSV, Excel or GeoJSON, or its text has an unusual encoding. "
            "Choose the encoding, or save the file as “CSV UTF-8”."
        )
    return str(found).lstrip("\ufeff")


def _separated(text: str, most_rows: int, score: Callable[[Sequence[Cell]], int]) -> Iterator[Line]:
    if TWICE_ENCODED.search(text):
        raise Unreadable("Some of its accents are garbled, as in “PeÃ±a”, from mixing two encodings. Mend them first.")
    if "\0" in text or text.startswith("%PDF"):
        raise Unreadable("The file is not CSV, Excel or GeoJSON. Save it as one of those.")
    if max(text.count("\n"), text.count("\r")) > 4 * most_rows:
        raise too_many(most_rows)

    def fit(separator: str) -> tuple[int, int]:
        rows = list(islice(csv.reader(io.StringIO(text[:50_000], newline=""), delimiter=separator), ROOM_FOR_TITLES))
        return max(map(score, rows), default=0), sum(map(len, rows))

    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=max(",;\t|", key=fit), skipinitialspace=True, strict=True
    )
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            yield number, cells
    except csv.Error:
        raise Unreadable(f"Row {number + 1} has a quotation mark that is out of place, or never closed.") from None


def _workbook(path: Path, most_rows: int) -> Iterator[Sheet]:
    padded_to = _look_inside(path) if zipfile.is_zipfile(path) else 0
    command = [
        sys.executable,
        "-P",
        str(Path(__file__).with_name("unpack_workbook.py")),
        str(path),
        str(most_rows + ROOM_FOR_TITLES),
    ]
    with tempfile.TemporaryFile() as output:
        try:
            run = subprocess.run(command, stdout=output, stderr=subprocess.PIPE, timeout=SECONDS, check=False)
        except subprocess.TimeoutExpired:
            raise Unreadable("The workbook takes too long to open. Save it as CSV.") from None
        if run.returncode == 3:
            raise too_many(most_rows) if run.stderr == b"rows" else Unreadable(run.stderr.decode())
        if run.returncode:
            raise Unreadable("The workbook is damaged, or has a stray cell far from the rest. Try saving it as CSV.")
        output.seek(0)
        names = [json.loads(output.readline() or "null")]
        for place, name in enumerate(filter(None, names)):
            lines = _unpacked(output, names)
            yield Sheet(name, lines, padded_to, is_later=bool(place))
            deque(lines, 0)  # To the next sheet, however much of this one was read.


def _unpacked(output: IO[bytes], names: list[str]) -> Iterator[Line]:
    """It stops at the next sheet, whose name it leaves in `names`."""
    for number, line in enumerate(output, 1):
        if isinstance(row := json.loads(line), str):
            names.append(row)
            return
        yield number, row


def _look_inside(path: Path) -> int:
    try:
        with zipfile.ZipFile(path) as book:
            size = sum(part.file_size for part in book.infolist())
            if size > min(MOST_UNPACKED, max(MOST_INFLATION * path.stat().st_size, 2**24)):
                raise Unreadable(
                    f"The workbook would unpack to {size // 2**20:,} MB, which is too much. Save it as CSV."
                )
            styles = b""
            if "xl/styles.xml" in book.namelist():
                with book.open("xl/styles.xml") as part:
                    styles = part.read(2**20)
    except (zipfile.BadZipFile, OSError, RuntimeError, EOFError, zlib.error) as error:
        raise Unreadable("The workbook is damaged. Try saving it again.") from error
    return max((code.count(b"0") for code in PADDED.findall(styles)), default=0)


def _features(path: Path) -> Iterator[Line]:
    """Each feature is a row, under the names of the first features' properties."""
    with path.open("rb") as file:
        file.seek(3 if file.read(3) == b"\xef\xbb\xbf" else 0)
        try:
            features: Iterator[Any] = ijson.items(file, "features.item", use_float=True)
            first = list(islice(features, SAMPLED_FEATURES))
            names = list(dict.fromkeys(name for one in first for name in one.get("properties") or ()))
            yield 0, [*names, GEOMETRY]
            for number, feature in enumerate(chain(first, features), 1):
                said = feature.get("properties") or {}
                cells = [
                    value if type(value := said.get(name, "")) in (int, float) else str(value or "") for name in names
                ]
                yield number, [*cells, json.dumps(feature["geometry"]) if feature.get("geometry") else ""]
        except (ijson.JSONError, AttributeError, TypeError, UnicodeError) as error:
            raise Unreadable("The file is not a GeoJSON collection of features in UTF-8, or is cut short.") from error

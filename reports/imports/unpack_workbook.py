"""Writes a workbook out as lines of JSON: each sheet's name, and then its rows.

It runs as a process of its own, under a limit of memory: one cell in a far corner makes the reader allocate them all.
"""

import json
import re
import sys
import zipfile
from datetime import datetime
from pathlib import Path

from python_calamine import CalamineWorkbook, PasswordError

MEMORY = 3 * 2**30
CHUNK = 2**22
OVERLAP = 200  # Bytes kept from the last chunk, in case a cell's tag was cut in two.
ERROR_CELL = re.compile(rb'<c [^>]*?r="([A-Z]+\d+)"[^>]*? t="e"')


def error_cell(path: Path) -> str:
    """The address of a cell that shows an error such as #REF!, if any does. Calamine would read it as empty."""
    with zipfile.ZipFile(path) as book:
        for name in book.namelist():
            if not name.startswith("xl/worksheets/"):
                continue
            with book.open(name) as sheet:
                text = b""
                while chunk := sheet.read(CHUNK):
                    text = text[-OVERLAP:] + chunk
                    if b' t="e"' in text and (match := ERROR_CELL.search(text)):
                        return match[1].decode()
    return ""


def plain(cell: object) -> object:
    """The cell as text or a number, which JSON can hold."""
    if isinstance(cell, datetime):
        return str(cell.date())
    if isinstance(cell, float) and cell.is_integer():
        return int(cell)
    if type(cell) in (str, int, float):
        return cell
    return str(cell)


def unpack(path: Path, most_rows: int) -> str:
    """Write the workbook to stdout. Return what is wrong with it, if anything: "rows" means that it has too many."""
    if zipfile.is_zipfile(path) and (address := error_cell(path)):
        return f"Cell {address} shows an error, such as #REF! or #N/A. Correct that cell or empty it."
    with path.open("rb") as file:
        book = CalamineWorkbook.from_filelike(file)
    rows = 0
    for name in book.sheet_names:
        sheet = book.get_sheet_by_name(name)
        rows += sheet.height
        if rows > most_rows:
            return "rows"
        sys.stdout.write(json.dumps(name) + "\n")
        if sheet.height:
            for row in sheet.iter_rows():
                sys.stdout.write(json.dumps([plain(cell) for cell in row]) + "\n")
    return ""


if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    try:
        fault = unpack(Path(sys.argv[1]), int(sys.argv[2]))
    except PasswordError:
        fault = "The workbook is locked with a password. Save a copy without one."
    if fault:
        sys.stderr.write(fault)
        sys.exit(3)

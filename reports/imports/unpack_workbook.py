"""Writes a workbook out as lines of JSON: each sheet's name, and then its rows.

It runs as a process of its own, under a limit of memory: one cell in a far corner makes the reader allocate them all.
"""

import json
import re
import sys
import zipfile
from datetime import date, datetime
from pathlib import Path

from python_calamine import CalamineWorkbook, PasswordError

MEMORY, CHUNK, OVERLAP = 3 * 2**30, 2**22, 200
ERROR_CELL = re.compile(rb'<c [^>]*?r="([A-Z]+\d+)"[^>]*? t="e"')


def error_cell(path: Path) -> str:
    """The reader gives a cell such as #REF! as empty, which would lose it in silence."""
    with zipfile.ZipFile(path) as book:
        for name in (name for name in book.namelist() if name.startswith("xl/worksheets/")):
            with book.open(name) as sheet:
                text = b""
                while chunk := sheet.read(CHUNK):
                    text = text[-OVERLAP:] + chunk
                    if b' t="e"' in text and (found := ERROR_CELL.search(text)):
                        return found[1].decode()
    return ""


def plain(cell: object) -> object:
    if isinstance(cell, date):
        return str(cell.date() if isinstance(cell, datetime) else cell)
    if isinstance(cell, float) and cell.is_integer():
        return int(cell)
    return cell if type(cell) in (str, int, float) else str(cell)


def unpack(path: Path, most_rows: int) -> str:
    """What is wrong, if anything is."""
    if zipfile.is_zipfile(path) and (cell := error_cell(path)):
        return f"Cell {cell} shows an error, such as #REF! or #N/A. Mend it or empty it."
    with path.open("rb") as file:
        book = CalamineWorkbook.from_filelike(file)
    for name in book.sheet_names:
        sheet = book.get_sheet_by_name(name)
        if (most_rows := most_rows - sheet.height) < 0:
            return "rows"
        sys.stdout.write(json.dumps(name) + "\n")
        for row in sheet.iter_rows() if sheet.height else ():
            sys.stdout.write(json.dumps([plain(cell) for cell in row]) + "\n")
    return ""


if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    try:
        fault = unpack(Path(sys.argv[1]), int(sys.argv[2]))
    except PasswordError:
        fault = "It is locked with a password. Save a copy without one."
    if fault:
        sys.stderr.write(fault)
        sys.exit(3)

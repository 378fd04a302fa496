"""Writing spreadsheets in which text stays text: a leading zero is kept, and nothing becomes a formula or a link."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from itertools import chain

from django.http import FileResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.text import slugify
from xlsxwriter import Workbook

from ordinances.wisconsin import local_day


def workbook(title: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> io.BytesIO:
    """An Excel file with one sheet. A Decimal is written as money."""
    output = io.BytesIO()
    with Workbook(output, {"in_memory": True}) as book:
        sheet = book.add_worksheet(re.sub(r"[^\w ]", "", title)[:31])
        text = book.add_format({"num_format": "@"})
        money = book.add_format({"num_format": "$#,##0.00"})
        day = book.add_format({"num_format": "m/d/yyyy"})
        sheet.write_row(0, 0, columns, book.add_format({"bold": True}))
        for number, row in enumerate(rows, 1):
            for column, value in enumerate(row):
                if isinstance(value, Decimal):
                    sheet.write_number(number, column, float(value), money)
                elif isinstance(value, date):
                    sheet.write_datetime(number, column, local_day(value), day)
                elif isinstance(value, int | float):
                    sheet.write_number(number, column, value)
                elif value is None:
                    sheet.write_string(number, column, "", text)
                else:
                    sheet.write_string(number, column, str(value), text)
        sheet.freeze_panes(1, 0)
        sheet.autofit()
    output.seek(0)
    return output


def csv_lines(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[bytes]:
    """A CSV file, a line at a time. It starts with the byte order mark by which Excel recognizes UTF-8."""
    yield codecs.BOM_UTF8
    for row in chain([columns], rows):
        line = io.StringIO()
        csv.writer(line).writerow(map(_in_csv, row))
        yield line.getvalue().encode()


def _in_csv(value: object) -> object:
    if value is None or isinstance(value, Decimal | int | float | date):
        return value
    text = str(value)
    if text.lstrip().startswith(("=", "+", "-", "@")):
        return f"'{text}"  # The apostrophe keeps a spreadsheet from running the text as a formula.
    return text


def download(form: str, title: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> HttpResponseBase:
    """A response that saves the rows as a file: CSV if `form` is "csv", and otherwise an Excel workbook."""
    if form != "csv":
        return FileResponse(workbook(title, columns, rows), as_attachment=True, filename=f"{slugify(title)}.xlsx")
    disposition = {"Content-Disposition": f'attachment; filename="{slugify(title)}.csv"'}
    return StreamingHttpResponse(csv_lines(columns, rows), content_type="text/csv; charset=utf-8", headers=disposition)

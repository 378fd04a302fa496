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
    output = io.BytesIO()
    with Workbook(output, {"in_memory": True}) as book:
        sheet = book.add_worksheet(re.sub(r"[^\w ]", "", title)[:31])
        text, money, day = (book.add_format({"num_format": code}) for code in ("@", "$#,##0.00", "m/d/yyyy"))
        sheet.write_row(0, 0, columns, book.add_format({"bold": True}))
        for number, row in enumerate(rows, 1):
            for column, value in enumerate(row):
                if isinstance(value, Decimal):
                    sheet.write_number(number, column, float(value), money)
                elif isinstance(value, date):
                    sheet.write_datetime(number, column, local_day(value), day)
                elif isinstance(value, int | float):
                    sheet.write_number(number, column, value)
                else:
                    sheet.write_string(number, column, "" if value is None else str(value), text)
        sheet.freeze_panes(1, 0)
        sheet.autofit()
    output.seek(0)
    return output


def csv_lines(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[bytes]:
    """It starts with the mark by which Excel knows UTF-8. An apostrophe goes before text that could be a formula."""
    yield codecs.BOM_UTF8
    for row in chain([columns], rows):
        line = io.StringIO()
        csv.writer(line).writerow(map(_in_csv, row))
        yield line.getvalue().encode()


def _in_csv(value: object) -> object:
    if value is None or isinstance(value, Decimal | int | float | date):
        return value
    return f"'{value}" if str(value).lstrip().startswith(("=", "+", "-", "@")) else str(value)


def download(form: str, title: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> HttpResponseBase:
    """`form` is csv, or else it is a workbook."""
    if form != "csv":
        return FileResponse(workbook(title, columns, rows), as_attachment=True, filename=f"{slugify(title)}.xlsx")
    disposition = {"Content-Disposition": f'attachment; filename="{slugify(title)}.csv"'}
    return StreamingHttpResponse(csv_lines(columns, rows), content_type="text/csv; charset=utf-8", headers=disposition)

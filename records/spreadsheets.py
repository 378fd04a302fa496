"""Writing a workbook in which text stays text: a leading zero is kept, and nothing becomes a formula or a link."""

import io
from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal

from xlsxwriter import Workbook


def workbook(title: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> io.BytesIO:
    output = io.BytesIO()
    with Workbook(output, {"in_memory": True}) as book:
        sheet = book.add_worksheet(title)
        text, money, day = (book.add_format({"num_format": code}) for code in ("@", "$#,##0.00", "m/d/yyyy"))
        sheet.write_row(0, 0, columns, book.add_format({"bold": True}))
        for number, row in enumerate(rows, 1):
            for column, value in enumerate(row):
                if isinstance(value, Decimal):
                    sheet.write_number(number, column, float(value), money)
                elif isinstance(value, date):
                    sheet.write_datetime(number, column, value, day)
                else:
                    sheet.write_string(number, column, "" if value is None else str(value), text)
        sheet.freeze_panes(1, 0)
        sheet.autofit()
    output.seek(0)
    return output

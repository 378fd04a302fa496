"""Draws the sheets and binds them into the two PDFs. After changing a sheet:

python manage.py shell -c "from siltline.demo.plan_set import binding; binding.write_both()"
"""

from io import BytesIO
from pathlib import Path

from pypdf import PdfWriter
from weasyprint import HTML

from siltline.demo.plan_set import plans
from siltline.demo.plan_set.cover import cover
from siltline.demo.plan_set.details import details
from siltline.demo.plan_set.sheet import Sheet

# Drafting programs often store a sheet on its side, as it would feed through a plotter.
STORED_SIDEWAYS = "C-4"
STYLE = """
    @page { size: 36in 24in; margin: 0 }
    @page sideways { size: 24in 36in }
    body { margin: 0 }
    svg { display: block }
    .sideways { page: sideways }
"""


def write_both() -> None:
    first = [cover(), plans.existing_conditions(), plans.grading(is_revised=False), details(), plans.temporary_access()]
    second = [cover(), plans.existing_conditions(), plans.grading(is_revised=True), details(), plans.restoration()]
    _bound(first, with_bookmarks=True).write(Path(__file__).with_name("version-1.pdf"))
    _bound(second, with_bookmarks=False).write(Path(__file__).with_name("version-2.pdf"))


def _bound(sheets: list[Sheet], *, with_bookmarks: bool) -> PdfWriter:
    pages = "".join(_page(sheet) for sheet in sheets)
    html = f'<html lang="en"><title>Invented erosion control plans</title><style>{STYLE}</style><body>{pages}'
    writer = PdfWriter(clone_from=BytesIO(HTML(string=html).write_pdf()))
    for index, sheet in enumerate(sheets):
        writer.pages[index].compress_content_streams(level=9)
        if sheet.number == STORED_SIDEWAYS:
            writer.pages[index].rotate(90)
        if with_bookmarks:
            writer.add_outline_item(title=f"{sheet.number} {sheet.title}", page_number=index)
    writer.compress_identical_objects()
    return writer


def _page(sheet: Sheet) -> str:
    marks = "".join(sheet.marks)
    if sheet.number == STORED_SIDEWAYS:
        turned = f'<g transform="translate(0 2592) rotate(-90)">{marks}</g>'
        return f'<div class="sideways"><svg width="24in" height="36in" viewBox="0 0 1728 2592">{turned}</svg></div>'
    return f'<div><svg width="36in" height="24in" viewBox="0 0 2592 1728">{marks}</svg></div>'

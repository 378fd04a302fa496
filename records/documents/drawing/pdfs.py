"""PDFs, through PDFium."""

import pypdfium2
from PIL import Image

from records.documents.drawing import page_text
from records.documents.drawing.limits import DAMAGED, LOCKED, CannotDraw

LOCKS = (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)


def opened(source: str) -> pypdfium2.PdfDocument:
    try:
        pdf = pypdfium2.PdfDocument(source)
    except pypdfium2.PdfiumError as error:
        raise CannotDraw(LOCKED if error.err_code in LOCKS else DAMAGED) from error
    pdf.init_forms()  # An engineer's seal is a form's field, and is not drawn without this.
    if pdf.formenv:
        pypdfium2.raw.FPDF_RemoveFormFieldHighlight(pdf.formenv)
    return pdf


def count_pages(source: str) -> int:
    with opened(source) as pdf:
        return len(pdf)


def page_texts(source: str, content_type: str, first: int, last: int) -> list[str]:
    with opened(source) as pdf:
        return page_text.texts(pdf, first, last)


def picture(source: str, page: int, long_side: int) -> Image.Image:
    with opened(source) as pdf:
        sheet = pdf[page - 1]
        image: Image.Image = sheet.render(scale=long_side / max(sheet.get_size())).to_pil()
        return image


def save_plain_copy(source: str, target: str) -> None:
    """Write a copy that any library can read: repaired, not encrypted, and with a picture of each filled field."""
    with opened(source) as pdf:
        if pdf.formenv:
            for sheet in pdf:  # Loading a page draws those of its fields that came with no picture.
                sheet.close()
        pdf.save(target, flags=pypdfium2.raw.FPDF_REMOVE_SECURITY)

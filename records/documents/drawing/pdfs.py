"""PDFs, through PDFium."""

import ctypes
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice
from typing import IO, Any

import pypdfium2
from PIL import Image
from pypdfium2 import raw

from records.documents.drawing import page_text
from records.documents.drawing.limits import DAMAGED, LOCKED, CannotDraw

LOCKS = (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
Box = tuple[float, float, float, float]  # Left, bottom, right and top, in the page's own coordinates.
FINEST_DPI = 300
MOST_WORDS = 50_000
GRID = 100_000  # PDFium gives positions in whole pixels, so it is asked about a very large page.


def opened(source: str) -> pypdfium2.PdfDocument:
    try:
        pdf = pypdfium2.PdfDocument(source)
    except pypdfium2.PdfiumError as error:
        raise CannotDraw(LOCKED if error.err_code in LOCKS else DAMAGED) from error
    pdf.init_forms()  # An engineer's seal is a form's field, and is not drawn without this.
    if pdf.formenv:
        raw.FPDF_RemoveFormFieldHighlight(pdf.formenv)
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


def list_sheets(source: str) -> list[dict[str, Any]]:
    """No page is loaded for this, so it is quick however many there are."""
    with opened(source) as pdf:
        bookmarks: dict[int | None, str] = {}
        for bookmark in pdf.get_toc():
            if destination := bookmark.get_dest():
                bookmarks[destination.get_index()] = bookmark.get_title()  # The innermost comes last.
        sheets = []
        for index in range(len(pdf)):
            width, height = pdf.get_page_size(index)
            pixels = round(max(width, height) / 72 * FINEST_DPI)
            title = bookmarks.get(index) or pdf.get_page_label(index)
            sheets.append({"width": width, "height": height, "pixels": pixels, "bookmark": title, "is_to_size": True})
        return sheets


@lru_cache(maxsize=2)
def _loaded(source: str, page: int) -> pypdfium2.PdfPage:
    """Loading a page costs as much as many tiles. Each has its own document, which would otherwise only grow."""
    return opened(source)[page - 1]


def size_of(source: str, page: int) -> tuple[float, float]:
    width, height = _loaded(source, page).get_size()
    return width, height


def region(source: str, page: int, whole: tuple[int, int], box: tuple[int, int, int, int]) -> Image.Image:
    """The pixels inside `box` of the page, if it were drawn at the size `whole`."""
    sheet = _loaded(source, page)
    left, top, right, bottom = box
    # The page's own `render` rounds a crop, and would leave seams between tiles.
    bitmap = pypdfium2.PdfBitmap.new_native(right - left, bottom - top, raw.FPDFBitmap_BGRx, rev_byteorder=True)
    bitmap.fill_rect((255, 255, 255, 255), 0, 0, bitmap.width, bitmap.height)
    how = (bitmap, sheet, -left, -top, *whole, 0, raw.FPDF_ANNOT | raw.FPDF_REVERSE_BYTE_ORDER)
    raw.FPDF_RenderPageBitmap(*how)
    if sheet.formenv:
        raw.FPDF_FFLDraw(sheet.formenv, *how)
    image: Image.Image = bitmap.to_pil().convert("RGB")
    return image


def words(source: str, page: int) -> list[tuple[str, float, float, float, float]]:
    """Each word with its left, top, right and bottom, as fractions of the sheet."""
    sheet = _loaded(source, page)
    found = []
    for word, (left, bottom, right, top) in islice(chain(_printed(sheet), _noted(sheet)), MOST_WORDS):
        across, down = zip(_as_seen(sheet, left, bottom), _as_seen(sheet, right, top), strict=True)
        if min(across) < max(across) and min(down) < max(down):  # Otherwise it is cropped off the sheet.
            found.append((word, min(across), min(down), max(across), max(down)))
    return found


def _printed(sheet: pypdfium2.PdfPage) -> Iterator[tuple[str, Box]]:
    text = sheet.get_textpage()
    # One character for each that PDFium counts, so that a word's position in the string finds its box.
    codes = (raw.FPDFText_GetUnicode(text, index) for index in range(text.count_chars()))
    letters = "".join(chr(code) if 32 < code < 0xD800 or 0xE000 <= code < 0x110000 else " " for code in codes)
    word = ""
    boxes: list[Box] = []
    for piece in re.finditer(r"\S+", letters):
        first, last = text.get_charbox(piece.start(), loose=True), text.get_charbox(piece.end() - 1, loose=True)
        # Where lettering is turned, PDFium puts a line break of its own between the letters of one word.
        is_same_word = word and raw.FPDFText_IsGenerated(text, piece.start() - 1) and _touch(boxes[-1], first)
        if word and not is_same_word:
            yield word, _around(boxes)
            word, boxes = "", []
        word += piece[0]
        boxes += [first, last]
    if word:
        yield word, _around(boxes)


def _touch(first: Box, second: Box) -> bool:
    """Whether two letters are much nearer than a space would leave them."""
    gap = max(first[0] - second[2], second[0] - first[2], first[1] - second[3], second[1] - first[3])
    return gap < max(first[2] - first[0], first[3] - first[1]) / 10


def _around(boxes: list[Box]) -> Box:
    lefts, bottoms, rights, tops = zip(*boxes, strict=True)
    return min(lefts), min(bottoms), max(rights), max(tops)


def _noted(sheet: pypdfium2.PdfPage) -> Iterator[tuple[str, Box]]:
    """AutoCAD draws its own fonts as lines, and puts each label's words in an annotation. Fields are read too."""
    for index in range(raw.FPDFPage_GetAnnotCount(sheet)):
        note = raw.FPDFPage_GetAnnot(sheet, index)
        box, buffer = raw.FS_RECTF(), (raw.FPDF_WCHAR * 2000)()
        raw.FPDFAnnot_GetRect(note, box)
        key = b"V" if raw.FPDFAnnot_GetSubtype(note) == raw.FPDF_ANNOT_WIDGET else b"Contents"
        raw.FPDFAnnot_GetStringValue(note, key, buffer, ctypes.sizeof(buffer))
        raw.FPDFPage_CloseAnnot(note)
        for word in bytes(buffer).decode("utf-16-le", "ignore").rstrip("\0").split():
            yield word, (box.left, box.bottom, box.right, box.top)


def _as_seen(sheet: pypdfium2.PdfPage, x: float, y: float) -> tuple[float, float]:
    across, down = ctypes.c_int(), ctypes.c_int()
    raw.FPDF_PageToDevice(sheet, 0, 0, GRID, GRID, 0, x, y, across, down)
    return min(max(across.value / GRID, 0), 1), min(max(down.value / GRID, 0), 1)


def save_plain_copy(source: str, target: str | IO[bytes]) -> None:
    """Write a copy that any library can read: repaired, not encrypted, and with a picture of each filled field."""
    with opened(source) as pdf:
        if pdf.formenv:
            for sheet in pdf:  # Loading a page draws those of its fields that came with no picture.
                sheet.close()
        pdf.save(target, flags=raw.FPDF_REMOVE_SECURITY)

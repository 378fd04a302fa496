"""Pages of text as a PDF, in a font that every viewer has."""

import io

from pypdf import PdfWriter
from pypdf.generic import ContentStream, DictionaryObject, NameObject

FONT = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Courier", "/Encoding": "/WinAnsiEncoding"}


def pdf_of(pages: list[str]) -> bytes:
    writer = PdfWriter()
    font = DictionaryObject({NameObject(key): NameObject(value) for key, value in FONT.items()})
    fonts = DictionaryObject({NameObject("/F1"): font})
    for text in pages:
        page = writer.add_blank_page(612, 792)
        page[NameObject("/Resources")] = DictionaryObject({NameObject("/Font"): fonts})
        lines = [f"<{line.encode('cp1252').hex()}> Tj T*" for line in text.splitlines()]
        content = ContentStream(None, writer)
        content.set_data(f"BT /F1 8.5 Tf 12 TL 45 745 Td {' '.join(lines)} ET".encode())
        page.replace_contents(content)
    output = io.BytesIO()
    writer.write(output)
    return output.getvalue()

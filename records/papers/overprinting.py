"""Printing over a page without reading what is on it, which may be far too much to unpack."""

from typing import Any

from pypdf import PageObject, PdfWriter, Transformation
from pypdf.generic import ArrayObject, DecodedStreamObject, DictionaryObject, NameObject

from records.papers.pdf_objects import pdf_object

HELVETICA = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Helvetica-Bold"}  # Every PDF reader has it.


class ShownPage:
    """A page as a person sees it: cropped and turned, in points from its bottom left corner."""

    def __init__(self, sheet: PageObject) -> None:
        crop, media = _ordered(sheet.cropbox), _ordered(sheet.mediabox)
        left, bottom = max(crop[0], media[0]), max(crop[1], media[1])
        right, top = min(crop[2], media[2]), min(crop[3], media[3])
        turned = sheet.rotation % 360 // 90 * 90
        self.width, self.height = right - left, top - bottom
        if turned in (90, 270):
            self.width, self.height = self.height, self.width
        corner = {0: (left, bottom), 90: (right, bottom), 180: (right, top), 270: (left, top)}[turned]
        # From what is seen to the page's own coordinates.
        self.matrix = Transformation().rotate(turned).translate(*corner)


def _ordered(box: Any) -> tuple[float, float, float, float]:
    """A PDF may name any two opposite corners."""
    x1, y1, x2, y2 = map(float, box)
    return min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)


def print_over(writer: PdfWriter, sheet: PageObject, drawing: str, resources: dict[str, dict[str, Any]]) -> None:
    """Add `drawing`, which is PDF operators in the coordinates of `ShownPage`, and the resources that it names."""
    # Copied, because pages may share them.
    own = _copy_of(sheet, "/Resources")
    for kind, named in resources.items():
        own[NameObject(kind)] = DictionaryObject(_copy_of(own, kind) | pdf_object(named))
    sheet[NameObject("/Resources")] = own

    contents = sheet.get("/Contents", ArrayObject())
    before = contents.get_object() if isinstance(contents.get_object(), ArrayObject) else [contents]
    matrix = " ".join(f"{number:f}" for number in ShownPage(sheet).matrix.ctm)
    after = f"\nQ /Artifact BMC q {matrix} cm {drawing} Q EMC"
    sheet[NameObject("/Contents")] = ArrayObject([_stream(writer, "q\n"), *before, _stream(writer, after)])


def _copy_of(holder: DictionaryObject, key: str) -> DictionaryObject:
    found = holder.get(key, DictionaryObject()).get_object()
    return DictionaryObject(found.items() if isinstance(found, DictionaryObject) else ())


def _stream(writer: PdfWriter, operators: str) -> Any:
    stream = DecodedStreamObject()
    stream.set_data(operators.encode("ascii"))
    return writer._add_object(stream)

"""Copies of a plan with something added: the reviewer's comments as annotations, or the village's stamp."""

import io
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

import pypdfium2
from pypdf import PageObject, PdfReader, PdfWriter
from pypdf.generic import DecodedStreamObject, TextStringObject

from records.documents.drawing import pdfs, pictures, tiles
from records.documents.drawing.limits import PDF
from records.documents.drawing.places import CLOUD, PIN, Place, Point
from records.documents.drawing.stamp_size import stamp_box
from records.papers.binding import as_picture
from records.papers.overprinting import HELVETICA, ShownPage, print_over
from records.papers.pdf_objects import pdf_object

SCAN_PIXELS = 7200  # 200 dpi on a 36-inch sheet.
RED = [0.78, 0.12, 0.12]
PRINTS = 4


def plain_copy(source: str, content_type: str, target: str | IO[bytes]) -> None:
    """A PDF that any library can read. A scan keeps the size of its sheets."""
    if content_type == PDF:
        pdfs.save_plain_copy(source, target)
    else:
        _scan_as_pdf(source, content_type).save(target)


@contextmanager
def _copy(source: str, content_type: str, target: str) -> Iterator[PdfWriter]:
    """The file as a PDF that can be added to. Its layers and bookmarks stay, and its fields become pictures."""
    with tempfile.TemporaryFile() as plain:
        plain_copy(source, content_type, plain)
        writer = PdfWriter(clone_from=PdfReader(plain))
    for key in "/AcroForm", "/Perms", "/DSS":
        writer.root_object.pop(key, None)
    for annotation in _annotations(writer):
        if annotation.get("/Subtype") == "/Widget":
            picture = as_picture(annotation)
            annotation.clear()
            annotation.update(picture)
    yield writer
    writer.write(target)


def _annotations(pdf: PdfWriter) -> Iterator[Any]:
    for sheet in pdf.pages:
        for reference in sheet.annotations or []:
            if isinstance(reference.get_object(), dict):
                yield reference.get_object()


def _scan_as_pdf(source: str, content_type: str) -> pypdfium2.PdfDocument:
    pdf = pypdfium2.PdfDocument.new()
    for page, size in enumerate(pictures.list_sheets(source, content_type), 1):
        image = pypdfium2.PdfImage.new(pdf)
        jpeg = tiles.as_jpeg(pictures.picture(source, content_type, page, SCAN_PIXELS))
        image.load_jpeg(io.BytesIO(jpeg), inline=True)
        image.set_matrix(pypdfium2.PdfMatrix().scale(size["width"], size["height"]))
        sheet = pdf.new_page(size["width"], size["height"])
        sheet.insert_obj(image)
        sheet.gen_content()
    return pdf


def is_signed(source: str, content_type: str) -> bool:
    if content_type != PDF:
        return False
    with pdfs.opened(source) as pdf:
        signatures = [
            pypdfium2.raw.FPDF_GetSignatureObject(pdf, n) for n in range(pypdfium2.raw.FPDF_GetSignatureCount(pdf))
        ]
        return any(pypdfium2.raw.FPDFSignatureObj_GetContents(signature, None, 0) for signature in signatures)


def stamped(source: str, content_type: str, target: str, stamp_pdf: bytes, middles: list[Point]) -> None:
    """Print the stamp on each sheet, upright, around that sheet's point in `middles`."""
    stamp = PdfReader(io.BytesIO(stamp_pdf)).pages[0]
    with _copy(source, content_type, target) as writer:
        contents = stamp.get_contents()
        assert contents is not None
        form = _form(writer, contents.get_data(), stamp.mediabox, stamp["/Resources"].clone(writer))
        for sheet, middle in zip(writer.pages, middles, strict=True):
            shown = ShownPage(sheet)
            left, _, right, bottom = stamp_box(shown.width, shown.height, middle).on(shown.width, shown.height)
            scale = (right - left) / float(stamp.mediabox.width)
            drawing = f"{scale:f} 0 0 {scale:f} {left:f} {shown.height - bottom:f} cm /VillageStamp Do"
            print_over(writer, sheet, drawing, {"/XObject": {"/VillageStamp": form}})


def marked_up(source: str, content_type: str, target: str, comments: list[dict[str, Any]]) -> None:
    """Each comment has a `page`, `place`, `number`, `text`, `author` and `answer`."""
    with _copy(source, content_type, target) as writer:
        for comment in comments:
            sheet = writer.pages[comment["page"] - 1]
            note = writer.add_annotation(sheet, _annotation(writer, sheet, comment))
            if comment["answer"]:
                reply = {
                    "/Type": "/Annot",
                    "/Subtype": "/Text",
                    "/Rect": note["/Rect"],
                    "/IRT": note.indirect_reference,
                }
                reply |= {"/T": TextStringObject("Applicant"), "/Contents": TextStringObject(comment["answer"])}
                # It shows in the comment's thread, and not on the sheet.
                reply["/AP"] = {"/N": _form(writer, b"", note["/Rect"], {})}
                writer.add_annotation(sheet, pdf_object(reply))


def _annotation(writer: PdfWriter, sheet: PageObject, comment: dict[str, Any]) -> Any:
    """With a picture of itself, so that every reader shows it alike."""
    shown, place = ShownPage(sheet), Place.read(comment["place"])
    size = max(shown.width, shown.height) / 110
    outline = [(x, shown.height - y) for x, y in place.outline(shown.width, shown.height, bump=size)]
    left, top = min(x for x, _ in outline), max(y for _, y in outline)
    path = " l ".join(f"{x:f} {y:f}" for x, y in outline[1:])
    color = " ".join(map(str, RED))
    drawing = (
        f"{' '.join(f'{number:f}' for number in shown.matrix.ctm)} cm {color} RG {color} rg {size / 7:f} w 1 j "
        f"{outline[0][0]:f} {outline[0][1]:f} m {path} l s "
        f"BT /Number {size * 1.3:f} Tf {left:f} {top + size / 3:f} Td ({comment['number']}) Tj ET"
    )
    reach = [(left - size / 4, min(y for _, y in outline) - size / 4)]
    reach.append((max(left + 5 * size, *(x + size / 4 for x, _ in outline)), top + 1.5 * size))
    across, up = zip(*(shown.matrix.apply_on(corner) for corner in reach), strict=True)
    box = [float(min(across)), float(min(up)), float(max(across)), float(max(up))]

    annotation = {
        "/Type": "/Annot",
        "/Subtype": "/Circle" if place.shape == PIN else "/Square",
        "/Rect": box,
        "/F": PRINTS,
        "/C": RED,
        "/T": TextStringObject(comment["author"]),
        "/Contents": TextStringObject(f"{comment['number']}. {comment['text']}"),
        "/AP": {"/N": _form(writer, drawing.encode(), box, {"/Font": {"/Number": HELVETICA}})},
    }
    if place.shape == CLOUD:
        annotation["/BE"] = {"/S": "/C", "/I": 1}
    return pdf_object(annotation)


def _form(writer: PdfWriter, operators: bytes, box: Any, resources: Any) -> Any:
    form = DecodedStreamObject()
    form.set_data(operators)
    form.update(pdf_object({"/Type": "/XObject", "/Subtype": "/Form", "/BBox": box, "/Resources": resources}))
    return writer._add_object(form)

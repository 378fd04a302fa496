"""The background job that joins a packet's parts into one PDF, with an index, bookmarks and page numbers."""

import io
import tempfile
from contextlib import ExitStack

from django.core.files import File
from django.db.models import F
from django.utils import timezone
from pypdf import PageObject, PdfReader, PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from records.documents.storing import storing
from records.locking import writing
from records.papers.issuing import page
from records.papers.rendering import to_pdf
from records.village.models import Village
from reports import paper_kinds
from reports.background import work_through
from reports.packets import models
from reports.packets.contents import Part, Unreadable, parts_of
from reports.packets.models import Packet


def build_waiting() -> None:
    work_through(models.waiting(), build)


def build(packet: Packet) -> None:
    """Build the packet's PDF and store it. A part that cannot be read is replaced by a page that says so."""
    village = Village.objects.get()
    row = Packet.objects.filter(pk=packet.pk)
    parts = list(parts_of(village, packet))
    with writing():
        row.update(parts=len(parts) + 1)  # The index is a part too.

    writer = PdfWriter()
    starts = []  # How many pages come before each part, not counting the index.
    left_out = []
    with ExitStack() as open_files:
        for done, part in enumerate(parts, 1):
            start = len(writer.pages)
            starts.append(start)
            try:
                _add(writer, PdfReader(open_files.enter_context(part.pdf())))
            except Exception as error:
                why = str(error) if isinstance(error, Unreadable) else "it could not be read"
                left_out.append(f"{part.title}: {why}")
                while len(writer.pages) > start:
                    writer.remove_page(len(writer.pages) - 1)
                kind = paper_kinds.PACKET_LEFT_OUT
                html = page(village, kind, "Not included", part=part, why=why, project=packet.project)
                _add(writer, _read(html))
            with writing():
                row.update(parts_done=done, worked_at=timezone.now())

        index = _index(village, packet, parts, starts, left_out)
        for place, sheet in enumerate(index.pages):
            writer.insert_page(sheet, place)
        _bookmark(writer, parts, [start + len(index.pages) for start in starts])
        for number, sheet in enumerate(writer.pages, 1):
            _stamp(sheet, f"Packet page {number} of {len(writer.pages)}")
        writer.add_metadata({"/Title": f"{packet}: {packet.project}"})
        writer.page_mode = "/UseOutlines"
        with tempfile.TemporaryFile() as output:
            writer.write(output)
            with storing(File(output)) as stored, writing():
                row.update(file=stored, pages=len(writer.pages), left_out=left_out, parts_done=F("parts"))


def _read(html: str) -> PdfReader:
    return PdfReader(io.BytesIO(to_pdf(html)))


def _add(writer: PdfWriter, reader: PdfReader) -> None:
    if reader.is_encrypted:
        reader.decrypt("")  # One that only forbids changes opens with no password.
    for sheet in reader.pages:
        writer.add_page(sheet, excluded_keys=["/AA", "/StructParents"])


def _index(village: Village, packet: Packet, parts: list[Part], starts: list[int], left_out: list[str]) -> PdfReader:
    """The index. Its own length moves every page number, so it is laid out again until that settles."""
    length = 1
    while True:
        rows = [{"part": part, "page": start + length + 1} for part, start in zip(parts, starts, strict=True)]
        html = page(
            village,
            paper_kinds.PACKET_INDEX,
            str(packet),
            packet=packet,
            project=packet.project,
            appeals=packet.project.appeals.order_by("id"),
            rows=rows,
            left_out=left_out,
        )
        index = _read(html)
        if len(index.pages) <= length:
            return index
        length = len(index.pages)


def _bookmark(writer: PdfWriter, parts: list[Part], starts: list[int]) -> None:
    """Bookmark each section, with its parts under it."""
    writer.add_outline_item(title="Index", page_number=0)
    section = ""
    for part, start in zip(parts, starts, strict=True):
        if part.section != section:
            section = part.section
            parent = writer.add_outline_item(title=section, page_number=start)
        if part.title != section:
            writer.add_outline_item(title=part.title, page_number=start, parent=parent)


def _stamp(sheet: PageObject, text: str) -> None:
    """Write the text at the foot of the page, upright as the page is shown, in a font that every PDF reader has."""
    box = sheet.cropbox
    size = 9 * max(1, min(box.width, box.height) / 900)
    # For each rotation of the page, the PDF text matrix that starts at the middle of its foot.
    origins = {
        0: f"1 0 0 1 {box.left + box.width / 2} {box.bottom + 16}",
        90: f"0 1 -1 0 {box.right - 16} {box.bottom + box.height / 2}",
        180: f"-1 0 0 -1 {box.left + box.width / 2} {box.top - 16}",
        270: f"0 -1 1 0 {box.left + 16} {box.bottom + box.height / 2}",
    }
    font = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Helvetica-Bold"}
    font_object = DictionaryObject({NameObject(key): NameObject(name) for key, name in font.items()})
    fonts = DictionaryObject({NameObject("/Folio"): font_object})
    content = DecodedStreamObject()
    origin = origins.get(sheet.rotation % 360, origins[0])
    half_width = size * len(text) / 4
    content.set_data(f"BT /Folio {size} Tf {origin} Tm {-half_width} 0 Td ({text}) Tj ET".encode())
    overlay = PageObject.create_blank_page(width=box.right, height=box.top)
    overlay.mediabox = sheet.mediabox
    overlay[NameObject("/Resources")] = DictionaryObject({NameObject("/Font"): fonts})
    overlay[NameObject("/Contents")] = content
    sheet.merge_page(overlay)
    sheet.compress_content_streams()

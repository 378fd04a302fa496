"""The background job that joins a packet's parts into one PDF, with an index, bookmarks and page numbers."""

import io
import tempfile

from django.core.files import File
from django.db.models import F
from django.utils import timezone
from pypdf import PageObject, PdfReader, PdfWriter

from records.documents.drawing.limits import CannotDraw
from records.documents.storing import storing
from records.locking import writing
from records.papers.binding import Binder
from records.papers.issuing import page
from records.papers.overprinting import HELVETICA, ShownPage, print_over
from records.papers.rendering import to_pdf
from records.refusals import TryLater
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

    binder = Binder()
    writer = binder.writer
    starts = []  # How many pages come before each part, not counting the index.
    left_out = []
    replaced = []
    for done, part in enumerate(parts, 1):
        starts.append(len(writer.pages))
        try:
            with part.pdf() as file:
                pages = binder.add(PdfReader(file), with_tags=part.is_ours)
            if part.is_replaced:
                replaced += [sheet.indirect_reference for sheet in pages]
        except TryLater:
            raise
        except Exception as error:
            why = str(error) if isinstance(error, Unreadable | CannotDraw) else "it could not be read"
            left_out.append(f"{part.title}: {why}")
            kind = paper_kinds.PACKET_LEFT_OUT
            html = page(village, kind, "Not included", part=part, why=why, project=packet.project)
            binder.add(_read(html), with_tags=True)
        with writing():
            row.update(parts_done=done, worked_at=timezone.now())

    index = binder.add(_index(village, packet, parts, starts, left_out), with_tags=True, first=True)
    _bookmark(writer, parts, [start + len(index) for start in starts])
    for number, sheet in enumerate(writer.pages, 1):
        warning = ". This sheet has been replaced" if sheet.indirect_reference in replaced else ""
        _number(writer, sheet, f"Packet page {number} of {len(writer.pages)}{warning}")
    writer.add_metadata({"/Title": f"{packet}: {packet.project}"})
    writer.page_mode = "/UseOutlines"
    with tempfile.TemporaryFile() as output:
        writer.write(output)
        with storing(File(output)) as stored, writing():
            row.update(file=stored, pages=len(writer.pages), left_out=left_out, parts_done=F("parts"))


def _read(html: str) -> PdfReader:
    return PdfReader(io.BytesIO(to_pdf(html)))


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


def _number(writer: PdfWriter, sheet: PageObject, text: str) -> None:
    """Write the text at the foot of the page, upright as the page is shown, in a font that every PDF reader has."""
    shown = ShownPage(sheet)
    size = 9 * max(1, min(shown.width, shown.height) / 900)
    left = shown.width / 2 - size * len(text) / 4
    print_over(writer, sheet, f"BT /Folio {size:f} Tf {left:f} 16 Td ({text}) Tj ET", {"/Font": {"/Folio": HELVETICA}})

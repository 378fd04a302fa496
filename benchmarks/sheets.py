"""The plan room's first view of a sheet, and the memory that a long set takes."""

import shutil
import tempfile
from itertools import cycle
from pathlib import Path

import pypdfium2
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from benchmarks.heavy_files import SHEET_POINTS, plan_set
from benchmarks.timing import compare
from permits.plan_room.models import room_address
from records.documents.drawing.limits import PDF, TILE
from records.documents.previews import Source
from records.side_process import SideProcess
from siltline.demo.cases import Cases
from tests.services import peak_of

SHEETS = 10  # More than the side processes keep loaded, so that each round loads its page afresh.
LINES_FOR_MEMORY = 5000


def first_view(cases: Cases, client: Client) -> dict[str, float]:
    """The room's page and the whole sheet, as a window of 1,280 by 800 asks for them, with nothing kept from before."""
    review, *_ = cases.online("Store", "1 Example Court", 9000, plan=SimpleUploadedFile("set.pdf", plan_set(SHEETS)))
    document = review.plan_files[0]
    our_pages, bare_pages = cycle(range(SHEETS)), cycle(range(SHEETS))

    def ours() -> None:
        shutil.rmtree(Source.of(document).folder, ignore_errors=True)
        page = next(our_pages) + 1
        room = client.get(room_address(review.pk, document.pk, page))
        tile = client.get(reverse("sheet_tile", args=[document.pk, page, 0, 0, 0]))
        if b'id="sheet"' not in room.content or not b"".join(tile.streaming_content).startswith(b"\xff\xd8"):
            raise SystemExit("The plan room did not show its sheet.")

    def bare() -> None:
        with pypdfium2.PdfDocument(document.file.path) as pdf:
            pdf[next(bare_pages)].render(scale=TILE / max(SHEET_POINTS)).to_pil()

    return compare(ours, bare) | {f"mb_for_{count}_sheets": peak_megabytes(count) for count in (10, 100)}


def peak_megabytes(sheets: int) -> float:
    """Of a new side process that lists a set and draws every sheet of it. The server only passes files on."""
    drafter = SideProcess("records.documents.draw_page", most_seconds=60, idle_seconds=1)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "set.pdf")
        path.write_bytes(plan_set(sheets, LINES_FOR_MEMORY))
        for page in range(1, len(drafter.ask("list_sheets", str(path), PDF)) + 1):
            assert isinstance(drafter.ask("tile", str(path), PDF, page, folder, 0, 0, 0), bytes)
        return peak_of(drafter)

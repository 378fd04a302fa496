"""From a paper's HTML to its tagged PDF."""

import hashlib
import io
from collections.abc import Iterable
from functools import lru_cache

from django.core.files.base import ContentFile
from pypdf import PdfReader

from records import heavy
from records.documents import missing
from records.documents.storing import storing
from records.failures.attempts import Attempt
from records.file_locks import file_lock
from records.locking import writing
from records.papers.binding import Binder
from records.papers.images import images_in
from records.papers.models import Paper, Rendering, Unrendered
from records.papers.typesetting import CannotRender as CannotRender
from records.papers.typesetting import typeset

LOCKS = 64


def to_pdf(html: str) -> bytes:
    return typeset(html, images_in(html))


# For a page that anyone can ask for, and that changes only with the settings.
cached_pdf = lru_cache(maxsize=2)(to_pdf)


def pdf_of(paper: Paper) -> bytes:
    """Rendered on first need. The first rendering to be stored is the paper's for good.

    If that file has gone missing, the same words are printed again, and each page says so.
    """
    try:
        return as_issued(paper)
    except missing.MissingFile:
        return reprinted(paper)


def as_issued(paper: Paper) -> bytes:
    rendering = Rendering.objects.filter(paper=paper).first() or _render(paper)
    with missing.opened(rendering.file, f"The PDF of “{paper}”") as file:
        return file.read()


def reprinted(paper: Paper) -> bytes:
    return to_pdf(paper.html.replace('<body class="', '<body class="reprint ', 1))


def _render(paper: Paper) -> Rendering:
    images = images_in(paper.html)
    # The job, the mail and a person often want a new paper at the same moment. One renders it, and the others wait.
    with heavy.PAPERS.place(), file_lock(f"paper-{paper.pk % LOCKS}"):
        if rendering := Rendering.objects.filter(paper=paper).first():
            return rendering
        pdf = typeset(paper.html, images)
        with storing(ContentFile(pdf)) as stored, writing():
            Unrendered.objects.filter(paper=paper).delete()
            return Rendering.objects.create(
                paper=paper, file=stored, sha256=hashlib.sha256(pdf).hexdigest(), size=len(pdf)
            )


def render_waiting() -> None:
    """Newest first, since someone is most likely to be waiting for that one."""
    for pk in list(Unrendered.objects.order_by("-pk").values_list("pk", flat=True)):
        paper = Paper.objects.get(pk=pk)
        attempt = Attempt(f"paper {pk}", f"Making the PDF of “{paper}”")
        if attempt.is_due():
            with attempt:
                pdf_of(paper)
                _mark_rendered(paper)


def _mark_rendered(paper: Paper) -> None:
    waiting = Unrendered.objects.filter(paper=paper)
    if waiting.exists():
        with writing():
            waiting.delete()


def merged(titled: Iterable[tuple[str, bytes]]) -> bytes:
    """One PDF for the printer, with each paper's tags and a bookmark at its start."""
    binder, output = Binder(), io.BytesIO()
    for title, pdf in titled:
        pages = binder.add(PdfReader(io.BytesIO(pdf)), with_tags=True)
        binder.writer.add_outline_item(title=title, page_number=pages[0])
    binder.declare_accessible("Letters to print")
    binder.writer.write(output)
    return output.getvalue()

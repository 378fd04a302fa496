"""From a paper's HTML to its tagged PDF."""

import hashlib
import io
import logging
import threading
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from pypdf import PdfWriter

from records.documents import previews
from records.documents.models import Document, stored_name
from records.papers.models import Paper, Rendering, Unrendered

logger = logging.getLogger(__name__)
_one_at_a_time = threading.Lock()  # Pango's font maps are not safe to share between threads.


class CannotRender(Exception):
    """The paper is safe, and can be rendered once the cause is mended."""


@cache
def _style() -> Any:
    import weasyprint

    return weasyprint.CSS(settings.ASSETS / "static" / "paper.css")


def to_pdf(html: str) -> bytes:
    try:
        # Imported here: it takes a second, and fails where Pango is missing, which must not stop the site.
        import weasyprint
        from weasyprint.urls import URLFetcher, URLFetcherResponse

        class OurFilesOnly(URLFetcher):  # type: ignore[misc]
            def fetch(self, url: str, headers: Any = None) -> Any:
                if url.startswith("seal:"):
                    with default_storage.open(url.removeprefix("seal:")) as seal:
                        return URLFetcherResponse(url, seal.read(), {"Content-Type": "image/png"})
                if url.startswith("photo:"):
                    pk, _, page = url.removeprefix("photo:").partition("/")
                    photo = previews.small_picture(Document.objects.get(pk=pk), int(page or 1), large=bool(page))
                    return URLFetcherResponse(url, photo, {"Content-Type": "image/jpeg"})
                return super().fetch(url, headers)

        with _one_at_a_time:
            document = weasyprint.HTML(string=html, url_fetcher=OurFilesOnly(allowed_protocols=["data"]))
            return bytes(document.write_pdf(stylesheets=[_style()], pdf_variant="pdf/ua-1"))
    except Exception as error:
        raise CannotRender(str(error)) from error


# For a page that anyone can ask for, and that changes only with the settings.
cached_pdf = lru_cache(maxsize=2)(to_pdf)


def pdf_of(paper: Paper) -> bytes:
    """Rendered on first need. If two renders race, the first to be stored is the paper's for good."""
    rendering = Rendering.objects.filter(paper=paper).first()
    if rendering is None:
        pdf = to_pdf(paper.html)
        stored = default_storage.save(stored_name(), ContentFile(pdf))
        made = {"file": stored, "sha256": hashlib.sha256(pdf).hexdigest(), "size": len(pdf)}
        rendering, won = Rendering.objects.get_or_create(paper=paper, defaults=made)
        if not won:
            default_storage.delete(stored)
    with rendering.file.open("rb") as file:
        return bytes(file.read())


def render_waiting() -> None:
    for pk in list(Unrendered.objects.order_by("-pk").values_list("pk", flat=True)):
        try:
            pdf_of(Paper.objects.get(pk=pk))
            Unrendered.objects.filter(pk=pk).delete()
        except CannotRender:
            logger.exception("Could not render paper %s", pk)


def merged(titled: Iterable[tuple[str, bytes]]) -> bytes:
    """One PDF for the printer. The stored papers are the accessible ones: merging drops their tags."""
    writer, output = PdfWriter(), io.BytesIO()
    for title, pdf in titled:
        writer.append(io.BytesIO(pdf), outline_item=title, import_outline=False)
    writer.write(output)
    return output.getvalue()

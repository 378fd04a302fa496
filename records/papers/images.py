"""The pictures that a paper's HTML names.

`seal:NAME` is the village's seal. `photo:ID` is a document's first page, small enough to stand beside others, and
`photo:ID/PAGE` is one of its pages, large enough to fill the sheet. `clipping:ID/PAGE/PLACE` is a marked place
on that page.
"""

import re
from collections.abc import Iterable

from django.core.files.storage import default_storage
from django.db.models import prefetch_related_objects

from records.documents import previews
from records.documents.drawing.limits import CannotDraw
from records.documents.drawing.places import Place
from records.documents.models import Document, SentFile
from records.documents.sheets import sheet_of
from records.papers.typesetting import CannotRender
from records.refusals import Refusal

# What people type is escaped in the HTML, so only our own templates can make this.
ADDRESS = re.compile(r'<img\s+src="((?:seal|photo|clipping):[^"]*)"')


def images_in(html: str) -> dict[str, bytes]:
    """By their addresses. It raises `CannotRender` if any of them is missing or cannot be drawn."""
    addresses = set(ADDRESS.findall(html))
    documents = Document.objects.select_related("project").in_bulk(
        re.findall(r"(?:photo|clipping):(\d+)", " ".join(addresses))
    )
    images = {}
    for address in addresses:
        kind, _, name = address.partition(":")
        if kind == "seal":
            images[address] = _seal(name)
        elif kind == "clipping":
            images[address] = _clipping(name, documents)
        else:
            images[address] = _photo(name, documents)
    return images


def _seal(name: str) -> bytes:
    try:
        with default_storage.open(name) as seal:
            return bytes(seal.read())
    except OSError as error:
        raise CannotRender("The file of the village's seal is missing. Add it again under Letterhead.") from error


def _photo(name: str, documents: dict[int, Document]) -> bytes:
    pk, _, page = name.partition("/")
    document = documents.get(int(pk)) if pk.isdecimal() else None
    if document is None:
        raise CannotRender(f"There is no photo with the number “{pk}”.")
    size = previews.LARGE if page else previews.SMALL
    try:
        return previews.Source.of(document).whole_page(int(page or 1), size).read_bytes()
    except CannotDraw as why:
        raise CannotRender(f"The photo “{document}” cannot be drawn, because {why}.") from why


def _clipping(name: str, documents: dict[int, Document]) -> bytes:
    pk, page, place = name.split("/")
    document = documents[int(pk)]
    try:
        return sheet_of(document, int(page)).clipping(Place.read(place)).read_bytes()
    except CannotDraw as why:
        raise CannotRender(f"A part of “{document}” cannot be drawn, because {why}.") from why


def draw_ahead(photos: Iterable[SentFile]) -> None:
    """Draw the photos that a paper is about to show. Call it before the lock is taken, because it is slow."""
    photos = list(photos)
    prefetch_related_objects(photos, "project")
    faults = []
    for photo in photos:
        try:
            previews.Source.of(photo).whole_page(1, previews.SMALL)
        except CannotDraw as why:
            faults.append(f"The report cannot show “{photo}”, because {why}.")
    if faults:
        raise Refusal(f"{' '.join(faults)} Remove it, or add it again.")

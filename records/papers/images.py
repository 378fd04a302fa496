"""The pictures that a paper's HTML names.

`seal:NAME` is the village's seal. `photo:ID` is a document's first page, small enough to stand beside others, and
`photo:ID/PAGE` is one of its pages, large enough to fill the sheet.
"""

import re
from collections.abc import Iterable

from django.core.files.storage import default_storage

from records.documents import previews
from records.documents.models import Document, SentFile
from records.papers.typesetting import CannotRender
from records.refusals import Refusal

# What people type is escaped in the HTML, so only our own templates can make this.
ADDRESS = re.compile(r'<img\s+src="((?:seal|photo):[^"]*)"')


def images_in(html: str) -> dict[str, bytes]:
    """By their addresses. It raises `CannotRender` if any of them is missing or cannot be drawn."""
    addresses = set(ADDRESS.findall(html))
    documents = Document.objects.in_bulk(re.findall(r"photo:(\d+)", " ".join(addresses)))
    images = {}
    for address in addresses:
        kind, _, name = address.partition(":")
        if kind == "seal":
            images[address] = _seal(name)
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
    picture = previews.small_picture(document, int(page or 1), large=bool(page))
    if not picture:
        raise CannotRender(f"The photo “{document}” cannot be drawn. Its file is damaged or missing.")
    return picture


def draw_ahead(photos: Iterable[SentFile]) -> None:
    """Draw the photos that a paper is about to show. Call it before the lock is taken, because it is slow."""
    damaged = [photo for photo in photos if not previews.small_picture(photo)]
    if damaged:
        names = ", ".join(f"“{photo}”" for photo in damaged)
        raise Refusal(
            f"The report cannot show {names}: it is damaged, or is not a picture. Remove it, or add it again."
        )

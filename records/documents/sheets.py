"""The sheets of a plan, a scan or a photo, as the viewer shows them. Whatever draws one may raise `CannotDraw`."""

import math
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django.urls import reverse

from records import heavy
from records.documents import lettering
from records.documents.drawing.limits import TILE
from records.documents.drawing.places import Place
from records.documents.lettering import Word
from records.documents.models import Document
from records.documents.previews import Source, write_whole

THUMBNAIL = 240
DEEPEST_LEVEL = 6


@dataclass(frozen=True)
class Sheet:
    """Its size is in points, as it is seen. Unless it `is_to_size`, as a photo is not, only its shape is true."""

    document: Document
    source: Source
    page: int
    width: float
    height: float
    pixels: int  # Along its long side, at the most that is worth drawing.
    bookmark: str
    is_to_size: bool

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return f"Sheet {self.number}" if self.number else f"Page {self.page}"

    @property
    def number(self) -> str:
        """Such as "C-3", from its bookmark, or else from its title block if its words have been read by now."""
        number = lettering.number_in_bookmark(self.bookmark)
        if not number and self.is_read:
            number = self._title_block()
        return number

    def _title_block(self) -> str:
        """Kept beside the words, which are too many to read again for every sheet in a list."""
        kept = self.source.folder / f"number-{self.page}.txt"
        if not kept.exists():
            write_whole(kept, lettering.number_in_title_block(self.words(), self.width, self.height).encode())
        return kept.read_text(encoding="utf-8")

    @property
    def title(self) -> str:
        """What its bookmark says besides its number."""
        rest = self.bookmark.replace(self.number, "", 1).strip(" -–—:_.")  # noqa: RUF001
        return "" if re.fullmatch(r"(sheet|page)?\s*\d*", rest, re.IGNORECASE) else rest[:100]

    @property
    def is_read(self) -> bool:
        return (self.source.folder / f"words-{self.page}.json").exists()

    def words(self) -> list[Word]:
        return [Word(*word) for word in self.source.read(f"words-{self.page}.json", self.page, "words", self.page)]

    def numbered(self) -> "Sheet":
        """The sheet, once its title block has been read if that is needed."""
        if not (self.number or self.is_read):
            self.words()
        return self

    def is_numbered(self, number: str) -> bool:
        """C-3, C3 and C.3 are one sheet, but C-3.1 is not C-31."""
        return bool(number) and _plainly(self.number) == _plainly(number)

    @property
    def deepest_level(self) -> int:
        return min(max(math.ceil(math.log2(max(self.pixels, 1) / TILE)), 0), DEEPEST_LEVEL)

    def has_tile(self, level: int, column: int, row: int) -> bool:
        if level > self.deepest_level:
            return False
        tiles_a_point: float = 2**level / max(self.width, self.height)
        return column < self.width * tiles_a_point and row < self.height * tiles_a_point

    def _part(self, name: str, work: str, *arguments: Any) -> Path:
        return self.source.drawn(name, self.page, work, self.page, str(self.source.folder), *arguments)

    def tile(self, level: int, column: int, row: int) -> Path:
        return self._part(f"tile-{self.page}-{level}-{column}-{row}.jpg", "tile", level, column, row)

    def overlay(self, earlier: "Sheet", level: int, column: int, row: int) -> Path:
        earlier.tile(0, 0, 0)  # If that one cannot be drawn, the failure is remembered against it, and not this one.
        other = earlier.source
        name = f"overlay-{self.page}-{other.sha256[:24]}-{earlier.page}-{level}-{column}-{row}.jpg"
        page = (other.path, other.content_type, earlier.page, str(other.folder))
        return self._part(name, "overlay", page, level, column, row)

    def fingerprint(self) -> bytes:
        return self._part(f"fingerprint-{self.page}", "fingerprint").read_bytes()

    def clipping(self, place: Place) -> Path:
        return self._part(f"clipping-{self.page}-{place}.jpg", "clipping", str(place))

    def thumbnail(self) -> Path:
        return self.source.whole_page(self.page, THUMBNAIL)

    @property
    def address(self) -> str:
        """Its thumbnail and its tiles are under this."""
        return reverse("sheet", args=[self.document.pk, self.page])


def _plainly(number: str) -> str:
    return re.sub(r"(?<=[A-Z])[-.]", "", number)


def sheets_of(document: Document) -> list[Sheet]:
    source = Source.of(document)
    listed = source.read("sheets.json", 0, "list_sheets", pool=heavy.PAGE_COUNTS)
    return [Sheet(document, source, page, **sheet) for page, sheet in enumerate(listed, 1)]


def sheet_of(document: Document, page: int) -> Sheet:
    return sheets_of(document)[page - 1]

"""What a page with the viewer on it shows: one sheet of one of its files, and what a search of them finds."""

import time
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.http import QueryDict

from records.documents import lettering
from records.documents.drawing.limits import CannotDraw
from records.documents.lettering import Hit
from records.documents.models import Document
from records.documents.sheets import Sheet, sheets_of

PATIENCE = 8  # Seconds for which one request goes on reading sheets. What it has read is kept for the next.
MOST_HITS = 200
LONGEST_SEARCH = 100


@dataclass
class Search:
    hits: list[tuple[Sheet, Hit]] = field(default_factory=list)
    unread: int = 0
    without_text: list[Sheet] = field(default_factory=list)


class Viewing:
    """The address names a `file`, a `page` and words to `find`. One that names none shows the first of each."""

    def __init__(self, documents: list[Document], asked: QueryDict) -> None:
        self.documents, self.asked = documents, asked
        self.document = next(iter(documents), None)
        for document in documents:
            if str(document.pk) == asked.get("file"):
                self.document = document

        self.sheets: list[Sheet] = []
        self.why_not = ""
        if self.document:
            try:
                self.sheets = sheets_of(self.document)
            except CannotDraw as why:
                self.why_not = str(why)
        self.sheet = next(iter(self.sheets), None)
        for sheet in self.sheets:
            if str(sheet.page) == asked.get("page"):
                self.sheet = sheet

    @property
    def is_as_asked(self) -> bool:
        """False if the address names a file or page that is not there."""
        if self.sheet is None:
            return False
        shown = {"file": str(self.sheet.document.pk), "page": str(self.sheet.page)}
        return all(self.asked.get(name, value) == value for name, value in shown.items())

    @property
    def wanted(self) -> str:
        return self.asked.get("find", "").strip()[:LONGEST_SEARCH]

    @cached_property
    def search(self) -> Search:
        search, give_up_at = Search(), time.monotonic() + PATIENCE
        for sheet in self.sheets if self.wanted else ():
            if not sheet.is_read and sheet != self.sheet and time.monotonic() > give_up_at:
                search.unread += 1
                continue
            try:
                words = sheet.words()
            except CannotDraw:
                words = []
            if not words:
                search.without_text.append(sheet)
            search.hits += [(sheet, hit) for hit in lettering.find(words, self.wanted)]
        return search

    @property
    def listed_hits(self) -> list[tuple[Sheet, Hit]]:
        return self.search.hits[:MOST_HITS]

    def for_script(self) -> dict[str, Any]:
        """What static/sheets.js needs."""
        sheet = self.sheet
        if sheet is None:
            return {}
        found = [str(hit.place) for where, hit in self.search.hits if where == sheet]
        return {
            "address": sheet.address,
            "tiles": f"{sheet.address}tiles/",
            "width": sheet.width,
            "height": sheet.height,
            "deepestLevel": sheet.deepest_level,
            "marks": [{"place": place, "kind": "found"} for place in found[:MOST_HITS]],
            "look": self.asked.get("look", ""),
        }

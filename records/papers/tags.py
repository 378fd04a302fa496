"""Joining the tags of our own papers, so that a screen reader can read the joined PDF."""

from typing import Any

from pypdf import PageObject, PdfReader, PdfWriter
from pypdf.generic import NameObject, NumberObject

from records.papers.pdf_objects import pdf_object


class Tags:
    """One tree of tags, in which each paper is a part.

    A page or a link finds its tags by a number. Every paper counts from 0, so each one's numbers are moved up.
    """

    def __init__(self, writer: PdfWriter) -> None:
        self.writer = writer
        self.next_number = 0
        self.numbered = pdf_object([])
        self.root = writer._add_object(pdf_object({"/Type": "/StructTreeRoot"}))
        self.document: Any = pdf_object({"/Type": "/StructElem", "/S": "/Document", "/P": self.root, "/K": []})
        parents = writer._add_object(pdf_object({"/Nums": self.numbered}))
        tree: Any = self.root.get_object()
        tree.update(pdf_object({"/K": [writer._add_object(self.document)], "/ParentTree": parents}))

    def copy(self, reader: PdfReader, pages: list[PageObject], *, first: bool) -> None:
        """`pages` are the reader's pages, as they have just been copied."""
        theirs: Any = reader.root_object
        if "/StructTreeRoot" not in theirs:
            return
        tree = theirs["/StructTreeRoot"].clone(self.writer)
        for reference in tree["/K"]:
            reference.get_object().update(pdf_object({"/S": "/Part", "/P": self.document.indirect_reference}))
        place = 0 if first else len(self.document["/K"])
        self.document["/K"][place:place] = tree["/K"]
        self._renumber(tree["/ParentTree"]["/Nums"], reader, pages)

        ours = self.writer.root_object
        ours.update(pdf_object({"/StructTreeRoot": self.root, "/MarkInfo": {"/Marked": True}}))
        for key in "/Lang", "/ViewerPreferences":
            if key in theirs:
                ours[NameObject(key)] = theirs[key].clone(self.writer)

    def _renumber(self, numbered: Any, reader: PdfReader, pages: list[PageObject]) -> None:
        start = self.next_number
        for number, tags in sorted(zip(numbered[::2], numbered[1::2], strict=True), key=lambda pair: pair[0]):
            self.numbered.extend([NumberObject(start + number), tags])
            self.next_number = start + number + 1
        for sheet, copy in zip(reader.pages, pages, strict=True):
            if "/StructParents" in sheet:
                copy[NameObject("/StructParents")] = NumberObject(start + sheet.get("/StructParents", 0))
            for reference in copy.annotations or []:
                link = reference.get_object()
                if "/StructParent" in link:
                    link[NameObject("/StructParent")] = NumberObject(start + link["/StructParent"])

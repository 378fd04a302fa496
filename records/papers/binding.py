"""Joining PDFs into one, so that each page still looks and reads as it did on its own.

pypdf copies pages. What a page needs from the rest of its file is brought over here: which layers are switched off,
the pictures of seals and filled fields, and the tags that a screen reader follows.
"""

from html import escape
from typing import Any

from pypdf import PageObject, PdfReader, PdfWriter
from pypdf.generic import ArrayObject, DictionaryObject, NameObject, NumberObject

from records.papers.pdf_objects import pdf_object
from records.papers.tags import Tags

ON_A_PICTURE = ("/Type", "/Rect", "/AP", "/AS", "/F", "/OC")  # What an annotation needs in order to be drawn.
READ_ONLY_AND_LOCKED = 64 | 128
RUNS_A_PROGRAM = ("/JavaScript", "/Launch")
ACCESSIBLE = """<?xpacket begin="" id="W5M0MpCehiHzreSzNTczkc9d"?>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:dc="http://purl.org/dc/elements/1.1/">
  <rdf:Description rdf:about="" xmlns:pdfuaid="http://www.aiim.org/pdfua/ns/id/" pdfuaid:part="1">
    <dc:title><rdf:Alt><rdf:li xml:lang="x-default">{title}</rdf:li></rdf:Alt></dc:title>
  </rdf:Description>
</rdf:RDF>
<?xpacket end="r"?>"""


class Binder:
    def __init__(self) -> None:
        self.writer = PdfWriter()
        self.writer.pdf_header = "%PDF-1.7"
        self._tags = Tags(self.writer)

    def add(self, reader: PdfReader, *, with_tags: bool, first: bool = False) -> list[PageObject]:
        """Add all of its pages, or none of them. They go at the end, unless they come `first`."""
        start = 0 if first else len(self.writer.pages)
        added: list[PageObject] = []
        try:
            for sheet in reader.pages:
                added.append(self.writer.insert_page(sheet, start + len(added), excluded_keys=["/AA", "/Annots", "/B"]))
            # Only now, since a link may lead to a later page.
            for sheet, copy in zip(reader.pages, added, strict=True):
                self._copy_annotations(sheet, copy, with_tags=with_tags)
            self._copy_layers(reader)
            if with_tags:
                self._tags.copy(reader, added, first=first)
        except Exception:
            for _ in added:
                self.writer.remove_page(start)
            raise
        return added

    def declare_accessible(self, title: str) -> None:
        """Say that it is PDF/UA, which is true if it holds only our own papers, with their tags."""
        self.writer.add_metadata({"/Title": title})
        self.writer.xmp_metadata = ACCESSIBLE.format(title=escape(title)).encode()
        description: Any = self.writer.root_object["/Metadata"]
        description.update(pdf_object({"/Type": "/Metadata", "/Subtype": "/XML"}))

    def _copy_annotations(self, sheet: PageObject, copy: PageObject, *, with_tags: bool) -> None:
        copies = ArrayObject()
        for reference in sheet.annotations or []:
            annotation = reference.get_object()
            if not isinstance(annotation, DictionaryObject) or _is_script(annotation):
                continue
            if annotation.get("/Subtype") == "/Widget":
                annotation = as_picture(annotation)
            left_out = ["/P", "/AA"] if with_tags else ["/P", "/AA", "/StructParent"]
            cloned = annotation.clone(self.writer, ignore_fields=left_out)
            copies.append(getattr(cloned, "indirect_reference", None) or self.writer._add_object(cloned))
        if copies:
            copy[NameObject("/Annots")] = copies

    def _copy_layers(self, reader: PdfReader) -> None:
        """A reader shows every layer that the file does not list as switched off."""
        theirs: Any = reader.root_object.get("/OCProperties", DictionaryObject()).get_object()
        if "/OCGs" not in theirs:
            return
        blank = {"/OCGs": [], "/D": {"/OFF": [], "/Order": [], "/AS": [], "/RBGroups": []}}
        ours: Any = self.writer.root_object.setdefault(NameObject("/OCProperties"), pdf_object(blank))
        layers = theirs["/OCGs"].clone(self.writer)
        ours["/OCGs"].extend(layers)
        shown = theirs.get("/D", DictionaryObject()).get_object().clone(self.writer)
        for key, merged in ours["/D"].items():
            merged.extend(_listed(shown, key))
        if shown.get("/BaseState") == "/OFF":
            ours["/D"]["/OFF"].extend(layer for layer in layers if layer not in _listed(shown, "/ON"))


def _listed(settings: DictionaryObject, key: str) -> list[Any]:
    found = settings.get(key, ArrayObject()).get_object()
    return list(found) if isinstance(found, ArrayObject) else []


def _is_script(annotation: DictionaryObject) -> bool:
    action = annotation.get("/A", DictionaryObject()).get_object()
    is_link = annotation.get("/Subtype") != "/Widget"
    return is_link and isinstance(action, DictionaryObject) and action.get("/S") in RUNS_A_PROGRAM


def as_picture(field: DictionaryObject) -> DictionaryObject:
    """A form's field as a stamp that looks the same.

    As fields, two of one name would show one value, and a signature would be reported as broken.
    """
    stamp = DictionaryObject({key: value for key, value in field.items() if key in ON_A_PICTURE})
    # With no picture of its own, a stamp would be drawn as the reader's default one.
    stamp[NameObject("/Subtype")] = NameObject("/Stamp" if "/AP" in field else "/Widget")
    stamp[NameObject("/F")] = NumberObject(int(field.get("/F", NumberObject(0)).get_object()) | READ_ONLY_AND_LOCKED)
    return stamp

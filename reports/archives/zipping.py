"""A zip that is sent as it is made, so that its size needs no memory or disk."""

import io
import zipfile
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import PurePosixPath
from typing import Any

from django.core.files import File
from django.db.models.fields.files import FieldFile
from django.http import StreamingHttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from records.documents import missing
from records.documents.missing import MissingFile
from records.documents.models import SentFile
from records.papers.typesetting import CannotRender

# A file in the zip: its path, and its contents in chunks.
Member = tuple[str, Iterable[bytes]]
LONGEST_STEM = 200  # In bytes. Most disks allow a name of 255.


class _Sink(io.RawIOBase):
    """Holds what the zip writes, until it is sent."""

    def __init__(self) -> None:
        self.waiting: list[bytes] = []

    def write(self, data: Any) -> int:
        self.waiting.append(bytes(data))
        return len(data)

    def drained(self) -> bytes:
        data = b"".join(self.waiting)
        self.waiting = []
        return data


def _zipped(members: Iterable[Member]) -> Iterator[bytes]:
    sink = _Sink()
    with zipfile.ZipFile(sink, "w") as archive:
        for name, chunks in members:
            entry = zipfile.ZipInfo(name, timezone.localtime().timetuple()[:6])
            if name.endswith((".csv", ".html")):  # PDFs and photos are compressed already.
                entry.compress_type = zipfile.ZIP_DEFLATED
            with archive.open(entry, "w", force_zip64=name.endswith(".csv")) as member:
                for chunk in chunks:
                    member.write(chunk)
                    if sink.waiting:
                        yield sink.drained()
    yield sink.drained()


def _naming_what_is_missing(members: Iterable[Member], note: Callable[[list[str]], None]) -> Iterator[Member]:
    """The download has begun, so a file that cannot be had is left out, and is named in a last one."""
    lost = []
    for path, contents in members:
        chunks = iter(contents)
        try:
            first = next(chunks, b"")
        except MissingFile as name:
            lost.append(f"{path}: {name} is missing from the server.")
        except CannotRender as why:
            lost.append(f"{path}: its PDF could not be made. {why}")
        else:
            yield path, chain([first], chunks)
    if lost:
        note(lost)
        yield "MISSING.txt", ["\r\n".join(["These files should be in this copy, and are not.", "", *lost]).encode()]


def zip_response(
    name: str, members: Iterable[Member], note_missing: Callable[[list[str]], None] = lambda lost: None
) -> StreamingHttpResponse:
    disposition = content_disposition_header(True, f"{slugify(name, allow_unicode=True)}.zip")
    content = _zipped(_naming_what_is_missing(members, note_missing))
    return StreamingHttpResponse(content, content_type="application/zip", headers={"Content-Disposition": disposition})


def chunks_of(stored: FieldFile) -> Iterator[bytes]:
    row = stored.instance
    name = row.described if isinstance(row, SentFile) else f"The file of {row._meta.verbose_name} {row.pk}"
    with missing.opened(stored, name) as file:
        yield from File(file).chunks()


def safe_name(number: int, name: str) -> str:
    """A numbered file name, so that nothing a person typed can climb out of its folder or clash with another."""
    typed = PurePosixPath(name)
    stem = slugify(typed.stem, allow_unicode=True).encode()[:LONGEST_STEM].decode(errors="ignore")[:80]
    extension = slugify(typed.suffix)[:8]
    numbered = f"{number:03}-{stem or 'file'}"
    if not extension:
        return numbered
    return f"{numbered}.{extension}"

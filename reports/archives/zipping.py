"""A zip that is sent as it is made, so that its size needs no memory or disk."""

import io
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath
from typing import Any

from django.db.models.fields.files import FieldFile
from django.http import StreamingHttpResponse
from django.utils import timezone
from django.utils.text import slugify

# A file in the zip: its path, and its contents in chunks.
Member = tuple[str, Iterable[bytes]]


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


def zip_response(name: str, members: Iterable[Member]) -> StreamingHttpResponse:
    disposition = {"Content-Disposition": f'attachment; filename="{slugify(name)}.zip"'}
    return StreamingHttpResponse(_zipped(members), content_type="application/zip", headers=disposition)


def chunks_of(stored: FieldFile) -> Iterator[bytes]:
    with stored.open("rb") as file:
        yield from file.chunks()


def safe_name(number: int, name: str) -> str:
    """A numbered file name, so that nothing a person typed can climb out of its folder or clash with another."""
    typed = PurePosixPath(name)
    stem = f"{number:03}-{slugify(typed.stem)[:80]}"
    extension = slugify(typed.suffix)[:8]
    if not extension:
        return stem
    return f"{stem}.{extension}"

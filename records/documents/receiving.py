"""Taking in an upload: streamed to disk, hashed, and typed by what is in it."""

import errno
import hashlib
import mimetypes
import os
from typing import Any

import filetype
from django.conf import settings
from django.core.files import File
from django.core.files.uploadedfile import UploadedFile
from django.core.files.uploadhandler import TemporaryFileUploadHandler

from records.documents import quota
from records.refusals import Refusal

OFFICE = "application/vnd.openxmlformats-officedocument"
ACCEPTED = {
    "application/pdf": "PDF",
    "image/jpeg": "JPEG",
    "image/png": "PNG",
    "image/heic": "HEIC",
    "image/tiff": "TIFF",
    f"{OFFICE}.wordprocessingml.document": "Word",
    f"{OFFICE}.spreadsheetml.sheet": "Excel",
}
# What phones write for more than 8 bits of color, or for a burst. The filetype library knows only the plain brand.
HEIC_BRANDS = (b"heix", b"heim", b"heis", b"hevc", b"hevx")
NO_ROOM = "found_no_room"
ACCEPTED_IN_WORDS = "PDF, a photo or scan (JPEG, PNG, HEIC, TIFF), Word or Excel"


class ToDisk(TemporaryFileUploadHandler):
    """Past the limit, or out of disk, it goes on counting but stops writing, so that the rest of the form survives."""

    def receive_data_chunk(self, raw_data: bytes, start: int) -> None:
        if start + len(raw_data) > settings.MAX_UPLOAD_BYTES or hasattr(self.file, NO_ROOM):
            return
        try:
            if quota.disk_is_full():
                raise OSError(errno.ENOSPC, "The reserve is all that is left")
            super().receive_data_chunk(raw_data, start)
            self.file.flush()
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise
            setattr(self.file, NO_ROOM, True)
            os.ftruncate(self.file.fileno(), 0)


def disk_full(file: UploadedFile) -> Refusal:
    return Refusal(f"“{name_of(file)}” was not kept: the server's disk is full. Tell the village.")


def limit_in_words() -> str:
    return f"{settings.MAX_UPLOAD_BYTES // 2**20} MB"


def name_of(file: UploadedFile) -> str:
    # A browser sends a quotation mark in a file's name as %22.
    return (file.name or "Unnamed file").replace("%22", '"')


def content_type_of(file: UploadedFile) -> str:
    """The type of a file that can be kept."""
    name = name_of(file)
    if hasattr(file, NO_ROOM):
        raise disk_full(file)
    if not file.size:
        raise Refusal(f"“{name}” is empty. Save it again, and send the new copy.")
    if file.size > settings.MAX_UPLOAD_BYTES:
        raise Refusal(f"“{name}” is larger than {limit_in_words()}. Split it, and send the parts.")
    file.seek(0)
    head = file.read(8192)
    real_type: str | None = filetype.guess_mime(head)
    if real_type is None and b"%PDF-" in head[:1024]:  # A PDF's first line need not be at the very start of the file.
        real_type = "application/pdf"
    if head[4:8] == b"ftyp" and head[8:12] in HEIC_BRANDS:
        real_type = "image/heic"
    named_type = mimetypes.guess_type(name)[0] or ""
    if real_type not in ACCEPTED:
        if named_type in ACCEPTED:
            raise Refusal(
                f"“{name}” is named like a {ACCEPTED[named_type]} file but is not one. Send {ACCEPTED_IN_WORDS}."
            )
        raise Refusal(f"“{name}” cannot be used. Send {ACCEPTED_IN_WORDS}.")
    are_both_images = named_type.startswith("image/") and real_type.startswith("image/")
    if named_type and named_type != real_type and not are_both_images:
        raise Refusal(f"“{name}” is really a {ACCEPTED[real_type]} file. Give it the right ending, and send it again.")
    return real_type


def sha256_of(file: "File[Any]") -> str:
    digest = hashlib.sha256()
    for chunk in file.chunks():
        digest.update(chunk)
    return digest.hexdigest()

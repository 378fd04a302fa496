"""The photo of a survey that a sketch is drawn over. It waits in a tray of its own, and is filed with the sketch."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from django.core.files.uploadedfile import UploadedFile

from accounts.models import User
from ordinances.clauses import FileKind
from permits.applications.models import Application
from records.act import Act
from records.documents.drawing.limits import CannotDraw
from records.documents.models import SentFile
from records.documents.previews import Source
from records.documents.receiving import sha256_of
from records.documents.trays import Tray
from records.refusals import Refusal

KIND = "sketch_survey"


def tray(application: Application) -> Tray:
    kinds = {KIND: FileKind(label="Survey under the sketch", required=False)}
    return Tray(application.project, f"survey-{application.pk}", kinds, in_office=False)


def find(application: Application, sha256: str) -> SentFile | None:
    waiting = tray(application).uploads().filter(sha256=sha256).first()
    return waiting or application.project.documents.for_parties().filter(kind=KIND, sha256=sha256).first()


def picture(survey: SentFile) -> Path:
    """An upright JPEG of its first page. It is slow the first time, so do not ask under the lock."""
    try:
        return Source.of(survey).whole_page(1)
    except CannotDraw as why:
        raise Refusal(f"You cannot draw on “{survey}”, because {why}.") from why


def add(application: Application, file: UploadedFile, *, by: User) -> SentFile:
    """Keep a photo or scan, if it can be shown."""
    sha256 = sha256_of(file)
    file.seek(0)
    waiting = tray(application)
    waiting.add(file, kind=KIND, by=by)
    upload = waiting.uploads().filter(sha256=sha256).latest("id")
    try:
        picture(upload)
    except Refusal:
        waiting.remove(upload.pk)
        raise
    return upload


def file(act: Act, application: Application, drawing: Mapping[str, Any]) -> None:
    """Put on record the photo that this drawing is over, if it is new. Any other was only tried, and is dropped."""
    waiting = tray(application)
    for upload in waiting.uploads():
        if not (drawing["base"] == "photo" and upload.sha256 == drawing["photo"]):
            waiting.remove(upload.pk)
    application.documents.add(*waiting.file(act))

"""A stored file that is no longer on the disk. Whatever needed it goes on without it, and the administrator is told."""

from pathlib import Path
from typing import IO

from django.db.models.fields.files import FieldFile
from django.urls import reverse
from django.utils import timezone

from records.failures.models import Failure
from records.locking import writing
from records.mail.outbox import tell_administrators
from records.village.models import Village


class MissingFile(Exception):
    """Its message says which file, in the office's words."""


def opened(stored: FieldFile, name: str) -> IO[bytes]:
    """The file, open for reading. `name` says what it is, as in "“plan.pdf”, of 12 Elm Row"."""
    try:
        return Path(stored.path).open("rb")
    except OSError as error:
        report(stored.path, name)
        raise MissingFile(name) from error


def report(path: str, name: str) -> None:
    """List it on the Status page. The administrators get one e-mail for as long as any missing file is listed."""
    listed = Failure.objects.filter(key__startswith="missing ")
    key = f"missing {Path(path).name}"
    if listed.filter(key=key).exists():
        return
    cause = f"{name} is missing, or cannot be read. Put it back from a backup, as {path}."
    now = timezone.now()
    with writing():
        if not listed.exists():
            text = f"{cause}\n\nThe Status page lists any others. The command “siltline verify” checks every file."
            tell_administrators(Village.objects.get(), "A stored file is missing", text, path=reverse("status"))
        found = {"what": "A stored file is missing", "cause": cause, "first_at": now, "last_at": now}
        Failure.objects.get_or_create(key=key, defaults=found | {"tries": 1, "is_final": True})

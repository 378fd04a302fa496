"""Clearing away what a kill, or a form that was never sent, leaves behind."""

import time
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db.models import Max, QuerySet
from django.utils import timezone

from records.backup.writing import UNFINISHED
from records.documents import storing
from records.documents.models import Upload
from records.documents.trays import Tray
from records.people import unproved
from ui.prebuilt import Gap, Prebuilt

# A file that is still being written is touched far more often than this.
UNTOUCHED = timedelta(hours=1)
TRAY_LIFE = timedelta(days=30)
# Such a tray is named for one opening of a form, so nobody can get back to it once that page is closed.
# Any other tray, such as a draft's, is there again when its page is next opened, and is not cleared here.
ONE_OPENING = r"-[0-9a-f]{32}$"


def tidy() -> None:
    for path in _left_behind(Path(str(settings.FILE_UPLOAD_TEMP_DIR)), "*"):
        if path.name.startswith(storing.MARK):
            storing.clear_up_after(path)
        else:
            path.unlink(missing_ok=True)
    for path in _left_behind(settings.BACKUP_DIR, f"{UNFINISHED}*"):
        path.unlink(missing_ok=True)
    _empty_abandoned_trays()
    unproved.tidy()


def _left_behind(folder: Path, pattern: str) -> Iterator[Path]:
    for path in folder.glob(pattern):
        try:
            is_old = time.time() - path.stat().st_mtime > UNTOUCHED.total_seconds()
        except FileNotFoundError:
            continue  # Its work has just finished.
        if is_old and path.is_file():
            yield path


@Prebuilt
def _trays_untouched(since: Gap) -> QuerySet[Upload, str]:
    trays = Upload.objects.filter(tray__regex=ONE_OPENING).values("tray").annotate(last=Max("added_at"))
    return trays.filter(last__lt=since).values_list("tray", flat=True)


def _empty_abandoned_trays() -> None:
    for name in _trays_untouched(timezone.now() - TRAY_LIFE):
        while upload := Upload.objects.filter(tray=name).first():
            Tray(upload.project, name, {}, upload.in_office).remove()

"""The backup that the timer makes."""

from datetime import datetime, time, timedelta
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, transaction
from django.utils import timezone

from accounts.models import User
from ordinances.roles import Role
from ordinances.wisconsin import TIME_ZONE
from records.act import lock
from records.backup.archive import BadArchive
from records.backup.writing import DAMAGED, back_up
from records.deadlines.models import Heartbeat
from records.mail.outbox import write
from records.village.models import Village

MADE, TRIED = "backup", "backup tried"
HOUR, ABANDONED = time(1), timedelta(days=1)  # Not two o'clock, which one night a year does not have.


def path_for(occasion: str, when: str = "%Y-%m-%d-%H%M%S") -> Path:
    settings.BACKUP_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    return Path(settings.BACKUP_DIR, f"{occasion}-{timezone.localtime():{when}}.zip")


def _is_owed(village: Village | None) -> bool:
    if not (village and village.backups_kept):
        return False
    night, last = datetime.combine(timezone.localdate(), HOUR, TIME_ZONE), Heartbeat.last(TRIED)
    return night <= timezone.now() and (last is None or last < night)


def back_up_nightly() -> None:
    """Those with faults are counted apart, so that they never push out a good one."""
    if not _is_owed(Village.objects.first()):
        return
    with transaction.atomic():
        if not _is_owed(village := lock()):
            return
        Heartbeat.note(TRIED)
    try:
        faults = back_up(path_for("nightly")).faults
    except (OSError, BadArchive, DatabaseError) as error:
        faults = [f"It could not be made: {error}"]
    if faults:
        to = [user.email for user in User.objects.holding([Role.ADMINISTRATOR])]
        write(village, to, "The nightly backup needs attention", "\n".join(faults[:20]))
    else:
        Heartbeat.note(MADE)
    _prune(village.backups_kept or 1)


def _prune(kept: int) -> None:
    folder, long_ago = settings.BACKUP_DIR, (timezone.now() - ABANDONED).timestamp()
    old = [path for kind in ("", DAMAGED) for path in sorted(folder.glob(f"{kind}nightly-*.zip"))[:-kept]]
    for path in old + [path for path in folder.glob(".unfinished-*") if path.stat().st_mtime < long_ago]:
        path.unlink()

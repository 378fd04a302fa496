"""The backup that the timer makes."""

from datetime import datetime, time
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from ordinances.wisconsin import TIME_ZONE
from records.backup.writing import DAMAGED, back_up
from records.deadlines.models import Heartbeat
from records.failures.attempts import Attempt
from records.locking import writing
from records.mail.outbox import tell_administrators
from records.village.models import Village
from ui.prebuilt import any_of

MADE, TRIED = "backup", "backup tried"
HOUR = time(1)  # Not two o'clock, which one night a year does not have.


def path_for(occasion: str, when: str = "%Y-%m-%d-%H%M%S") -> Path:
    settings.BACKUP_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    return Path(settings.BACKUP_DIR, f"{occasion}-{timezone.localtime():{when}}.zip")


_keeps_backups = any_of(lambda: Village.objects.filter(backups_kept__gt=0))


def is_owed() -> bool:
    night, last = datetime.combine(timezone.localdate(), HOUR, TIME_ZONE), Heartbeat.last(TRIED)
    is_due = night <= timezone.now() and (last is None or last < night)
    return is_due and bool(_keeps_backups())


def back_up_nightly() -> None:
    """One that fails or is cut short is tried again the same day."""
    # It has an attempt of its own, because it must rest after a failure, and the job does not.
    attempt = Attempt("backup", "Making the nightly backup")
    if not (is_owed() and attempt.is_due()):
        return
    village = Village.objects.get()
    with attempt:
        faults = back_up(path_for("nightly")).faults
        Heartbeat.note(TRIED)
        if faults:
            _report(village, faults)
        else:
            Heartbeat.note(MADE)
        _prune(village.backups_kept or 1)
    if attempt.failure and attempt.failure.tries == 1:
        _report(village, [f"It could not be made: {attempt.failure.cause}", "It will be tried again."])


def _report(village: Village, faults: list[str]) -> None:
    with writing():
        tell_administrators(village, "The nightly backup needs attention", "\n".join(faults[:20]))


def _prune(kept: int) -> None:
    """Those with faults, and those that a wrong clock dated in the future, never push out a good one."""
    for kind in "", DAMAGED:
        latest_name = kind + path_for("nightly").name
        made = sorted(path for path in settings.BACKUP_DIR.glob(f"{kind}nightly-*.zip") if path.name <= latest_name)
        for path in made[:-kept]:
            path.unlink()

"""Whether the server's date can be believed.

What time causes is for good: a deemed approval cannot be untold. So after a jump that ordinary downtime cannot
explain, or with a clock behind the newest history, no deadline fires and no history is written. That lasts until
the clock is put right, or the administrator confirms the date.
"""

from datetime import datetime, timedelta

from django.db.models import Max
from django.utils import timezone

from ordinances import words
from records import events
from records.deadlines.models import SWEPT, Heartbeat
from records.history.models import Event
from records.locking import locked
from records.refusals import TryLater
from records.village.models import Village

LONGEST_OUTAGE = timedelta(days=45)
DRIFT = timedelta(hours=1)  # A clock that is put back by less than this has only been corrected.
RENEWED_EVERY = timedelta(minutes=5)
LOOKED_AT = 500


def doubt(village: Village) -> str:
    """Why the server's date may be wrong. It is empty if there is no reason to think so."""
    trusted_at, now = village.date_trusted_at, timezone.now()
    if trusted_at is None:
        return ""
    if now - trusted_at > LONGEST_OUTAGE:
        return (
            f"The server says that today is {words.weekday(now)}, which is {(now - trusted_at).days:,} days "
            f"after the site last ran, on {words.day(trusted_at)}."
        )
    if trusted_at - now > DRIFT:
        newest = _newest_entry()
        if newest and newest - now > DRIFT:
            return (
                f"The server says that it is now {words.moment(now)}, which is earlier than the newest entry "
                f"in the records, made on {words.moment(newest)}."
            )
    return ""


def _newest_entry() -> datetime | None:
    """Accounts and settings can be changed while the date is in doubt, so the last row need not be the latest.

    Rows from before the last confirmation are left out: the administrator has answered for those.
    """
    times = []
    for code, entered_at in Event.objects.order_by("-id").values_list("code", "entered_at")[:LOOKED_AT]:
        times.append(entered_at)
        if code == events.DATE_CONFIRMED.code:
            break
    return max(times, default=None)


def require_trusted(village: Village) -> None:
    if doubt(village):
        raise TryLater(
            "Nothing can be put on record just now, because the server's date may be wrong. "
            "The site's administrator must confirm the date or correct the clock first."
        )


def renew_trust(village: Village) -> None:
    """Note that the site was running at this time. The timer and every action do so."""
    trusted_at, now = village.date_trusted_at, timezone.now()
    if trusted_at and abs(now - trusted_at) > RENEWED_EVERY and not doubt(village):
        with locked():
            Village.objects.update(date_trusted_at=now)
        village.date_trusted_at = now


def start_watching() -> None:
    """Begin from the last time that is known: that of the newest history, or of an earlier release's last sweep."""
    unwatched = Village.objects.filter(date_trusted_at=None)
    if unwatched.exists():
        newest = Event.objects.aggregate(newest=Max("entered_at"))["newest"]
        known = [time for time in (newest, Heartbeat.last(SWEPT)) if time]
        with locked():
            unwatched.update(date_trusted_at=max(known, default=timezone.now()))

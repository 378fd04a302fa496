"""The timer's own sweep, and whether it is running."""

from datetime import timedelta

from django.conf import settings
from django.urls import reverse
from django.utils import timezone

from records.deadlines import date_check
from records.deadlines.models import SWEPT, Deadline, Heartbeat
from records.deadlines.sweep import sweep
from records.locking import locked
from records.mail.outbox import tell_administrators
from records.village.models import Village
from ui.prebuilt import Prebuilt

ASKED = "asked about the date"
_villages = Prebuilt(lambda: Village.objects.only("date_trusted_at"))


def timed_sweep() -> None:
    village = next(iter(_villages()), None)
    if village and village.date_trusted_at is None:
        date_check.start_watching()
        village = Village.objects.get()
    if village and date_check.doubt(village):
        _ask_about_the_date()
        Heartbeat.note(SWEPT)
        return
    if village:
        date_check.renew_trust(village)
    sweep()
    Heartbeat.note(SWEPT)


def _ask_about_the_date() -> None:
    """Once a day, for as long as the doubt lasts."""
    asked = Heartbeat.last(ASKED)
    if asked and timezone.now() - asked < timedelta(days=1):
        return
    with locked() as village:
        Heartbeat.note(ASKED)
        text = (
            f"{date_check.doubt(village)}\n\n"
            "No deadline takes effect, and nothing can be put on record, until this is settled. If the date is right, "
            "sign in and confirm it. If it is wrong, have the server's clock corrected, and the site will carry on."
        )
        tell_administrators(village, "Is the server's date right?", text, path=reverse("confirm_date"))


def has_stopped() -> bool:
    last = Heartbeat.last(SWEPT)
    return last is None or timezone.now() - last > timedelta(seconds=max(600, 3 * settings.SWEEP_SECONDS))


def stuck() -> list[Deadline]:
    """Deadlines that a sweep, just made, failed to fire."""
    return list(Deadline.objects.filter(fires_at__lt=timezone.now() - timedelta(minutes=1)).select_related("project"))

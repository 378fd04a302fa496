"""The timer's own sweep, and whether it is running."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from records.deadlines.models import Deadline, Heartbeat
from records.deadlines.sweep import sweep


def timed_sweep() -> None:
    sweep()
    Heartbeat.note("sweep")


def has_stopped() -> bool:
    last = Heartbeat.last("sweep")
    return last is None or timezone.now() - last > timedelta(seconds=max(600, 3 * settings.SWEEP_SECONDS))


def stuck() -> list[Deadline]:
    """Deadlines that a sweep, just made, failed to fire."""
    return list(Deadline.objects.filter(fires_at__lt=timezone.now() - timedelta(minutes=1)).select_related("project"))

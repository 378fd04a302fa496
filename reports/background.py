"""Work that is too long for a request. One worker claims it, and another takes over if that one dies."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.db import models
from django.db.models import Q
from django.utils import timezone

from records.failures.attempts import Attempt
from records.locking import writing

SILENCE = timedelta(minutes=10)  # A worker that has been silent for this long is taken to have died.
MOST_TRIES = 3


class Job(models.Model):
    """A row that stands for work to be done in the background."""

    # The worker's claim on the row, which it renews as the work goes on.
    worked_at = models.DateTimeField(null=True)
    tries = models.PositiveSmallIntegerField(default=0)
    failed = models.BooleanField(default=False)

    class Meta:
        abstract = True


def work_through(waiting: models.QuerySet[Any], work: Callable[[Any], None]) -> None:
    """Claim each waiting row and do its work. Work that fails is tried again later, up to `MOST_TRIES` times."""
    for pk in list(waiting.values_list("pk", flat=True)):
        row = waiting.model.objects.filter(pk=pk)
        name = waiting.model.__name__.lower()
        attempt = Attempt(f"{name} {pk}", f"The {name} “{row.get()}”")
        if not (attempt.is_due() and _claim(waiting.filter(pk=pk))):
            continue
        job = row.get()
        with attempt:
            if job.tries > MOST_TRIES:
                raise RuntimeError("The server stopped each time that it was tried.")
            work(job)
        if attempt.failure:
            is_last_try = job.tries >= MOST_TRIES
            with writing():
                row.update(worked_at=None, failed=is_last_try)
            if is_last_try:
                attempt.give_up()


def _claim(row: models.QuerySet[Any]) -> bool:
    """Take the row unless a live worker has it. A claim dated in the future was made under a wrong clock."""
    now = timezone.now()
    unclaimed = row.filter(Q(worked_at=None) | Q(worked_at__lt=now - SILENCE) | Q(worked_at__gt=now + SILENCE))
    with writing():
        return bool(unclaimed.update(worked_at=now, tries=models.F("tries") + 1))


def release(waiting: models.QuerySet[Any]) -> None:
    """Drop the claims on these rows, so that they need not run out. Call it only when no worker is running."""
    with writing():
        waiting.update(worked_at=None)

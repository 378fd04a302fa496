"""Work that is too long for a request. One worker claims it, and another takes over if that one dies."""

import logging
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.db import models
from django.utils import timezone

logger = logging.getLogger(__name__)
SILENCE, MOST_TRIES = timedelta(minutes=10), 3


class Job(models.Model):
    # Renewed as the work goes on.
    worked_at = models.DateTimeField(null=True)
    tries = models.PositiveSmallIntegerField(default=0)
    failed = models.BooleanField(default=False)

    class Meta:
        abstract = True


def work_through(waiting: models.QuerySet[Any], work: Callable[[Any], None]) -> None:
    for pk in list(waiting.values_list("pk", flat=True)):
        row, now = waiting.model.objects.filter(pk=pk), timezone.now()
        unclaimed = waiting.filter(models.Q(worked_at=None) | models.Q(worked_at__lt=now - SILENCE), pk=pk)
        if not unclaimed.update(worked_at=now, tries=models.F("tries") + 1):
            continue
        try:
            if (job := row.get()).tries > MOST_TRIES:
                raise RuntimeError("Every worker that tried it died.")
            work(job)
        except Exception:
            logger.exception("Could not finish %s %s", waiting.model.__name__, pk)
            row.update(failed=True)

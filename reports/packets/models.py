"""A packet that has been asked for, and its PDF once that is built."""

from django.db import models
from django.utils import timezone

from records.documents.models import stored_name
from records.projects.models import Project
from reports.background import Job
from ui.paths import path_to


class Packet(Job):
    """A project's record as one PDF for the board or the attorney. It waits until it has a `file` or has `failed`."""

    class Reader(models.TextChoices):
        BOARD = "board", "the board"
        ATTORNEY = "attorney", "the village attorney"

    project = models.ForeignKey(Project, models.PROTECT, related_name="packets")
    reader = models.CharField(max_length=20, choices=Reader)
    ordered_at = models.DateTimeField(default=timezone.now)

    parts_done = models.PositiveIntegerField(default=0)
    parts = models.PositiveIntegerField(default=0)

    file = models.FileField(upload_to=stored_name, blank=True)
    pages = models.PositiveIntegerField(default=0)
    left_out = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"Packet for {self.get_reader_display()}"

    def get_absolute_url(self) -> str:
        return path_to("packet", self.pk)


def waiting() -> models.QuerySet[Packet]:
    return Packet.objects.filter(file="", failed=False).order_by("id")

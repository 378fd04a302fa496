"""An uploaded file, and how far its import has got."""

from pathlib import Path

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from records.documents.models import stored_name
from reports.background import Job


class Import(Job):
    """A file uploaded in the browser. Its `report` describes the latest check of it, or the finished import."""

    class Stage(models.TextChoices):
        READING = "reading", "Being read"
        READ = "read", "Not imported yet"
        IMPORTING = "importing", "Being imported"
        DONE = "done", "Imported"

    kind = models.CharField(max_length=20)
    name = models.CharField(max_length=255)
    file = models.FileField(upload_to=stored_name)
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    sent_at = models.DateTimeField(default=timezone.now)
    stage = models.CharField(max_length=20, choices=Stage, default=Stage.READING)
    chosen = models.JSONField(default=dict)
    encoding = models.CharField(max_length=20, blank=True, db_default="")
    rows_in = models.PositiveIntegerField(db_default=0, default=0)
    track = models.BooleanField(default=False)
    report = models.JSONField(default=dict)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("import", args=[self.pk])

    @property
    def is_busy(self) -> bool:
        return self.stage in BUSY and not self.failed

    @property
    def progress_file(self) -> Path:
        """How many rows have been read so far. It is not worth a write to the database."""
        return Path(settings.FILE_UPLOAD_TEMP_DIR or "") / f"import-{self.pk}"

    @property
    def progress(self) -> dict[str, str]:
        """For the progress bar: how many rows are done, and whether they were read or imported."""
        if self.rows_in and self.stage == self.Stage.IMPORTING:
            return {"verb": "imported", "done": str(self.rows_in)}
        try:
            return {"verb": "read", "done": self.progress_file.read_text()}
        except FileNotFoundError:
            return {}


BUSY = [Import.Stage.READING, Import.Stage.IMPORTING]

"""An uploaded file, how far its import has got, and what an import wrote."""

from pathlib import Path

from django.conf import settings
from django.db import models
from django.utils import timezone

from accounts.models import User
from records.documents.models import stored_name
from reports.background import SILENCE, Job
from ui.paths import path_to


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
    accepted = models.JSONField(default=list, db_default=[])  # The tokens of the corrections that were ticked.
    report = models.JSONField(default=dict)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return path_to("import", self.pk)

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
            return {"verb": "read", "done": self.progress_file.read_text(encoding="utf-8")}
        except FileNotFoundError:
            return {}


BUSY = [Import.Stage.READING, Import.Stage.IMPORTING]


class ImportRun(Job):
    """An import that wrote something, from the browser or the command line. Undoing it is its background work."""

    class Stage(models.TextChoices):
        WRITING = "writing", "Partly imported"
        DONE = "done", "Imported"
        UNDOING = "undoing", "Being undone"
        UNDONE = "undone", "Undone"

    upload = models.OneToOneField(Import, models.SET_NULL, null=True, related_name="run")
    kind = models.CharField(max_length=20)
    name = models.CharField(max_length=255)
    stage = models.CharField(max_length=20, choices=Stage, default=Stage.WRITING)
    written_at = models.DateTimeField(default=timezone.now)  # Of its latest batch.
    undone_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    reason = models.TextField(blank=True)
    # The sites that undoing left alone, because someone worked on them while it ran.
    left = models.JSONField(default=list)

    def __str__(self) -> str:
        return self.name

    @property
    def stands(self) -> bool:
        return self.stage in (self.Stage.WRITING, self.Stage.DONE)

    @property
    def is_being_written(self) -> bool:
        """One from the command line that has been silent for long was cut short."""
        if self.upload:
            return self.upload.is_busy
        return self.stage == self.Stage.WRITING and timezone.now() - self.written_at < SILENCE


class ImportBatch(models.Model):
    """What an import wrote under one hold of the lock, with whatever is needed to take it out again."""

    run = models.ForeignKey(ImportRun, models.CASCADE, related_name="batches")
    written = models.JSONField()
    # The newest row of history by then. Any later one on its projects is someone's work since.
    last_event = models.PositiveBigIntegerField()

    def __str__(self) -> str:
        return f"A batch of {self.run}"

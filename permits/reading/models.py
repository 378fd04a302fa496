"""A report that is being read, or has been, for a plan that is being typed."""

from django.db import models

from records.documents.drawing.limits import PDF
from records.documents.models import Document, SentFile, Upload


class ReportReading(models.Model):
    """It waits for the job until it has a `result` or a `why_not`. Once a plan is filed, the plan keeps the result."""

    application = models.ForeignKey("permits.Application", models.CASCADE, related_name="readings")
    section = models.CharField(max_length=60)
    name = models.CharField(max_length=255)
    sha256 = models.CharField(max_length=64, blank=True)  # Of its PDF.
    pasted = models.TextField(blank=True)
    pages = models.PositiveIntegerField(default=0)
    pages_done = models.PositiveIntegerField(default=0)
    tries = models.PositiveSmallIntegerField(default=0)
    result = models.TextField(blank=True)  # A `Reading`, as JSON.
    why_not = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["application", "section"], name="one_reading_for_a_section")]

    def __str__(self) -> str:
        return self.name

    @property
    def is_waiting(self) -> bool:
        return not (self.result or self.why_not)

    def pdf(self) -> SentFile | None:
        """It may have been filed, or taken back, since it was chosen."""
        same = {"project": self.application.project_id, "sha256": self.sha256, "content_type": PDF}
        return Upload.objects.filter(**same).first() or Document.objects.filter(**same).first()

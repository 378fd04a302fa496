"""An application for one or more permits, and the answers that are saved while it is being typed."""

from datetime import date
from functools import cached_property
from typing import Self

from django.db import models
from django.utils import timezone

from accounts.models import User
from ordinances.pack import Pack
from records.documents.models import Document
from records.money.models import Bill, Entry
from records.ordinance import kept
from records.papers.models import Paper
from records.projects.models import Project
from ui.paths import path_to


class ApplicationQuerySet(models.QuerySet["Application"]):
    def submitted(self) -> Self:
        return self.filter(received_at__isnull=False)

    def drafts(self) -> Self:
        return self.filter(received_at=None)


class Application(models.Model):
    """A draft until the village receives it. Then its answers and its version of the ordinance are fixed."""

    project = models.ForeignKey(Project, models.PROTECT, related_name="applications")

    ordinance = models.CharField(max_length=500)
    pack_version = models.DateField()

    number = models.CharField(max_length=30, blank=True, db_index=True)
    # An application imported from the village's old log has one review, the permit's whole number, and no bill.
    imported = models.BooleanField(default=False)
    received_at = models.DateTimeField(null=True, db_index=True)
    # An online applicant has agreed to be told in their account. Anyone else must be told by a person.
    online = models.BooleanField(default=True)
    signed_by = models.CharField(max_length=200, blank=True)
    screening = models.JSONField(default=dict)
    as_submitted = models.JSONField(default=dict)
    documents = models.ManyToManyField(Document, related_name="+")
    receipt = models.ForeignKey(Paper, models.PROTECT, null=True, related_name="+")
    # A payment that came in the same envelope has the same date of receipt, even after that is corrected.
    payment = models.ForeignKey(Entry, models.PROTECT, null=True, related_name="+")
    bill = models.OneToOneField(Bill, models.PROTECT, null=True, related_name="application")

    objects = ApplicationQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["number"], condition=~models.Q(number=""), name="one_use_of_a_number"),
            models.UniqueConstraint(fields=["project"], condition=models.Q(number=""), name="one_draft_at_a_time"),
        ]

    def __str__(self) -> str:
        if self.number:
            return f"Application {self.number}"
        return "Draft application"

    def get_absolute_url(self) -> str:
        if self.is_draft:
            return path_to("draft", self.pk)
        return path_to("as_submitted", self.pk)

    @property
    def is_draft(self) -> bool:
        return self.received_at is None

    @property
    def applied_on(self) -> date:
        """The day by which the ordinance's conditions on dates are judged. For a draft it is today."""
        return timezone.localdate(self.received_at)

    @cached_property
    def pack(self) -> Pack:
        """The version of the ordinance that governs. A draft follows the law as it changes."""
        if self.is_draft:
            return kept.load(self.ordinance, timezone.localdate())
        return kept.load(self.ordinance, self.pack_version)

    @property
    def permits(self) -> list[str]:
        return [review.permit_kind for review in sorted(self.reviews.all(), key=lambda review: review.pk)]


class Answers(models.Model):
    """One page of a draft or of a reviewer's checklist, exactly as typed, right or wrong."""

    application = models.ForeignKey(Application, models.CASCADE, related_name="answers")
    section = models.CharField(max_length=60)
    typed = models.JSONField(default=dict)
    revision = models.PositiveIntegerField(default=0)
    saved_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    saved_from = models.CharField(max_length=32, blank=True)
    # The section's `rests_on` when it was answered. It is noted only once something underneath is about to change.
    rested_on = models.JSONField(null=True)

    class Meta:
        verbose_name_plural = "answers"
        constraints = [models.UniqueConstraint(fields=["application", "section"], name="one_set_of_answers")]

    def __str__(self) -> str:
        return self.section

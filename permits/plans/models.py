"""The versions of a plan, and the reviewer's findings and stricter requirements."""

from django.db import models
from django.utils import timezone

from accounts.models import User
from engineering.accuracy import EDITION, FIRST_EDITION
from records.append_only import AppendOnly
from records.documents.models import Document


class Plan(AppendOnly):
    """One version: where each required item is, the figures, the explanations of any misses, and the files."""

    review = models.ForeignKey("permits.Review", models.PROTECT, related_name="plans")
    version = models.PositiveIntegerField()
    items = models.JSONField()
    figures = models.JSONField()
    explanations = models.JSONField()
    calculations = models.JSONField(default=dict)  # The inputs, as the plan gives them.
    # Of the method that recomputes them, so that a better method changes no answer that is on record.
    method_edition = models.PositiveSmallIntegerField(default=EDITION, db_default=FIRST_EDITION)
    sketch = models.JSONField(default=dict, db_default={})  # Empty unless the applicant drew the plan here.
    documents = models.ManyToManyField(Document, related_name="+")
    received_at = models.DateTimeField()
    entered_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["review", "version"], name="one_plan_for_a_version")]

    def __str__(self) -> str:
        return f"Version {self.version}"


class Finding(AppendOnly):
    """The reviewer's judgment on one standard. It lapses if the `basis` on which it was made changes."""

    class Kind(models.TextChoices):
        MET = "met", "Met"
        NOT_MET = "not_met", "Not met"
        MEP = "mep", "Met to the maximum extent practicable"
        WAIVER = "waiver", "Waived as not necessary"
        OFF_SITE = "off_site", "Met by the off-site facility"
        FEE_IN_LIEU = "fee_in_lieu", "Covered by the fee in lieu"
        VARIANCE = "variance", "Covered by a variance"

    review = models.ForeignKey("permits.Review", models.PROTECT, related_name="findings")
    standard = models.CharField(max_length=60)
    basis = models.TextField()
    kind = models.CharField(max_length=20, choices=Kind)
    reasons = models.TextField(blank=True)
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.get_kind_display()


class Requirement(models.Model):
    """Something stricter than the ordinance's own standards: a tighter figure for one of them, or a rule in words."""

    review = models.ForeignKey("permits.Review", models.PROTECT, related_name="requirements")
    standard = models.CharField(max_length=60, blank=True)
    figure = models.DecimalField(max_digits=14, decimal_places=4, null=True)
    text = models.TextField()
    withdrawn = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.text

    @property
    def project_id(self) -> int:
        return self.review.project_id

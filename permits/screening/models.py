"""The village's determinations of whether a permit is needed, and the questions that still wait for one."""

from django.db import models

from records.append_only import AppendOnly
from records.papers.models import Paper
from records.projects.models import Project


class Determination(AppendOnly):
    """A written decision on whether a permit is needed. `question` is the open question that it settles, if any."""

    class Kind(models.TextChoices):
        RISK = "risk", "The site is a risk, so the ordinance applies to it"
        NO_RISK = "no_risk", "The earlier determination of risk is withdrawn"
        NEEDED = "needed", "The permit is needed"
        NOT_NEEDED = "not_needed", "The permit is not needed"

    project = models.ForeignKey(Project, models.PROTECT, related_name="determinations")
    permit_kind = models.CharField(max_length=40)
    kind = models.CharField(max_length=20, choices=Kind)
    question = models.TextField(blank=True)
    reasons = models.TextField()
    paper = models.OneToOneField(Paper, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return self.get_kind_display()


class OpenQuestion(models.Model):
    """A question that the ordinance leaves to staff, on the desk until they settle it."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="open_questions")
    permit_kind = models.CharField(max_length=40)

    def __str__(self) -> str:
        return self.permit_kind

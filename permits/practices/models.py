"""A permanent stormwater practice, and each transfer of the responsibility for maintaining it."""

from datetime import date
from typing import Self

from django.db import models

from ordinances.wisconsin import local_day
from permits.filed import Filed
from permits.issued.models import Permit, State
from records.papers.models import Paper
from records.projects.models import Party, Placed
from records.projects.responsible import applicants_parties
from ui.paths import path_to


class PracticeQuerySet(models.QuerySet["Practice"]):
    def standing(self) -> Self:
        """The practices that still exist, under permits that took effect."""
        existing = self.filter(retired=False).exclude(permit__state=State.NOT_IN_EFFECT)
        return existing.select_related("keeper", "permit__review__application__project").order_by("id")


class Practice(Filed, Placed):
    """A pond, basin or the like. It outlives its permit. Its `keeper` must maintain it, and need not be its owner."""

    permit = models.ForeignKey(Permit, models.PROTECT, related_name="practices")
    name = models.CharField(max_length=200)
    kind = models.CharField(max_length=200)
    drainage_area = models.CharField(max_length=200, blank=True)
    schedule = models.TextField(blank=True)
    owner = models.CharField(max_length=200, blank=True)
    is_private = models.BooleanField(default=True)
    keeper = models.ForeignKey(Party, models.PROTECT, related_name="kept")
    # The latest buyer of land here for whom staff have settled who maintains it.
    settled_for = models.ForeignKey(Party, models.PROTECT, null=True, related_name="+")
    # A date for the next inspection only, which overrides the village's usual interval.
    inspect_on = models.DateField(null=True)
    retired = models.BooleanField(default=False)

    objects = PracticeQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return path_to("practice", self.pk)

    @property
    def is_applicants(self) -> bool:
        """Whether those who share the project speak for its keeper."""
        return self.keeper in applicants_parties(self.project)

    @property
    def is_in_service(self) -> bool:
        return bool(self.built_on and self.permit.stands and not self.retired)

    @property
    def built_on(self) -> date | None:
        permit = self.permit
        if permit.finished_at:
            return local_day(permit.finished_at)
        if permit.tracked:
            return None
        # The old log does not say when work was finished, so use the nearest date that it has.
        return permit.closed_on or permit.issued_on


class Handover(Filed):
    """A transfer of the responsibility for maintaining some practices. One that is `struck` was a mistake."""

    permit = models.ForeignKey(Permit, models.PROTECT, related_name="handovers")
    practices = models.ManyToManyField(Practice, related_name="handovers")
    to = models.ForeignKey(Party, models.PROTECT, related_name="+")
    day = models.DateField()
    authority = models.CharField(max_length=200)
    is_approved = models.BooleanField()
    paper = models.ForeignKey(Paper, models.PROTECT, null=True, related_name="+")
    struck = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"To {self.to}"

    def get_absolute_url(self) -> str:
        return self.permit.get_absolute_url()

from datetime import date
from typing import Self

from django.db import models
from django.urls import reverse

from ordinances.wisconsin import local_day
from permits.filed import Filed
from permits.issued.models import Permit, State
from records.papers.models import Paper
from records.projects.models import Party, Placed


class PracticeQuerySet(models.QuerySet["Practice"]):
    def standing(self) -> Self:
        found = self.filter(retired=False).exclude(permit__state=State.NOT_IN_EFFECT)
        return found.select_related("keeper", "permit__review__application__project").order_by("id")


class Practice(Filed, Placed):
    """It outlives its permit. Its `keeper` answers for its upkeep, and need not be its owner."""

    permit = models.ForeignKey(Permit, models.PROTECT, related_name="practices")
    name = models.CharField(max_length=200)
    kind = models.CharField(max_length=200)
    drainage_area = models.CharField(max_length=200, blank=True)
    schedule = models.TextField(blank=True)
    owner = models.CharField(max_length=200, blank=True)
    is_private = models.BooleanField(default=True)
    keeper = models.ForeignKey(Party, models.PROTECT, related_name="kept")
    # In place of the village's interval, for the next inspection only.
    inspect_on = models.DateField(null=True)
    retired = models.BooleanField(default=False)

    objects = PracticeQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("practice", args=[self.pk])

    @property
    def is_in_service(self) -> bool:
        return bool(self.built_on and self.permit.stands and not self.retired)

    @property
    def built_on(self) -> date | None:
        permit = self.permit
        if permit.finished_at:
            return local_day(permit.finished_at)
        return None if permit.tracked else permit.closed_on or permit.issued_on


class Handover(Filed):
    """The upkeep of some practices passes to another party."""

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

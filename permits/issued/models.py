from django.db import models
from django.urls import reverse
from django.utils import timezone

from permits.review.models import Review
from records.papers.models import Paper


class Permit(models.Model):
    """A review can have had several, such as one that was never sent and the deemed one, but only one stands."""

    review = models.ForeignKey(Review, models.PROTECT, related_name="permits")
    number = models.CharField(max_length=30, db_index=True)
    deemed = models.BooleanField()
    issued_on = models.DateField()
    last_day = models.DateField(null=True)  # Some ordinances give a permit no term.
    inspections = models.PositiveIntegerField(null=True)
    conditions = models.JSONField()
    added_conditions = models.JSONField()
    paper = models.OneToOneField(Paper, models.PROTECT, related_name="permit")
    stands = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["review"], condition=models.Q(stands=True), name="one_outcome")]

    def __str__(self) -> str:
        return self.number

    def get_absolute_url(self) -> str:
        return reverse("public_permit", args=[self.number])

    @property
    def in_force(self) -> bool:
        return self.stands and (self.last_day is None or timezone.localdate() <= self.last_day)

"""A complaint from the public about a site."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from enforcement.violations.models import Violation
from records.documents.models import stored_name


class Complaint(models.Model):
    """A report of a problem. It belongs to no project, and only staff ever see it."""

    place = models.CharField(max_length=200)
    text = models.TextField()
    name = models.CharField(max_length=100, blank=True)
    contact = models.CharField(max_length=200, blank=True)
    received_at = models.DateTimeField(default=timezone.now)

    photo = models.FileField(upload_to=stored_name, blank=True)
    photo_type = models.CharField(max_length=100, blank=True)
    photo_size = models.BigIntegerField(default=0, db_default=0)
    sha256 = models.CharField(max_length=64, blank=True)

    # A keyed hash of the sender's network address, for the rate limit alone.
    sender = models.CharField(max_length=64, db_index=True)
    digest = models.CharField(max_length=64, unique=True)

    violation = models.ForeignKey(Violation, models.PROTECT, null=True, related_name="complaints")
    closed_because = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.place

    def get_absolute_url(self) -> str:
        return reverse("complaint", args=[self.pk])

    @property
    def is_waiting(self) -> bool:
        return not (self.violation_id or self.closed_because)


def waiting() -> models.QuerySet[Complaint]:
    """The complaints that nobody has yet closed or added to a violation, oldest first."""
    return Complaint.objects.filter(violation=None, closed_because="").order_by("id")


def waiting_photo_bytes() -> int:
    """What the public's photos take until staff have dealt with them. A complaint that staff entered has no sender."""
    return int(waiting().exclude(sender="").aggregate(total=models.Sum("photo_size", default=0))["total"])

"""A complaint from the public about a site."""

from django.db import models
from django.utils import timezone

from enforcement.violations.models import Violation
from inspections.appointments.models import Appointment
from records.documents.models import stored_name
from records.projects.models import Project
from records.village.models import Village
from ui.paths import path_to


class Complaint(models.Model):
    """A report of a problem. It is in no project's file, and only staff ever see it."""

    class Kind(models.TextChoices):
        STREET = "street", "Mud on the street"
        RUNOFF = "runoff", "Muddy water in a stream, ditch or drain, or on a neighbor's land"
        CONTROLS = "controls", "A silt fence or other control that has failed or is missing"
        DUST = "dust", "Blowing dust"
        DRAINAGE = "drainage", "Flooding or standing water"
        POND = "pond", "A neglected pond or rain garden"
        NO_PERMIT = "no_permit", "Digging with no permit, or against a stop-work order"
        OTHER = "other", "Something else"

        @classmethod
        def offered_in(cls, village: Village) -> dict[str, str]:
            return {kind.value: kind.label for kind in cls if kind != cls.POND or village.has_stormwater}

    kind = models.CharField(max_length=20, choices=Kind, blank=True, db_default="")
    # The site that it is about, if it came from that site's public page or staff have said.
    site = models.ForeignKey(Project, models.PROTECT, null=True, related_name="+")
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
    appointments = models.ManyToManyField(Appointment, related_name="complaints")

    def __str__(self) -> str:
        return self.place

    def get_absolute_url(self) -> str:
        return path_to("complaint", self.pk)

    @property
    def status(self) -> str:
        if self.violation_id:
            return "Part of a violation"
        return "Closed" if self.closed_because else "Waiting"

    @property
    def is_waiting(self) -> bool:
        return not (self.violation_id or self.closed_because)


def waiting() -> models.QuerySet[Complaint]:
    """The complaints that nobody has yet closed or added to a violation, oldest first."""
    return Complaint.objects.filter(violation=None, closed_because="").order_by("id")


def waiting_photo_bytes() -> int:
    """What the public's photos take until staff have dealt with them. A complaint that staff entered has no sender."""
    return int(waiting().exclude(sender="").aggregate(total=models.Sum("photo_size", default=0))["total"])


def kinds_offered() -> list[tuple[str, str]]:
    return list(Complaint.Kind.offered_in(Village.objects.get()).items())

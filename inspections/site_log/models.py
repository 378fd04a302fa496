"""A rainfall, and an entry in a permittee's site log."""

from django.db import models
from django.utils import timezone

from accounts.models import User
from ordinances import words
from permits.filed import Filed
from permits.issued.models import Permit
from records.append_only import AppendOnly
from records.projects.models import Project


class Rainfall(models.Model):
    """Rain on one site or, with no project, on the whole village. One that is `struck` was entered by mistake."""

    project = models.ForeignKey(Project, models.PROTECT, null=True, related_name="+")
    ended_at = models.DateTimeField(db_index=True)
    inches = models.DecimalField(max_digits=4, decimal_places=2)
    ran_off = models.BooleanField()
    gauge = models.CharField(max_length=200, blank=True)
    struck = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{words.number(self.inches)} in. of rain, ending {words.moment(self.ended_at)}"


class LogEntry(Filed, AppendOnly):
    class Kind(models.TextChoices):
        WEEKLY = "weekly", "Weekly inspection"
        RAIN = "rain", "Inspection after rain"
        REPAIR = "repair", "Repair"
        NO_RUNOFF = "no_runoff", "No runoff during active work"

    INSPECTIONS = (Kind.WEEKLY, Kind.RAIN)

    permit = models.ForeignKey(Permit, models.PROTECT, related_name="log")
    kind = models.CharField(max_length=20, choices=Kind)
    at = models.DateTimeField()
    person = models.CharField(max_length=200)
    phase = models.CharField(max_length=200, blank=True)
    weather = models.CharField(max_length=200, blank=True)
    findings = models.TextField(blank=True)
    repairs = models.TextField(blank=True)
    # For a NO_RUNOFF entry: the rain that did not run off this site while work was active.
    rainfall = models.ForeignKey(Rainfall, models.PROTECT, null=True, related_name="+")
    entered_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    entered_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "log entries"

    def __str__(self) -> str:
        return self.get_kind_display()

    @property
    def entered_later(self) -> bool:
        return timezone.localdate(self.entered_at) != timezone.localdate(self.at)


class StruckEntry(AppendOnly):
    """Says that a log entry was a mistake. The entry itself can never change."""

    entry = models.OneToOneField(LogEntry, models.PROTECT, primary_key=True, related_name="strike")
    reason = models.TextField()

    class Meta:
        verbose_name_plural = "struck entries"

    def __str__(self) -> str:
        return self.reason

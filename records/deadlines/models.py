from datetime import date, datetime, timedelta
from typing import Any, Self

from django.db import models
from django.urls import reverse
from django.utils import timezone

from ordinances.wisconsin import local_day


class DeadlineQuerySet(models.QuerySet["Deadline"]):
    def open(self) -> Self:
        return self.filter(outcome="")

    def about(self, subject: models.Model) -> Self:
        return self.filter(subject=subject._meta.label_lower, subject_id=subject.pk)


class Deadline(models.Model):
    class Outcome(models.TextChoices):
        MET = "met"
        PASSED = "passed"
        CANCELLED = "cancelled"

    project = models.ForeignKey("records.Project", models.PROTECT, related_name="deadlines")
    kind = models.CharField(max_length=60)
    subject = models.CharField(max_length=60)
    subject_id = models.BigIntegerField()
    owners = models.JSONField(default=list)

    clock = models.CharField(max_length=100)
    pack_version = models.DateField()
    label = models.CharField(max_length=200)
    cite = models.CharField(max_length=100)
    length = models.PositiveIntegerField(null=True)  # Where staff have set one shorter than the clock's own.
    period = models.CharField(max_length=40)
    started_at = models.DateTimeField()
    due_at = models.DateTimeField()
    grace_until = models.DateTimeField()
    days = models.JSONField(default=list)

    # What the sweep has yet to do. Each is emptied once it is done.
    warns_at = models.DateTimeField(null=True, db_index=True)
    fires_at = models.DateTimeField(null=True, db_index=True)
    outcome = models.CharField(max_length=10, choices=Outcome, blank=True)

    objects = DeadlineQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["subject", "subject_id"]),
            models.Index(fields=["due_at"], condition=models.Q(outcome=""), name="open_deadlines"),
        ]

    def __str__(self) -> str:
        return f"{self.label}, {self.due_on}"

    def get_absolute_url(self) -> str:
        return reverse("deadline", args=[self.pk])

    @property
    def due_on(self) -> date:
        return local_day(self.due_at)

    @property
    def is_overdue(self) -> bool:
        return not self.outcome and self.grace_until < timezone.now()

    def counted_days(self) -> list[dict[str, Any]]:
        return [day | {"date": date.fromisoformat(day["date"])} for day in self.days]

    def closures(self) -> list[dict[str, Any]]:
        """The skipped days that were not just a weekend."""
        return [day for day in self.counted_days() if day["skipped"] not in ("", f"{day['date']:%A}")]

    def weeks(self) -> list[list[dict[str, Any]]]:
        """The count as a wall calendar, from Sunday to Saturday."""
        first = local_day(self.started_at)
        marked = {first: {"start": True}} | {day["date"]: day for day in self.counted_days()}
        sunday = first - timedelta(first.isoweekday() % 7)
        days = [sunday + timedelta(n) for n in range(((self.due_on - sunday).days // 7 + 1) * 7)]
        cells = [{"date": day, "due": day == self.due_on, **marked.get(day, {})} for day in days]
        return [cells[n : n + 7] for n in range(0, len(cells), 7)]


class Heartbeat(models.Model):
    """When a chore was last done."""

    chore = models.CharField(max_length=40, primary_key=True)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.chore

    @classmethod
    def last(cls, chore: str) -> datetime | None:
        return cls.objects.filter(chore=chore).values_list("at", flat=True).first()

    @classmethod
    def note(cls, chore: str) -> None:
        beat = cls(chore, timezone.now())
        Heartbeat.objects.bulk_create([beat], update_conflicts=True, update_fields=["at"], unique_fields=["chore"])

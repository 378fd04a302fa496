"""The rows for what is due: deadlines, tasks with no date, and when each chore last ran."""

from datetime import date, datetime, timedelta
from typing import Any, Self

from django.db import models
from django.utils import timezone
from django.utils.text import capfirst

from accounts import titles
from accounts.models import User
from ordinances import words
from ordinances.roles import Role
from ordinances.wisconsin import local_day
from records.locking import writing
from ui.paths import path_to
from ui.prebuilt import Gap, Prebuilt

SWEPT = "sweep"  # The chore under which the timer notes that it is running.


class DeadlineQuerySet(models.QuerySet["Deadline"]):
    def open(self) -> Self:
        return self.filter(outcome="")

    def of(self, subject: models.Model) -> Self:
        return self.filter(subject=subject._meta.label_lower, subject_id=subject.pk)


def has_a_sooner() -> models.Exists:
    """A condition on deadlines: its subject has an open one of the same kind that comes before it."""
    own = models.OuterRef
    before = models.Q(due_at__lt=own("due_at")) | models.Q(due_at=own("due_at"), pk__lt=own("pk"))
    alike = Deadline.objects.filter(subject=own("subject"), subject_id=own("subject_id"), kind=own("kind"))
    # "Open" is written so that SQLite does not read the index of every open deadline for each row.
    return models.Exists(alike.filter(before).exclude(outcome__in=Deadline.Outcome.values))


class Owed(models.Model):
    """Something to be done. With no `owners` among the staff, it is owed by the `party`, or else by the permittee."""

    kind = models.CharField(max_length=60)
    label = models.TextField()
    cite = models.CharField(max_length=100)
    owners = models.JSONField(default=list)
    party = models.ForeignKey("records.Party", models.PROTECT, null=True, related_name="+")
    # For one that stands for a duty: which duty, the permit that it belongs to, and the page on which it is done.
    duty = models.CharField(max_length=200, blank=True)
    about = models.CharField(max_length=30, blank=True)
    page = models.CharField(max_length=200, blank=True)

    class Meta:
        abstract = True

    @property
    def is_permittees(self) -> bool:
        return not (self.owners or self.party_id)

    def is_for(self, user: User) -> bool:
        """Whether its page is theirs to use. The clerk enters on paper what others owe."""
        if self.owners:
            return not user.roles.isdisjoint(self.owners)
        return not user.is_staff or Role.CLERK in user.roles

    @property
    def debtor(self) -> str:
        """Who must do it, in words."""
        if self.owners:
            return str(capfirst(titles.any_of(map(Role, self.owners))))
        if self.party:
            return self.party.name
        return "Permittee"


class Task(Owed):
    """A duty for which nobody has set a date. It is deleted when it is done."""

    project = models.ForeignKey("records.Project", models.CASCADE, related_name="tasks")

    def __str__(self) -> str:
        return self.label


class Deadline(Owed):
    class Outcome(models.TextChoices):
        MET = "met"
        PASSED = "passed"
        CANCELLED = "cancelled"
        ENDED = "ended", "No longer owed"

    project = models.ForeignKey("records.Project", models.PROTECT, related_name="deadlines")
    subject = models.CharField(max_length=60)
    subject_id = models.BigIntegerField()

    # Empty for a date that was set outright.
    clock = models.CharField(max_length=100, blank=True)
    pack_version = models.DateField(null=True)
    length = models.PositiveIntegerField(null=True)  # Where staff have set one shorter than the clock's own.
    period = models.CharField(max_length=40, blank=True)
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
            # The desk ranks every open review by its soonest deadline, from this alone.
            models.Index(
                fields=["subject", "subject_id", "due_at", "kind", "outcome"],
                condition=models.Q(outcome=""),
                name="open_deadlines_by_subject",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.label}, {self.due_on}"

    def get_absolute_url(self) -> str:
        return path_to("deadline", self.pk)

    @property
    def due_on(self) -> date:
        return local_day(self.due_at)

    @property
    def in_hours(self) -> bool:
        return "hour" in self.period

    @property
    def when(self) -> str:
        return words.moment(self.due_at) if self.in_hours else words.weekday(self.due_at)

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
        marked = {day["date"]: day for day in self.counted_days()}
        marked.setdefault(first, {"start": True})
        weeks = []
        sunday, last = first - timedelta(first.isoweekday() % 7), self.due_on
        while sunday <= last:
            days = [sunday + timedelta(offset) for offset in range(7)]
            weeks.append([{"date": day, "due": day == last, **marked.get(day, {})} for day in days])
            sunday += timedelta(weeks=1)
        return weeks

    @property
    def grace_in_words(self) -> str:
        return words.moment(self.grace_until) if self.in_hours else words.weekday(self.grace_until)


class Heartbeat(models.Model):
    """When a chore was last done."""

    chore = models.CharField(max_length=40, primary_key=True)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.chore

    @classmethod
    def last(cls, chore: str) -> datetime | None:
        """A time that has yet to come was noted by a wrong clock, and counts for nothing."""
        return max(_noted(chore, timezone.now() + timedelta(minutes=1)), default=None)

    @classmethod
    def note(cls, chore: str) -> None:
        beat = cls(chore, timezone.now())
        with writing():
            Heartbeat.objects.bulk_create([beat], update_conflicts=True, update_fields=["at"], unique_fields=["chore"])


@Prebuilt
def _noted(chore: Gap, latest: Gap) -> models.QuerySet[Heartbeat, datetime]:
    return Heartbeat.objects.filter(chore=chore, at__lte=latest).values_list("at", flat=True)

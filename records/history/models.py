from typing import Self

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils import timezone

from accounts.models import User
from ordinances import words
from ordinances.wisconsin import end_of, local_day
from records.append_only import AppendOnly
from records.history.kinds import KINDS, Audience


class EventQuerySet(models.QuerySet["Event"]):
    def visible_to(self, user: User) -> Self:
        return self if user.is_staff else self.exclude(audience=Audience.STAFF)

    def for_display(self) -> Self:
        return self.select_related("by", "paper").defer("paper__html").order_by("-id")


class Event(AppendOnly):
    """With no project, a change to the village's settings or staff. With no `by`, the passing of time."""

    project = models.ForeignKey("records.Project", models.PROTECT, null=True, related_name="history")
    code = models.CharField(max_length=60)
    by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    at = models.DateTimeField()
    entered_at = models.DateTimeField(default=timezone.now)
    audience = models.CharField(max_length=10, choices=Audience)
    data = models.JSONField(default=dict, encoder=DjangoJSONEncoder)
    paper = models.ForeignKey("records.Paper", models.PROTECT, null=True, related_name="events")

    objects = EventQuerySet.as_manager()

    def __str__(self) -> str:
        return KINDS[self.code].spell(self.data)

    @property
    def listed(self) -> list[str]:
        return list(self.data.get("items", ()))

    @property
    def is_quiet(self) -> bool:
        return KINDS[self.code].quiet

    @property
    def when(self) -> str:
        day = local_day(self.at)
        if self.at == end_of(day):
            return f"End of {words.day(day)}"
        return words.day_or_moment(self.at)

    @property
    def entered_later(self) -> bool:
        return self.by_id is not None and local_day(self.entered_at) != local_day(self.at)


class SentForm(models.Model):
    """A form that has had its effect, so that sending it again has none."""

    digest = models.CharField(max_length=64, primary_key=True)
    led_to = models.CharField(max_length=500)

    def __str__(self) -> str:
        return self.digest

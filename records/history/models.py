"""The rows of history, and the rows that keep a form or an outside report from acting twice."""

import logging
from collections.abc import Mapping
from typing import Any, Self

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils import timezone

from accounts.models import Sight, User
from ordinances import words
from ordinances.wisconsin import end_of, local_day
from records.append_only import AppendOnly
from records.events import NOTE, NOTE_FOR_PARTIES, STAFF_NOTE_WITHDRAWN
from records.history.kinds import ITEMS, KINDS, Audience, EventKind

logger = logging.getLogger(__name__)


class EventQuerySet(models.QuerySet["Event"]):
    def visible_to(self, user: User | Sight) -> Self:
        if user.sees_notes:
            return self
        if user.is_staff:
            return self.exclude(code__in=[NOTE.code, STAFF_NOTE_WITHDRAWN.code])
        return self.for_parties()

    def for_parties(self) -> Self:
        return self.exclude(audience=Audience.STAFF).filter(withdrawal=None)

    def for_display(self) -> Self:
        return self.select_related("by", "paper", "withdrawal").defer("paper__html").order_by("-id")


class Event(AppendOnly):
    """With no project, a change to the village's settings or staff.

    It was done `by` a person, or by an outside `service`. With neither, it was done by the passing of time.
    """

    project = models.ForeignKey("records.Project", models.PROTECT, null=True, related_name="history")
    code = models.CharField(max_length=60)
    by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    service = models.CharField(max_length=100, blank=True, db_default="")
    at = models.DateTimeField()
    entered_at = models.DateTimeField(default=timezone.now)
    audience = models.CharField(max_length=10, choices=Audience)
    data = models.JSONField(default=dict, encoder=DjangoJSONEncoder)
    paper = models.ForeignKey("records.Paper", models.PROTECT, null=True, related_name="events")

    objects = EventQuerySet.as_manager()

    def __str__(self) -> str:
        try:
            return KINDS[self.code].spell(self.data)
        except Exception:
            # The row can never be mended, and must not take its project's page with it.
            logger.exception("Event %s, of the kind %s, cannot be put into words", self.pk, self.code)
            return f"An entry of the kind “{self.code}”, whose details cannot be shown."

    @classmethod
    def of_kind(cls, kind: EventKind, data: Mapping[str, Any], **columns: Any) -> "Event":
        """An unsaved row, whose data has been checked against its kind. Every event is made here."""
        return cls(code=kind.code, audience=kind.audience, data=kind.checked(data), **columns)

    @property
    def actor(self) -> str:
        return str(self.by or self.service)

    @property
    def listed(self) -> list[str]:
        items = self.data.get(ITEMS) if isinstance(self.data, dict) else None
        return items if isinstance(items, list) else []

    @property
    def is_note(self) -> bool:
        return self.code in (NOTE.code, NOTE_FOR_PARTIES.code)

    @property
    def is_withdrawn(self) -> bool:
        return self.is_note and hasattr(self, "withdrawal")

    @property
    def is_quiet(self) -> bool:
        return self.code in KINDS and KINDS[self.code].quiet

    @property
    def when(self) -> str:
        day = local_day(self.at)
        if self.at == end_of(day):
            return f"End of {words.day(day)}"
        return words.day_or_moment(self.at)

    @property
    def entered_later(self) -> bool:
        is_times_doing = self.by_id is None and not self.service
        return not is_times_doing and local_day(self.entered_at) != local_day(self.at)


class WithdrawnNote(AppendOnly):
    """Marks a note, and the files that came with it, as added in error. Only staff still see them."""

    note = models.OneToOneField(Event, models.PROTECT, related_name="withdrawal")
    documents = models.ManyToManyField("records.Document", related_name="withdrawals")

    def __str__(self) -> str:
        return f"Withdrawn: {self.note}"


class SentForm(models.Model):
    """A form that has had its effect, so that sending it again has none."""

    digest = models.CharField(max_length=64, primary_key=True)
    led_to = models.CharField(max_length=500)

    def __str__(self) -> str:
        return self.digest


class Reference(AppendOnly):
    """Something that an outside service has reported on a project, so that reporting it again has no effect."""

    service = models.CharField(max_length=40)
    reference = models.CharField(max_length=255)
    project = models.ForeignKey("records.Project", models.PROTECT, related_name="+")
    received_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["service", "reference", "project"], name="reported_once")]

    def __str__(self) -> str:
        return f"{self.service} {self.reference}"

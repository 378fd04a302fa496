"""The row for one e-mail message."""

from typing import Self

from django.db import models
from django.utils import timezone


class MessageQuerySet(models.QuerySet["Message"]):
    def failing(self) -> Self:
        return self.filter(sent_at=None, dismissed=False).exclude(error="")

    def waiting(self) -> Self:
        return self.filter(next_try_at__isnull=False)


class Message(models.Model):
    """One e-mail to one address. It is written in the action's transaction, and delivered afterwards."""

    project = models.ForeignKey("records.Project", models.PROTECT, null=True, related_name="+")
    to = models.EmailField()
    subject = models.TextField()
    body = models.TextField()
    paper = models.ForeignKey("records.Paper", models.PROTECT, null=True, related_name="+")
    # It holds a link that opens an account or a project, so staff must not read it.
    secret = models.BooleanField(default=False)

    made_at = models.DateTimeField(default=timezone.now)
    stale_at = models.DateTimeField()
    next_try_at = models.DateTimeField(null=True, default=timezone.now, db_index=True)
    tries = models.PositiveIntegerField(default=0)
    sent_at = models.DateTimeField(null=True)
    error = models.TextField(blank=True)
    dismissed = models.BooleanField(default=False)
    message_id = models.CharField(max_length=300, blank=True, db_default="")
    # A server was given all of it and said nothing, so it may have arrived.
    was_unanswered = models.BooleanField(default=False, db_default=False)
    # It was given up, so someone outside the office has not been told. `party` is who, where that is known.
    needs_follow_up = models.BooleanField(default=False, db_default=False)
    party = models.ForeignKey("records.Party", models.SET_NULL, null=True, related_name="+")

    objects = MessageQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["id"], condition=models.Q(sent_at=None, dismissed=False), name="unsent_mail")]

    def __str__(self) -> str:
        return f"{self.subject} to {self.to}"

    @property
    def corrected_address(self) -> str:
        """The party's e-mail address, if it has been changed since this was given up."""
        if self.party and self.party.email.lower() != self.to:
            return self.party.email.lower()
        return ""

    @property
    def status(self) -> str:
        if self.sent_at:
            return "sent"
        if self.next_try_at:
            return "waiting to be sent"
        return "not sent"

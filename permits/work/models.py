"""A notice that a permittee has given the village about the work."""

from django.db import models

from ordinances import words
from ordinances.life import NoticeRule
from permits.filed import Filed
from permits.issued.models import Permit
from records.documents.models import Document


class WorkNotice(Filed):
    """A notice that is `struck` was removed as mistaken or untrue. It stays on file, but no longer counts."""

    permit = models.ForeignKey(Permit, models.PROTECT, related_name="work_notices")
    key = models.CharField(max_length=40)
    marks = models.CharField(max_length=20, blank=True)
    happened_at = models.DateTimeField()
    received_at = models.DateTimeField()
    text = models.TextField(blank=True)
    certifier = models.CharField(max_length=200, blank=True)
    documents = models.ManyToManyField(Document, related_name="+")
    lateness = models.TextField(blank=True)
    struck = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.rule.label

    def get_absolute_url(self) -> str:
        return self.permit.get_absolute_url()

    @property
    def rule(self) -> NoticeRule:
        rule = self.rules.life.notice(self.key)
        assert rule
        return rule

    @property
    def when(self) -> str:
        return words.day_or_moment(self.happened_at)

"""Something that a change has left for the office to decide."""

from django.db import models

from permits.filed import Filed
from permits.review.models import Review
from records.money.models import Bill
from ui.paths import path_to


class FollowUp(Filed):
    """It is on the desk until the record shows that it was dealt with, or someone says how it was settled."""

    class Kind(models.TextChoices):
        UNAPPLIED = "unapplied", "A permit is needed that was not applied for"
        UNNEEDED = "unneeded", "The permit may not be needed"
        PLAN = "plan", "The plan must meet other rules"
        UNSENT = "unsent", "A letter was written before the change"
        REQUEST = "request", "A request may be out of date"
        RECORDED = "recorded", "A document is recorded against the land"
        TERM = "term", "The permit's term may be wrong"
        OWED = "owed", "Money is owed"
        FEE = "fee", "The fee may be wrong"
        COLLECT = "collect", "More of the fee is owed"
        OVERPAID = "overpaid", "The fee is overpaid"
        REFUND = "refund", "The village holds the fee for a withdrawn application"
        LIEU = "lieu", "A fee in lieu is no longer needed"

    review = models.ForeignKey(Review, models.PROTECT, related_name="follow_ups")
    kind = models.CharField(max_length=20, choices=Kind)
    text = models.TextField()
    details = models.JSONField(default=list)
    # The review's latest notice when this arose. A later one shows that the reviewer has moved on.
    notice = models.ForeignKey("permits.Notice", models.PROTECT, null=True, related_name="+")
    # How things stood before the change, so that a change back can be told from a further one.
    before = models.JSONField(default=dict, db_default={})
    # The bill that it is about, if that is not the application's own.
    bill = models.ForeignKey(Bill, models.PROTECT, null=True, related_name="+")
    is_open = models.BooleanField(default=True)

    def __str__(self) -> str:
        return self.text

    def get_absolute_url(self) -> str:
        return path_to("settle_follow_up", self.pk)

    @property
    def is_about_money(self) -> bool:
        kind = self.Kind
        return self.kind in (kind.FEE, kind.OWED, kind.COLLECT, kind.OVERPAID, kind.REFUND, kind.LIEU)

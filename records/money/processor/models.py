"""What payers say that they have paid, and what the processor's reports say. Neither is money until it is an entry."""

from decimal import Decimal

from django.db import models
from django.utils import timezone

from accounts.models import User
from records.documents.models import stored_name
from records.money.models import ZERO, Bill, Entry
from ui.paths import path_to


class PaymentClaim(models.Model):
    """A payer's word that a bill was paid. It is open until it has an outcome."""

    class Outcome(models.TextChoices):
        RECORDED = "recorded", "The payment is recorded"
        NOTHING_OWED = "nothing_owed", "Nothing more is owed"
        NOT_FOUND = "not_found", "The village could not find the payment"
        TAKEN_BACK = "taken_back", "Taken back"

    bill = models.ForeignKey(Bill, models.PROTECT, related_name="claims")
    amount = models.DecimalField(max_digits=11, decimal_places=2)
    day = models.DateField()
    confirmation = models.CharField(max_length=60, blank=True)
    payer = models.CharField(max_length=100)
    email = models.EmailField(blank=True)
    by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")  # Empty for someone with only the link.
    made_at = models.DateTimeField(default=timezone.now)
    outcome = models.CharField(max_length=20, choices=Outcome, blank=True, db_index=True)
    entry = models.ForeignKey(Entry, models.PROTECT, null=True, related_name="+")

    def __str__(self) -> str:
        return f"{self.payer} says that {self.amount} was paid"

    def get_absolute_url(self) -> str:
        return path_to("record_claimed_payment", self.pk)

    @property
    def project_id(self) -> int:
        return self.bill.project_id


class ProcessorReport(models.Model):
    """An uploaded report. A later one with the same `headings` takes its `columns`."""

    name = models.CharField(max_length=255)
    file = models.FileField(upload_to=stored_name)
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    sent_at = models.DateTimeField(default=timezone.now)
    encoding = models.CharField(max_length=20, blank=True)
    headings = models.TextField(blank=True)  # Sorted, and without case or punctuation.
    columns = models.JSONField(default=dict)  # The heading of each field. It is empty until they are chosen.
    includes_fee = models.BooleanField(default=False)
    chosen_at = models.DateTimeField(null=True)
    imported_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return path_to("processor_report", self.pk)


class ReportedPayment(models.Model):
    """One row of a report, kept from the first report that had it. Its `amount` is above zero, and has no fee in it."""

    class Status(models.TextChoices):
        PAID = "paid"
        PENDING = "pending"
        UNKNOWN = "unknown"
        DECLINED = "declined"
        VOIDED = "voided"
        RETURNED = "returned"
        REFUNDED = "refunded"

    class State(models.TextChoices):
        WAITING = "waiting", "Waiting for you"
        MATCHED = "matched", "Recorded"
        SET_ASIDE = "set_aside", "Set aside"

    MONEY_IN = (Status.PAID, Status.PENDING, Status.UNKNOWN)

    report = models.ForeignKey(ProcessorReport, models.PROTECT, related_name="rows")
    line = models.PositiveIntegerField()
    day = models.DateField(db_index=True)
    time = models.TimeField(null=True)
    # Why the report gives no day for it. `day` is then the day of the upload, and the clerk is asked for the true one.
    day_fault = models.TextField(blank=True, default="", db_default="")
    amount = models.DecimalField(max_digits=11, decimal_places=2)
    fee = models.DecimalField(max_digits=11, decimal_places=2, default=ZERO)
    number = models.CharField(max_length=60, blank=True)
    reference = models.CharField(max_length=200, blank=True)
    memo = models.TextField(blank=True)
    name = models.CharField(max_length=200, blank=True)
    address = models.CharField(max_length=200, blank=True)
    department = models.CharField(max_length=200, blank=True)
    status = models.CharField(max_length=20, choices=Status)
    status_as_written = models.CharField(max_length=200, blank=True)
    state = models.CharField(max_length=20, choices=State, default=State.WAITING, db_index=True)
    note = models.TextField(blank=True)  # Why it was set aside, or why it waits again.
    settled_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    settled_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Row {self.line} of {self.report}"

    def get_absolute_url(self) -> str:
        return path_to("settle_reported_payment", self.pk)

    @property
    def is_money_in(self) -> bool:
        return self.status in self.MONEY_IN

    @property
    def left(self) -> Decimal:
        """What no entry accounts for yet. One payment can be divided among bills."""
        if not self.pk:
            return self.amount
        return self.amount - sum((match.entry.amount for match in self.matches.all()), ZERO)


class PaymentMatch(models.Model):
    """The entry that a row became or, if `was_keyed`, the one that the clerk had already entered for it."""

    row = models.ForeignKey(ReportedPayment, models.PROTECT, related_name="matches")
    entry = models.OneToOneField(Entry, models.PROTECT, related_name="match")
    was_keyed = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "payment matches"

    def __str__(self) -> str:
        return f"{self.row}: {self.entry}"


class NotOurs(models.Model):
    """Rows that have this text in this field are another department's, in every report."""

    class Field(models.TextChoices):
        DEPARTMENT = "department", "Payments for"
        REFERENCE = "reference", "Payments that quote"

    field = models.CharField(max_length=20, choices=Field)
    text = models.CharField(max_length=200)
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "not ours"
        constraints = [models.UniqueConstraint(fields=["field", "text"], name="not_ours_once")]

    def __str__(self) -> str:
        return f"{self.get_field_display()} “{self.text}”"

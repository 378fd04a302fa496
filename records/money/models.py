from collections.abc import Mapping
from datetime import date
from decimal import ROUND_HALF_UP, Decimal
from functools import cached_property

from django.db import models
from django.utils import timezone

from accounts.models import User
from records.append_only import AppendOnly

ZERO = Decimal("0.00")


class Method(models.TextChoices):
    CHECK = "check", "by check"
    CASH = "cash", "in cash"
    CARD = "card", "by card"
    ONLINE = "online", "online"


class Bill(models.Model):
    """What is owed for one thing, such as an application. Every figure is derived from its entries."""

    project = models.ForeignKey("records.Project", models.PROTECT, related_name="bills")
    title = models.CharField(max_length=200)
    # With none, it is the applicant's.
    debtor = models.ForeignKey("records.Party", models.PROTECT, null=True, related_name="+")
    # Where it is shown, if not on the project's page.
    page = models.CharField(max_length=100, blank=True)
    interest_percent = models.DecimalField(max_digits=5, decimal_places=2, default=0)
    interest_from = models.DateField(null=True)

    def __str__(self) -> str:
        return self.title

    @cached_property
    def ledger(self) -> list["Entry"]:
        return sorted(self.entries.all(), key=lambda entry: entry.pk)

    def _total(self, *kinds: "Entry.Kind") -> Decimal:
        return sum((entry.amount for entry in self.ledger if entry.kind in kinds), ZERO)

    @property
    def charged(self) -> Decimal:
        return self._total(Entry.Kind.CHARGE)

    @property
    def held(self) -> Decimal:
        """The money that the village has actually kept."""
        kind = Entry.Kind
        return self._total(kind.PAYMENT) - self._total(kind.VOID, kind.RETURN, kind.REFUND)

    @property
    def balance(self) -> Decimal:
        """Owed to the village; below zero if overpaid."""
        return sum((entry.change for entry in self.ledger), ZERO)

    def unposted_interest(self, through: date) -> Decimal:
        """Simple interest, by the day. Whatever is paid goes first to the sum on which interest runs."""
        if not (self.interest_from and self.interest_percent):
            return ZERO
        undone = {entry.reverses_id for entry in self.ledger}
        standing = [entry for entry in self.ledger if not entry.reverses_id and entry.pk not in undone]
        moves = sorted((entry.day, entry.change) for entry in standing if entry.kind not in Entry.INTEREST)
        principal, dollar_days, since = ZERO, ZERO, self.interest_from
        for day, change in [*(move for move in moves if move[0] < through), (through, ZERO)]:
            dollar_days += max(principal, ZERO) * max((day - since).days, 0)
            principal, since = principal + change, max(day, since)
        earned = (dollar_days * self.interest_percent / 100 / 365).quantize(ZERO, ROUND_HALF_UP)
        return earned - sum(entry.change for entry in self.ledger if entry.kind in Entry.INTEREST)

    @property
    def accrued(self) -> Decimal:
        return self.unposted_interest(timezone.localdate())

    @property
    def owed_today(self) -> Decimal:
        return self.balance + self.accrued

    @property
    def on_tax_roll(self) -> Decimal:
        undone = {entry.reverses_id for entry in self.ledger}
        return sum(
            (one.amount for one in self.ledger if one.kind == Entry.Kind.TAX_ROLL and one.pk not in undone), ZERO
        )

    @property
    def refundable(self) -> Decimal:
        """What is held, less any fee that the ordinance makes nonrefundable. An overpayment always can be."""
        kept = sum(entry.amount for entry in self.ledger if not entry.refundable)
        return max(self.held - kept, self.overpaid)

    @property
    def overpaid(self) -> Decimal:
        return max(-self.balance, ZERO)

    @property
    def standing_payments(self) -> list["Entry"]:
        reversed_ids = {entry.reverses_id for entry in self.ledger}
        return [entry for entry in self.ledger if entry.kind == Entry.Kind.PAYMENT and entry.pk not in reversed_ids]

    def tendered_in_full_on(self, true_days: Mapping[int | None, date] | None = None) -> date | None:
        """The day on which the bill was first covered: `date.min` if it needed no payment, None if it has not been.

        A voided payment was never made. A waiver counts from the start. Once the bill has been covered, no later
        waiver, charge, refund or bounced check changes the day. `true_days` gives the day of a misdated payment.
        """
        kind = Entry.Kind
        voided = {entry.reverses_id for entry in self.ledger if entry.kind == kind.VOID}
        entries = [entry for entry in self.ledger if entry.kind != kind.VOID and entry.pk not in voided]
        owed, needed, covered, dated = ZERO, ZERO, False, []
        for entry in entries:
            owed += entry.change
            # The waiver that goes with a refund shares its receipt, and only cancels the refund out.
            if entry.kind not in (kind.CHARGE, kind.WAIVER) or entry.receipt_id:
                dated.append(((true_days or {}).get(entry.pk, entry.day), entry.pk, entry.change))
            elif not covered:
                needed += entry.change
            covered = covered or owed <= 0
        if needed <= 0:
            return date.min
        for day, _, change in sorted(dated):
            needed += change
            if needed <= 0:
                return day
        return None


class Entry(AppendOnly):
    class Kind(models.TextChoices):
        CHARGE = "charge"
        PAYMENT = "payment"
        VOID = "void", "Payment voided"
        RETURN = "return", "Payment returned unpaid"
        REFUND = "refund"
        WAIVER = "waiver", "Waived"
        INTEREST = "interest"
        INTEREST_OFF = "interest_off", "Interest taken off"
        GUARANTEE = "guarantee", "Taken from the guarantee"
        TAX_ROLL = "tax_roll", "Put on the tax roll"
        RESTORED = "restored", "Owed here again"

    INTEREST = (Kind.INTEREST, Kind.INTEREST_OFF)
    CREDITS = (Kind.PAYMENT, Kind.WAIVER, Kind.INTEREST_OFF, Kind.GUARANTEE, Kind.TAX_ROLL)

    bill = models.ForeignKey(Bill, models.PROTECT, related_name="entries")
    kind = models.CharField(max_length=20, choices=Kind)
    amount = models.DecimalField(max_digits=11, decimal_places=2)
    day = models.DateField()
    method = models.CharField(max_length=10, choices=Method, blank=True)
    memo = models.TextField(blank=True)
    refundable = models.BooleanField(default=True)
    reverses = models.OneToOneField("self", models.PROTECT, null=True, related_name="reversal")
    receipt = models.ForeignKey("records.Paper", models.PROTECT, null=True, related_name="+")
    by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    entered_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.CheckConstraint(condition=models.Q(amount__gt=0), name="entry_is_more_than_zero")]

    def __str__(self) -> str:
        return f"{self.kind} of {self.amount}"

    @property
    def project_id(self) -> int:
        return self.bill.project_id

    @property
    def change(self) -> Decimal:
        """Its effect on what is owed."""
        return -self.amount if self.kind in self.CREDITS else self.amount

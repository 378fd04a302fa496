"""What the clerk tells the books: account codes, and what is closed. Every amount is derived from the ledgers."""

from typing import Self

from django.db import models
from django.utils import timezone

from accounts.models import User
from ordinances import words
from permits.guarantees.models import CashLine
from records.append_only import AppendOnly
from records.documents.models import Stored
from records.money.models import Entry
from ui.paths import path_to


class AccountCode(models.Model):
    """The code that one kind of money has in the village's own books."""

    account = models.CharField(max_length=70, primary_key=True)
    code = models.CharField(max_length=60)

    def __str__(self) -> str:
        return self.code


class Cutoff(AppendOnly):
    """A day, and how far each ledger had got when it was chosen. So whatever is entered late can be told apart."""

    through = models.DateField()
    last_entry = models.BigIntegerField()
    last_cash_line = models.BigIntegerField()
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"Through {words.day(self.through)}"


class DepositStart(Cutoff):
    """Money up to here went to the bank before deposits were kept in this site. Only the latest row counts."""


class StandingQuerySet(models.QuerySet):  # type: ignore[type-arg]
    def standing(self) -> Self:
        return self.filter(reopening=None)


class Closing(Cutoff):
    """The journal is closed through this day, with the account codes as they then were."""

    codes = models.JSONField()

    objects = StandingQuerySet.as_manager()


class Deposit(AppendOnly):
    """A closed deposit list. Its rows and its HTML are fixed when it is closed."""

    number = models.PositiveIntegerField(unique=True)
    through = models.DateField()
    carried = models.DecimalField(max_digits=13, decimal_places=2)
    net = models.DecimalField(max_digits=13, decimal_places=2)
    rows = models.JSONField()
    html = models.TextField()
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)

    objects = StandingQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Deposit {self.number}"

    def get_absolute_url(self) -> str:
        return path_to("bank_deposit", self.pk)


class DepositItem(AppendOnly):
    """One line of either ledger that a deposit took in."""

    deposit = models.ForeignKey(Deposit, models.PROTECT, related_name="items")
    entry = models.ForeignKey(Entry, models.PROTECT, null=True, related_name="+")
    cash_line = models.ForeignKey(CashLine, models.PROTECT, null=True, related_name="+")

    def __str__(self) -> str:
        return f"{self.entry or self.cash_line} in {self.deposit}"


class DepositPdf(Stored, AppendOnly):
    """A deposit's one PDF. Every reprint is these bytes."""

    deposit = models.OneToOneField(Deposit, models.PROTECT, primary_key=True, related_name="pdf")

    def __str__(self) -> str:
        return f"The PDF of {self.deposit}"


class Reopening(AppendOnly):
    """Says that a deposit, or a period of the journal, was closed by mistake."""

    deposit = models.OneToOneField(Deposit, models.PROTECT, null=True, related_name="reopening")
    closing = models.OneToOneField(Closing, models.PROTECT, null=True, related_name="reopening")
    reason = models.TextField()
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.reason

"""Work that the village does at a party's cost, each of its costs, and what is put on the tax roll for it."""

from decimal import Decimal

from django.db import models
from django_fsm import ConcurrentTransitionMixin, FSMField, transition

from enforcement.violations.models import OfViolation, Violation
from ordinances import enforcement
from records.money.models import ZERO, Bill, Entry
from records.papers.models import Paper
from ui.paths import path_to


class State(models.TextChoices):
    AUTHORIZED = "authorized", "Authorized"
    BILLED = "billed", "Billed"
    CANCELLED = "cancelled", "Cancelled"


class Abatement(ConcurrentTransitionMixin, OfViolation):
    """One job that the village has authorized itself to do, under one of the ordinance's powers."""

    violation = models.ForeignKey(Violation, models.PROTECT, related_name="abatements")
    power_key = models.CharField(max_length=40)
    state = FSMField(default=State.AUTHORIZED, choices=State.choices, protected=True)
    authorized_on = models.DateField()
    work = models.TextField()
    findings = models.JSONField(default=list)
    completed_on = models.DateField(null=True)
    due_on = models.DateField(null=True)
    bill = models.OneToOneField(Bill, models.PROTECT, null=True, related_name="abatement")
    paper = models.ForeignKey(Paper, models.PROTECT, null=True, related_name="+")
    bill_paper = models.ForeignKey(Paper, models.PROTECT, null=True, related_name="+")

    def __str__(self) -> str:
        return self.power.label

    def get_absolute_url(self) -> str:
        return path_to("abatement", self.pk)

    @transition(state, source=State.AUTHORIZED, target=State.BILLED)
    def close_account(self) -> None: ...

    @transition(state, source=State.AUTHORIZED, target=State.CANCELLED)
    def cancel(self) -> None: ...

    @transition(state, source=State.BILLED, target=State.AUTHORIZED)
    def reopen_account(self) -> None:
        self.bill = self.bill_paper = None
        self.completed_on = self.due_on = None

    @transition(state, source=State.CANCELLED, target=State.AUTHORIZED)
    def restore(self) -> None: ...

    @property
    def was_drawn_for(self) -> bool:
        """Whether a draw on the guarantee has paid any of its bill, and has not been undone."""
        if not self.bill:
            return False
        return self.bill.entries.filter(kind=Entry.Kind.GUARANTEE, reversal=None).exists()

    @property
    def power(self) -> enforcement.Abatement:
        return self.violation.powers.abatement[self.power_key]

    @property
    def account(self) -> list["Cost"]:
        """Its costs in date order, except those removed as mistakes."""
        return list(self.costs.filter(struck=False).order_by("day", "id"))

    @property
    def is_unsettled(self) -> bool:
        """Whether it has yet to be billed, or any of its bill is unpaid or on the tax roll."""
        if self.state == State.AUTHORIZED:
            return True
        if not self.bill:
            return False
        return self.bill.owed_today > 0 or bool(self.bill.on_tax_roll)

    @property
    def total(self) -> Decimal:
        return sum((cost.amount for cost in self.account), ZERO)


class OfAbatement(OfViolation):
    """A row that belongs to one job of village work, and is shown on that job's page."""

    abatement = models.ForeignKey(Abatement, models.PROTECT, related_name="+")

    class Meta:
        abstract = True

    def get_absolute_url(self) -> str:
        return self.abatement.get_absolute_url()

    @property
    def filed_under(self) -> Violation:
        return self.abatement.violation


class Cost(OfAbatement):
    abatement = models.ForeignKey(Abatement, models.PROTECT, related_name="costs")
    day = models.DateField()
    what = models.CharField(max_length=200)
    amount = models.DecimalField(max_digits=11, decimal_places=2)
    is_legal = models.BooleanField(default=False)
    struck = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.what


class Levy(OfAbatement):
    """An amount on the tax roll. Its `entry` takes it off the bill, so that it cannot be collected there too."""

    class Kind(models.TextChoices):
        SPECIAL_CHARGE = "special_charge", "special charge"
        SPECIAL_ASSESSMENT = "special_assessment", "special assessment"

    abatement = models.ForeignKey(Abatement, models.PROTECT, related_name="levies")
    entry = models.OneToOneField(Entry, models.PROTECT, related_name="+")
    year = models.PositiveSmallIntegerField(db_index=True)
    parcel = models.CharField(max_length=40)
    kind = models.CharField(max_length=20, choices=Kind)
    basis = models.CharField(max_length=200)
    resolution = models.CharField(max_length=200, blank=True)
    removed = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "levies"

    def __str__(self) -> str:
        return f"{self.get_kind_display().capitalize()} on parcel {self.parcel}"

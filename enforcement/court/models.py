"""Citations, the payments made on them, and a court's orders and warrants."""

from decimal import Decimal

from django.db import models
from django_fsm import ConcurrentTransitionMixin, FSMField, transition

from enforcement.violations.models import OfViolation, Violation
from ordinances import words
from records.documents.models import Document
from records.money.models import ZERO
from records.projects.models import Party


class State(models.TextChoices):
    PENDING = "pending", "Before the court"
    ADJUDGED = "adjudged", "Adjudged"
    DISMISSED = "dismissed", "Dismissed"
    STRUCK = "struck", "Removed as a mistake"


LIVE = [State.PENDING, State.ADJUDGED]  # The states in which a citation has a claim on its days.


class Citation(ConcurrentTransitionMixin, OfViolation):
    """A citation to one party, for some of a violation's days.

    Its money is kept apart from every bill: a forfeiture is never billed, drawn from a guarantee or put on the tax
    roll.
    """

    violation = models.ForeignKey(Violation, models.PROTECT, related_name="citations")
    party = models.ForeignKey(Party, models.PROTECT, related_name="+")
    number = models.CharField(max_length=60)
    issued_on = models.DateField()
    first_day = models.DateField()
    last_day = models.DateField()
    state = FSMField(default=State.PENDING, choices=State.choices, protected=True)
    decided_on = models.DateField(null=True)
    # The order in which judgments were entered, which tells apart those of one day.
    judgment_serial = models.PositiveIntegerField(default=0)
    amount = models.DecimalField(max_digits=11, decimal_places=2, default=0)
    costs = models.DecimalField(max_digits=11, decimal_places=2, default=0)

    def __str__(self) -> str:
        return f"Citation {self.number}"

    @transition(state, source=State.PENDING, target=State.ADJUDGED)
    def adjudge(self) -> None: ...

    @transition(state, source=State.PENDING, target=State.DISMISSED)
    def dismiss(self) -> None: ...

    @transition(state, source=[State.ADJUDGED, State.DISMISSED], target=State.PENDING)
    def reopen(self) -> None:
        self.decided_on = None
        self.amount = ZERO
        self.costs = ZERO

    @transition(state, source=[State.PENDING, State.DISMISSED], target=State.STRUCK)
    def strike(self) -> None: ...

    @property
    def span(self) -> str:
        if self.first_day == self.last_day:
            return words.day(self.first_day)
        return f"{words.day(self.first_day)} to {words.day(self.last_day)}"

    @property
    def has_stray_days(self) -> bool:
        """Whether it covers days that are outside the violation's dates, as those now stand."""
        violation = self.violation
        if self.state not in LIVE:
            return False
        return self.first_day < violation.first_day or self.last_day > (violation.corrected_on or self.last_day)

    @property
    def paid(self) -> Decimal:
        return sum((payment.amount for payment in self.payments.filter(struck=False)), ZERO)

    @property
    def unpaid(self) -> Decimal:
        return self.amount + self.costs - self.paid


class CourtPayment(OfViolation):
    citation = models.ForeignKey(Citation, models.PROTECT, related_name="payments")
    day = models.DateField()
    amount = models.DecimalField(max_digits=11, decimal_places=2)
    struck = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Payment on {self.citation}"

    @property
    def filed_under(self) -> Violation:
        return self.citation.violation


class CourtOrder(OfViolation):
    """An order or warrant of a court. Only the court can end it, and staff record that with the court's document."""

    class Kind(models.TextChoices):
        CEASE_AND_DESIST = "cease_and_desist", "cease and desist order"
        INJUNCTION = "injunction", "injunction"
        WARRANT = "warrant", "inspection warrant"

    violation = models.ForeignKey(Violation, models.PROTECT, related_name="court_orders")
    kind = models.CharField(max_length=20, choices=Kind)
    court = models.CharField(max_length=200)
    case_number = models.CharField(max_length=60, blank=True)
    issued_on = models.DateField()
    terms = models.TextField()
    stops_work = models.BooleanField()
    ended_on = models.DateField(null=True)
    struck = models.BooleanField(default=False)
    documents = models.ManyToManyField(Document, related_name="+")

    def __str__(self) -> str:
        return self.get_kind_display().capitalize()

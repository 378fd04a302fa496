"""A request to change an issued permit, or an order to amend its plan."""

from django.db import models
from django_fsm import ConcurrentTransitionMixin, FSMField, transition

from ordinances import words
from permits.filed import Filed
from permits.issued.models import Permit
from records.documents.models import Document
from records.papers.models import Paper
from records.projects.models import Party
from ui.paths import path_to


class State(models.TextChoices):
    OPEN = "open", "Open"
    APPROVED = "approved", "Approved"
    NOTED = "noted", "Noted: no approval needed"
    DENIED = "denied", "Denied"
    MET = "met", "Complied with"
    WITHDRAWN = "withdrawn", "Withdrawn"


class Change(ConcurrentTransitionMixin, Filed):
    """A permittee's request for an amendment, extension or transfer, or the village's order to amend the plan."""

    class Kind(models.TextChoices):
        AMENDMENT = "amendment", "Amendment"
        EXTENSION = "extension", "Extension"
        TRANSFER = "transfer", "Transfer"
        ORDER = "order", "Order to amend the plan"

    class Extent(models.TextChoices):
        ALL = "all", "All of the seller's land"
        PART = "part", "Part of it"

    permit = models.ForeignKey(Permit, models.PROTECT, related_name="changes")
    kind = models.CharField(max_length=20, choices=Kind)
    state = FSMField(default=State.OPEN, choices=State.choices, protected=True)
    asked_at = models.DateTimeField()
    entered_at = models.DateTimeField(null=True)  # A fee that is set later is not charged for the request.
    text = models.TextField()
    documents = models.ManyToManyField(Document, related_name="+")
    paper = models.ForeignKey(Paper, models.PROTECT, null=True, related_name="+")

    days = models.PositiveIntegerField(null=True)
    days_granted = models.PositiveIntegerField(null=True)
    due_on = models.DateField(null=True)
    must_wait = models.BooleanField(default=True)
    # A buyer who made the request. Empty if it came from the applicant's side.
    asked_by = models.ForeignKey(Party, models.PROTECT, null=True, related_name="+")
    # Those that the decision added to the permit.
    conditions = models.JSONField(default=list)
    # What an amendment changes in the site's facts and in each part of the plan, and the same in words.
    revised = models.JSONField(default=dict)
    revised_in_words = models.JSONField(default=list)

    buyer = models.ForeignKey(Party, models.PROTECT, null=True, related_name="+")
    arrangement = models.CharField(max_length=20, blank=True)
    extent = models.CharField(max_length=10, choices=Extent, blank=True)
    buyer_holds = models.BooleanField(default=False)
    # The seller had bought only part of the site, so "all of the land" is all of that part.
    is_resale = models.BooleanField(default=False)
    buyer_told_on = models.DateField(null=True)
    buyer_told = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.get_kind_display()

    def get_absolute_url(self) -> str:
        return self.permit.get_absolute_url()

    @transition(state, source=State.OPEN, target=State.APPROVED)
    def approve(self) -> None: ...

    @transition(state, source=State.OPEN, target=State.NOTED)
    def note(self) -> None: ...

    @transition(state, source=State.OPEN, target=State.DENIED)
    def deny(self) -> None: ...

    @transition(state, source=State.OPEN, target=State.MET)
    def meet(self) -> None: ...

    @transition(state, source=State.OPEN, target=State.WITHDRAWN)
    def withdraw(self) -> None: ...

    @transition(state, source=State.WITHDRAWN, target=State.OPEN)
    def undo_reversal(self) -> None: ...

    @transition(state, source=[State.APPROVED, State.NOTED, State.DENIED], target=State.OPEN)
    def reopen(self) -> None: ...

    @property
    def is_of_the_whole_site(self) -> bool:
        return self.extent == self.Extent.ALL and not self.is_resale

    @property
    def is_applicants(self) -> bool:
        return self.asked_by_id is None

    @property
    def cite(self) -> str:
        life = self.rules.life
        if self.is_order and life.amendment:
            return str(life.amendment.order)
        # Each kind of request has the same name as its rule in the pack.
        return str(getattr(life, self.kind).cite)

    @property
    def is_order(self) -> bool:
        return self.kind == self.Kind.ORDER

    @property
    def tone(self) -> str:
        return {State.OPEN: "waiting", State.DENIED: "alarm", State.WITHDRAWN: "plain"}.get(self.state, "good")

    @property
    def deciding_url(self) -> str:
        return path_to("decide_change", self.pk)

    @property
    def particulars(self) -> list[tuple[str, str]]:
        """The details that this kind of change has, as labels and values."""
        rows = []
        if self.asked_by:
            rows.append(("Asked by", str(self.asked_by)))
        if self.days:
            rows.append(("Days asked for", str(self.days)))
        if self.days_granted:
            rows.append(("Days granted", str(self.days_granted)))
        if self.buyer:
            rows.append(("Buyer", str(self.buyer)))
        if self.extent:
            rows.append(("Transferred", self.get_extent_display()))
        for label, before, after in self.revised_in_words:
            rows.append((label, f"From {before or 'not given'} to {after or 'not given'}"))
        if self.rules.life.transfer:
            for key, text in self.rules.life.transfer.arrangements.items():
                if key == self.arrangement:
                    rows.append(("Arrangement", text))
        if self.buyer_told and self.buyer_told_on:
            rows.append((f"What the seller told the buyer on {words.day(self.buyer_told_on)}", self.buyer_told))
        if self.due_on:
            rows.append(("To be filed by", words.day(self.due_on)))
        return rows

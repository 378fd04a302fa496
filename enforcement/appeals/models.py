"""An appeal to the board, and the queries that link appeals to violations."""

from django.db import models
from django.utils.text import capfirst
from django_fsm import ConcurrentTransitionMixin, FSMField, transition

from accounts.models import User
from enforcement.violations.models import Case, Violation, principals
from ordinances import words
from ordinances.appeals import Appeals
from permits.variances.models import Variance
from records.documents.models import Document
from records.papers.models import Paper
from records.projects.models import Party
from ui.paths import path_to


class State(models.TextChoices):
    FILED = "filed", "Filed"
    SCHEDULED = "scheduled", "Hearing set"
    DECIDED = "decided", "Decided"
    WITHDRAWN = "withdrawn", "Withdrawn"
    CLOSED = "closed", "Closed, nothing left to decide"


PENDING = [State.FILED, State.SCHEDULED]
PERMIT_PAPERS = ("permit", "deemed_approval")


class Outcome(models.TextChoices):
    AFFIRMED = "affirmed", "the decision is affirmed"
    REVERSED = "reversed", "the decision is reversed"
    MODIFIED = "modified", "the decision is modified"
    DISMISSED = "dismissed", "the appeal is dismissed"
    GRANTED = "granted", "the variance is granted"
    DENIED = "denied", "the variance is denied"


MOTIONS = {
    Outcome.AFFIRMED: "To affirm the decision",
    Outcome.REVERSED: "To reverse the decision",
    Outcome.MODIFIED: "To modify the decision, or reverse it in part",
    Outcome.DISMISSED: "To dismiss the appeal, as late or for another reason",
    Outcome.GRANTED: "To grant the variance",
    Outcome.DENIED: "To deny the variance",
}


class Vote(models.TextChoices):
    FOR = "for", "For"
    AGAINST = "against", "Against"
    ABSTAINED = "abstained", "Abstained"
    ABSENT = "absent", "Absent"


class Appeal(ConcurrentTransitionMixin, Case):
    """A matter before the board: either an appeal `against` one decision, or a request for a `variance`."""

    state = FSMField(default=State.FILED, choices=State.choices, protected=True, db_index=True)
    against = models.ForeignKey(Paper, models.PROTECT, null=True, related_name="appeals")
    variance = models.OneToOneField(Variance, models.PROTECT, null=True, related_name="appeal")
    appellant = models.ForeignKey(Party, models.PROTECT, related_name="+")
    account = models.ForeignKey(User, models.PROTECT, null=True, related_name="appeals")
    by_permittee = models.BooleanField()
    filed_at = models.DateTimeField()
    lateness = models.TextField(blank=True)
    grounds = models.TextField()
    documents = models.ManyToManyField(Document, related_name="+")
    # What was appealed is no longer in force, and the appellant wants a hearing all the same.
    goes_on = models.BooleanField(default=False)

    record_sent_on = models.DateField(null=True)
    hearing_at = models.DateTimeField(null=True)
    hearing_place = models.CharField(max_length=200, blank=True)
    hearing_papers = models.ManyToManyField(Paper, related_name="+")
    published_on = models.JSONField(default=list)

    decided_on = models.DateField(null=True)
    outcome = models.CharField(max_length=20, choices=Outcome, blank=True)
    tally = models.TextField(blank=True)
    roll_call = models.JSONField(default=list)
    reasons = models.TextField(blank=True)
    terms = models.TextField(blank=True)
    effect = models.TextField(blank=True)
    awaits_office = models.BooleanField(default=False)
    decision = models.ForeignKey(Paper, models.PROTECT, null=True, related_name="+")

    def get_absolute_url(self) -> str:
        return path_to("appeal", self.pk)

    @transition(state, source=PENDING, target=State.SCHEDULED)
    def schedule(self) -> None: ...

    @transition(state, source=State.SCHEDULED, target=State.DECIDED)
    def decide(self) -> None: ...

    @transition(state, source=PENDING, target=State.WITHDRAWN)
    def withdraw(self) -> None: ...

    @transition(state, source=PENDING, target=State.CLOSED)
    def close(self) -> None: ...

    @transition(state, source=[State.WITHDRAWN, State.CLOSED], target=State.FILED)
    def reinstate(self) -> None:
        self.hearing_at = None
        self.published_on = []

    @property
    def earlier_reversal(self) -> "Appeal | None":
        """Another appeal in which the board has reversed the same decision."""
        paper = self.against
        if not paper:
            return None
        same = models.Q(against=paper)
        if paper.kind in PERMIT_PAPERS and paper.about:  # A permit can be on several papers, one after another.
            same |= models.Q(against__kind=paper.kind, against__about=paper.about)
        reversals = Appeal.objects.filter(same, project=self.project_id, outcome=Outcome.REVERSED)
        reversal: Appeal | None = reversals.exclude(pk=self.pk).order_by("id").first()
        return reversal

    @property
    def procedure(self) -> Appeals:
        assert self.pack.appeals
        return self.pack.appeals

    @property
    def matter(self) -> str:
        return str(self.against or self.variance)

    @property
    def out_of_step(self) -> str:
        if self.state == State.FILED:
            return "First set the hearing."
        return super().out_of_step

    @property
    def tone(self) -> str:
        if self.state in PENDING:
            return "waiting"
        return "plain"

    @property
    def progress(self) -> str:
        """The outcome, or the day of the hearing, for a list of appeals."""
        if self.outcome:
            return capfirst(self.get_outcome_display())
        if self.state == State.SCHEDULED and self.hearing_at:
            return f"Hearing on {words.day(self.hearing_at)}"
        return ""

    @property
    def motions(self) -> list[Outcome]:
        """The motions that the board can make. The first is the outcome if a motion fails."""
        if self.variance_id:
            return [Outcome.DENIED, Outcome.GRANTED]
        if self.earlier_reversal:  # There is nothing left to affirm or to modify.
            return [Outcome.DISMISSED, Outcome.REVERSED]
        return [Outcome.AFFIRMED, Outcome.REVERSED, Outcome.MODIFIED, Outcome.DISMISSED]

    @property
    def parties(self) -> list[Party]:
        """The parties in interest, who get the letters about the hearing and the decision. Each is listed once."""
        everyone = [self.appellant, self.project.applicant, *principals(self.project, self.permit_kind)]
        if self.against:
            violation = violation_behind(self.against)
            if violation:
                everyone.extend(violation.responsible)
        distinct: list[Party] = []
        for party in everyone:
            if party and not any(_is_same_person(party, listed) for listed in distinct):
                distinct.append(party)
        return distinct


def _is_same_person(party: Party, other: Party) -> bool:
    """An appellant gets a new row even if they are already a party, so compare the name and the address or e-mail."""
    if party.name.casefold() != other.name.casefold():
        return False
    if party.email and party.email == other.email:
        return True
    return party.address == other.address


def violation_behind(paper: Paper) -> Violation | None:
    """The violation in which this paper was issued, if there is one."""
    issued_in = (
        models.Q(measures__paper=paper) | models.Q(abatements__paper=paper) | models.Q(abatements__bill_paper=paper)
    )
    issued_in |= models.Q(number=paper.about)  # A bill that was withdrawn is no longer any job's.
    violation: Violation | None = Violation.objects.filter(issued_in, project=paper.project_id).first()
    return violation


def appeals_against(violation: Violation) -> models.QuerySet[Appeal]:
    """The appeals against any of the violation's notices, orders, village work or bills."""
    papers = list(violation.measures.values_list("paper", flat=True))
    for authorization, bill in violation.abatements.values_list("paper", "bill_paper"):
        papers.extend([authorization, bill])
    appeals: models.QuerySet[Appeal] = Appeal.objects.filter(against__in=[pk for pk in papers if pk])
    return appeals


def pending_against(violation: Violation) -> models.QuerySet[Appeal]:
    return appeals_against(violation).filter(state__in=PENDING)


def board_terms(violation: Violation) -> list[str]:
    """The terms on which the board modified any decision in this violation.

    They override the dates that Siltline counts, so they are shown wherever staff rely on those dates.
    """
    terms = []
    for appeal in appeals_against(violation).filter(outcome=Outcome.MODIFIED).order_by("id"):
        terms.append(f"In appeal {appeal}, the {appeal.procedure.body} modified “{appeal.matter}”: {appeal.terms}")
    return terms

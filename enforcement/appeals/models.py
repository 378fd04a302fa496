from django.db import models
from django.urls import reverse
from django_fsm import ConcurrentTransitionMixin, FSMField, transition

from accounts.models import User
from enforcement.violations.models import Case, Violation
from ordinances.appeals import Appeals
from permits.variances.models import Variance
from records.documents.models import Document
from records.papers.models import Paper
from records.projects.models import Party


class State(models.TextChoices):
    FILED = "filed", "Filed"
    SCHEDULED = "scheduled", "Hearing set"
    DECIDED = "decided", "Decided"
    WITHDRAWN = "withdrawn", "Withdrawn"


PENDING = [State.FILED, State.SCHEDULED]


class Outcome(models.TextChoices):
    AFFIRMED = "affirmed", "the decision is affirmed"
    REVERSED = "reversed", "the decision is reversed"
    MODIFIED = "modified", "the decision is modified"
    DISMISSED = "dismissed", "the appeal is dismissed, and the decision stands"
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
    """It is `against` one paper, or else asks for a `variance`."""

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
        return reverse("appeal", args=[self.pk])

    @transition(state, source=PENDING, target=State.SCHEDULED)
    def schedule(self) -> None: ...

    @transition(state, source=State.SCHEDULED, target=State.DECIDED)
    def decide(self) -> None: ...

    @transition(state, source=PENDING, target=State.WITHDRAWN)
    def withdraw(self) -> None: ...

    @property
    def procedure(self) -> Appeals:
        assert self.pack.appeals
        return self.pack.appeals

    @property
    def matter(self) -> str:
        return str(self.against or self.variance)

    @property
    def out_of_step(self) -> str:
        return "First set the hearing." if self.state == State.FILED else super().out_of_step

    @property
    def tone(self) -> str:
        return "waiting" if self.state in PENDING else "plain"

    @property
    def motions(self) -> list[Outcome]:
        """The first is what stands if a motion fails."""
        return (
            [Outcome.DENIED, Outcome.GRANTED]
            if self.variance_id
            else [Outcome.AFFIRMED, Outcome.REVERSED, Outcome.MODIFIED, Outcome.DISMISSED]
        )

    @property
    def parties(self) -> list[Party]:
        """Those in interest, each once."""
        violation = violation_behind(self.against) if self.against else None
        everyone = [
            self.appellant,
            self.project.applicant,
            self.project.owner,
            *(violation.responsible if violation else ()),
        ]
        found: list[Party] = []
        for one in filter(None, everyone):
            namesakes = [other for other in found if other.name.casefold() == one.name.casefold()]
            if not any(other.address == one.address or (one.email and other.email == one.email) for other in namesakes):
                found.append(one)
        return found


def violation_behind(paper: Paper) -> Violation | None:
    issued_in = (
        models.Q(measures__paper=paper) | models.Q(abatements__paper=paper) | models.Q(abatements__bill_paper=paper)
    )
    found: Violation | None = Violation.objects.filter(issued_in, project=paper.project_id).first()
    return found


def appeals_against(violation: Violation) -> models.QuerySet[Appeal]:
    papers = [*violation.measures.values_list("paper"), *violation.abatements.values_list("paper", "bill_paper")]
    found: models.QuerySet[Appeal] = Appeal.objects.filter(against__in=[pk for some in papers for pk in some if pk])
    return found


def pending_against(violation: Violation) -> models.QuerySet[Appeal]:
    return appeals_against(violation).filter(state__in=PENDING)


def board_terms(violation: Violation) -> list[str]:
    """They govern over whatever dates Siltline counts, so they are shown wherever those are relied on."""
    return [
        f"In appeal {one}, the {one.procedure.body} modified “{one.matter}”: {one.terms}"
        for one in appeals_against(violation).filter(outcome=Outcome.MODIFIED).order_by("id")
    ]

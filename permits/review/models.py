from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from django.db import models
from django.urls import reverse
from django_fsm import RETURN_VALUE, ConcurrentTransitionMixin, FSMField, transition

from accounts.models import User
from ordinances.pack import Pack
from ordinances.permit_rules import PermitRules, PlanItem, PlanPart, Round
from permits.applications.models import Application
from records.papers.models import Paper
from records.projects.models import Project

if TYPE_CHECKING:
    from permits.issued.models import Permit

PlanRows = list[tuple[PlanPart, list[tuple[PlanItem, dict[str, Any] | None]]]]


class State(models.TextChoices):
    AWAITING_FEE = "awaiting_fee", "Incomplete: fee due"
    IN_REVIEW = "in_review", "In review"
    NOT_YET_INFORMED = "not_yet_informed", "Decided, not yet informed"
    INCOMPLETE = "incomplete", "Incomplete"
    AWAITING_INFORMATION = "awaiting_information", "Waiting for information"
    APPROVED = "approved", "Approved"
    DEEMED_APPROVED = "deemed_approved", "Deemed approved"
    DISAPPROVED = "disapproved", "Disapproved"
    WITHDRAWN = "withdrawn", "Withdrawn"


WITH_VILLAGE = [State.IN_REVIEW, State.NOT_YET_INFORMED]
WITH_APPLICANT = [State.INCOMPLETE, State.AWAITING_INFORMATION]
OPEN = [State.AWAITING_FEE, *WITH_VILLAGE, *WITH_APPLICANT]


class Review(ConcurrentTransitionMixin, models.Model):
    """One permit's course through the office. Whatever the reviewer decides passes through "not yet informed"."""

    application = models.ForeignKey(Application, models.PROTECT, related_name="reviews")
    permit_kind = models.CharField(max_length=40)
    state = FSMField(default=State.AWAITING_FEE, choices=State.choices, protected=True, db_index=True)
    decided_from = models.CharField(max_length=50, blank=True)
    plan = models.JSONField(default=dict)

    # Of the present round: the application itself, or the latest answer to the village.
    items_received_at = models.DateTimeField()
    received_on_paper = models.BooleanField()
    after_information = models.BooleanField(default=False)
    clock_started_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.number

    def get_absolute_url(self) -> str:
        return reverse("review", args=[self.pk])

    @transition(state, source=State.AWAITING_FEE, target=State.IN_REVIEW)
    def begin(self) -> None: ...

    @transition(state, source=[State.IN_REVIEW, State.INCOMPLETE], target=State.AWAITING_FEE)
    def await_fee(self) -> None: ...

    @transition(state, source=[State.AWAITING_FEE, State.IN_REVIEW, *WITH_APPLICANT], target=State.NOT_YET_INFORMED)
    def decide(self) -> None:
        self.decided_from = self.state

    @transition(state, source=State.NOT_YET_INFORMED, target=RETURN_VALUE(*OPEN))
    def take_back(self) -> str:
        return self.decided_from

    @transition(state, source=State.NOT_YET_INFORMED, target=State.INCOMPLETE)
    def find_incomplete(self) -> None: ...

    @transition(state, source=State.NOT_YET_INFORMED, target=State.AWAITING_INFORMATION)
    def request_information(self) -> None: ...

    @transition(state, source=State.AWAITING_INFORMATION, target=State.IN_REVIEW)
    def receive_information(self) -> None: ...

    @transition(state, source=State.NOT_YET_INFORMED, target=State.APPROVED)
    def approve(self) -> None: ...

    @transition(state, source=State.NOT_YET_INFORMED, target=State.DISAPPROVED)
    def disapprove(self) -> None: ...

    @transition(state, source=WITH_VILLAGE, target=State.DEEMED_APPROVED)
    def deem_approved(self) -> None: ...

    @transition(state, source=State.DEEMED_APPROVED, target=State.IN_REVIEW)
    def reopen(self) -> None: ...

    @transition(state, source=OPEN, target=State.WITHDRAWN)
    def withdraw(self) -> None: ...

    @property
    def project(self) -> Project:
        return self.application.project

    @property
    def project_id(self) -> int:
        return self.application.project_id

    @property
    def pack(self) -> Pack:
        return self.application.pack

    @property
    def rules(self) -> PermitRules:
        return self.pack.permits[self.permit_kind]

    @property
    def number(self) -> str:
        """The permit will have the same one."""
        return f"{self.rules.prefix}-{self.application.number}"

    @property
    def stage(self) -> State:
        """Where it stands apart from any letter that has not gone out."""
        return State(self.decided_from if self.state == State.NOT_YET_INFORMED else self.state)

    @property
    def round(self) -> Round:
        return self.rules.after_information if self.after_information else self.rules.first_round

    @property
    def plan_parts(self) -> list[PlanPart]:
        return self.rules.plan_for(self.pack.read_facts(self.project.facts))

    @property
    def plan_rows(self) -> PlanRows:
        return plan_rows(self.plan_parts, self.plan)

    @property
    def notice(self) -> "Notice | None":
        """The one that the present state comes from."""
        return self.notices.filter(dropped=False).order_by("id").last()

    @property
    def request(self) -> "Notice | None":
        """What the applicant was last asked for. A letter that has not gone out has asked nothing."""
        unsent = self.notice.pk if self.state == State.NOT_YET_INFORMED and self.notice else 0
        asking = [Notice.Kind.INCOMPLETE, Notice.Kind.INFORMATION_REQUEST]
        return self.notices.filter(kind__in=asking, dropped=False).exclude(pk=unsent).order_by("id").last()

    @property
    def permit(self) -> "Permit | None":
        return self.permits.filter(stands=True).first()


def plan_rows(parts: Sequence[PlanPart], plan: Mapping[str, dict[str, Any]]) -> PlanRows:
    """Each item beside what the applicant said of it."""
    return [(part, [(item, plan.get(item.key)) for item in part.items]) for part in parts]


class Notice(models.Model):
    """What the reviewer has to tell the applicant. It counts for nothing until they are informed."""

    class Kind(models.TextChoices):
        INCOMPLETE = "incomplete", "Notice of incomplete application"
        INFORMATION_REQUEST = "information_request", "Request for information"
        APPROVAL = "approval", "Approval"
        DISAPPROVAL = "disapproval", "Notice of disapproval"

    review = models.ForeignKey(Review, models.PROTECT, related_name="notices")
    kind = models.CharField(max_length=20, choices=Kind)
    items = models.JSONField(default=list)
    paper = models.OneToOneField(Paper, models.PROTECT, related_name="notice")
    written_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    informed_at = models.DateTimeField(null=True)
    dropped = models.BooleanField(default=False)
    answers = models.JSONField(default=list)
    answered_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.paper.title

    @property
    def exchange(self) -> list[tuple[str, str]]:
        return list(zip(self.items, self.answers, strict=False))

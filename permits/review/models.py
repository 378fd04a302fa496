from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.urls import reverse
from django_fsm import RETURN_VALUE, ConcurrentTransitionMixin, FSMField, transition

from accounts.models import User
from ordinances import words
from ordinances.known import Known
from ordinances.pack import Pack
from ordinances.permit_rules import PermitRules, PlanItem, PlanPart, Round, Step
from ordinances.roles import Role
from permits.applications.models import Application
from permits.calculations.peaks import Peaks
from permits.calculations.recomputing import recomputed
from permits.calculations.soil import Soil
from permits.plans.evaluation import Line, evaluate
from permits.plans.models import Plan
from permits.review.states import CAME_TO_NOTHING, GRANTED, ON_THE_CLOCK, OPEN, REPORTED, WITH_APPLICANT, State
from permits.screening.needs import known_of
from records.money.models import Bill
from records.papers.models import Paper
from records.projects.models import Project
from records.remembering import forget

if TYPE_CHECKING:
    from permits.issued.models import Permit

PlanRows = list[tuple[PlanPart, list[tuple[PlanItem, dict[str, Any] | None]]]]


class Review(ConcurrentTransitionMixin, models.Model):
    """One permit's course through the office. Whatever the reviewer decides passes through "not yet informed"."""

    application = models.ForeignKey(Application, models.PROTECT, related_name="reviews")
    permit_kind = models.CharField(max_length=40)
    state = FSMField(default=State.AWAITING_FEE, choices=State.choices, protected=True, db_index=True)
    decided_from = models.CharField(max_length=50, blank=True)
    lieu_bill = models.OneToOneField(Bill, models.PROTECT, null=True, related_name="+")
    # What the reviewer last reported to the office that issues, and the standards check at the last decision.
    report = models.JSONField(default=dict)
    evaluation = models.JSONField(default=list)

    # Of the present round: the application itself, or the latest answer to the village.
    items_received_at = models.DateTimeField()
    received_on_paper = models.BooleanField()
    after_information = models.BooleanField(default=False)
    clock_started_at = models.DateTimeField(null=True)
    review_days = models.PositiveIntegerField(null=True)

    def __str__(self) -> str:
        return self.number

    def get_absolute_url(self) -> str:
        return reverse("review", args=[self.pk])

    @transition(state, source=State.AWAITING_FEE, target=RETURN_VALUE(*ON_THE_CLOCK))
    def begin(self) -> State:
        return State.AWAITING_VERIFICATION if self.rules.steps.verify else State.IN_REVIEW

    @transition(state, source=State.AWAITING_VERIFICATION, target=State.IN_REVIEW)
    def verify(self) -> None: ...

    @transition(state, source=State.IN_REVIEW, target=State.DEFICIENT)
    def report_deficiencies(self) -> None: ...

    @transition(state, source=State.IN_REVIEW, target=State.PLAN_APPROVED)
    def approve_plan(self) -> None: ...

    @transition(state, source=[*ON_THE_CLOCK, *WITH_APPLICANT], target=State.AWAITING_FEE)
    def await_fee(self) -> None:
        """An answer also passes through here, on its way to a fresh clock."""

    @transition(
        state, source=[State.AWAITING_FEE, *ON_THE_CLOCK, *REPORTED, *WITH_APPLICANT], target=State.NOT_YET_INFORMED
    )
    def decide(self) -> None:
        self.decided_from = self.state

    @transition(state, source=State.NOT_YET_INFORMED, target=RETURN_VALUE(*OPEN))
    def take_back(self) -> str:
        return self.decided_from

    @transition(state, source=State.NOT_YET_INFORMED, target=State.INCOMPLETE)
    def find_incomplete(self) -> None: ...

    @transition(state, source=State.NOT_YET_INFORMED, target=State.AWAITING_INFORMATION)
    def request_information(self) -> None: ...

    @transition(state, source=State.NOT_YET_INFORMED, target=State.APPROVED)
    def approve(self) -> None: ...

    @transition(state, source=State.NOT_YET_INFORMED, target=State.DISAPPROVED)
    def disapprove(self) -> None: ...

    @transition(state, source=[State.IN_REVIEW, State.NOT_YET_INFORMED], target=State.DEEMED_APPROVED)
    def deem_approved(self) -> None: ...

    @transition(state, source=[State.DEEMED_APPROVED, *REPORTED], target=State.IN_REVIEW)
    def reopen(self) -> None: ...

    @transition(state, source=State.DISAPPROVED, target=State.IN_REVIEW)
    def overrule(self) -> None: ...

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
        return (
            self.application.number if self.application.imported else f"{self.rules.prefix}-{self.application.number}"
        )

    @property
    def stage(self) -> State:
        """Where it stands apart from any letter that has not gone out."""
        return State(self.decided_from if self.state == State.NOT_YET_INFORMED else self.state)

    @property
    def reported(self) -> list[str]:
        """The deficiencies, or the added conditions."""
        return list(self.report.get("items", ()))

    @property
    def owners(self) -> tuple[Role, ...]:
        """The offices that have the next move, while the village has it."""
        return owners_in(self.state, self.rules)

    @property
    def round(self) -> Round:
        return self.rules.after_information if self.after_information else self.rules.first_round

    @cached_property
    def plan(self) -> Plan:
        return max(self.plans.all(), key=lambda plan: plan.version)

    @cached_property
    def site(self) -> Known:
        return known_of(self.project, self.pack)

    @cached_property
    def known(self) -> Known:
        return self.site.including(self.pack.known(self.plan.figures).values)

    @cached_property
    def lines(self) -> list[Line]:
        plan, findings, requirements = self.plan, self.findings.all(), self.requirements.all()
        return evaluate(self.rules, self.known, plan.explanations, findings, requirements, unread=not plan.figures)

    @cached_property
    def recomputed(self) -> list[Peaks | Soil]:
        return recomputed(self.rules, self.plan.calculations, self.known, self.lines)

    @property
    def flags(self) -> list[str]:
        """What the recomputation asks the reviewer to look at. None of it holds anything up."""
        return [flag for result in self.recomputed for flag in result.flags]

    def keep_evaluation(self) -> None:
        forget(self, "lines")
        self.evaluation = [line.as_row() for line in self.lines]

    def standards_for(self, user: User) -> list[dict[str, Any]]:
        """As it stood at the decision, once there is one. Until then, findings are for staff alone."""
        if self.state not in OPEN and self.evaluation:
            return list(self.evaluation)
        return [(line if user.is_staff else Line(line.check, line.explanation)).as_row() for line in self.lines]

    @property
    def plan_parts(self) -> list[PlanPart]:
        return self.rules.plan_for(self.site)

    @property
    def plan_rows(self) -> PlanRows:
        return plan_rows(self.plan_parts, self.plan.items)

    @property
    def notice(self) -> "Notice | None":
        """The one that the present state comes from."""
        return self.notices.filter(dropped=False).order_by("id").last()

    @property
    def request(self) -> "Notice | None":
        """What the applicant was last asked for. A letter that has not gone out has asked nothing."""
        unsent = self.notice.pk if self.state == State.NOT_YET_INFORMED and self.notice else 0
        asking = [Notice.Kind.INCOMPLETE, Notice.Kind.INFORMATION_REQUEST, Notice.Kind.DEFICIENCIES]
        return self.notices.filter(kind__in=asking, dropped=False).exclude(pk=unsent).order_by("id").last()

    @property
    def permit(self) -> "Permit | None":
        """Its permit, once that has taken effect."""
        granted: Permit | None = getattr(self, "granted", None)
        return granted if granted and granted.stands else None

    @property
    def status(self) -> str:
        """For staff: it can tell of a letter that has not gone out."""
        return self.permit.status if self.permit else State(self.state).label

    @property
    def came_to_nothing(self) -> bool:
        """So that the site must apply afresh."""
        return self.state in CAME_TO_NOTHING or (self.state in GRANTED and self.granted.is_lost)

    @property
    def out_of_step(self) -> str:
        if self.state == State.DEEMED_APPROVED and self.permit:
            return f"Too late: {self} was deemed approved at the end of {words.weekday(self.permit.issued_on)}."
        # The applicant may read this, so it says nothing of a letter that has not gone out.
        return f"That cannot be done while {self} stands as it does. See the project's page."


def owners_in(state: str, rules: PermitRules) -> tuple[Role, ...]:
    steps: dict[str, tuple[Step, ...]] = {
        State.AWAITING_VERIFICATION: ("verify",),
        State.NOT_YET_INFORMED: ("issue", "inform"),
        **dict.fromkeys(REPORTED, ("issue",)),
    }
    return tuple(role for step in steps.get(state, ("review",)) for role in rules.roles(step))


def with_reviews(*beside: str, unread: Sequence[str] = ()) -> list["str | models.Prefetch[Any]"]:
    """What to prefetch for projects, to say how each one stands. A list leaves a review's bulky fields `unread`."""
    reviews = Review.objects.select_related("granted", *beside).defer(*unread)
    return [
        "involvements",
        "determinations",
        models.Prefetch("applications", Application.objects.defer("screening", "as_submitted")),
        models.Prefetch("applications__reviews", reviews),
    ]


def numbers_on(project: Project) -> list[str]:
    return [
        review.number for review in Review.objects.filter(application__project=project).select_related("application")
    ]


def plan_rows(parts: Sequence[PlanPart], plan: Mapping[str, dict[str, Any]]) -> PlanRows:
    """Each item beside what the applicant said of it."""
    return [(part, [(item, plan.get(item.key)) for item in part.items]) for part in parts]


class Notice(models.Model):
    """What the reviewer has to tell the applicant. It counts for nothing until they are informed."""

    class Kind(models.TextChoices):
        INCOMPLETE = "incomplete", "Notice of incomplete application"
        INFORMATION_REQUEST = "information_request", "Request for information"
        DEFICIENCIES = "deficiencies", "Notice of deficiencies"
        APPROVAL = "approval", "Approval"
        DISAPPROVAL = "disapproval", "Notice of disapproval"

    review = models.ForeignKey(Review, models.PROTECT, related_name="notices")
    kind = models.CharField(max_length=20, choices=Kind)
    items = models.JSONField(default=list)
    paper = models.OneToOneField(Paper, models.PROTECT, related_name="notice")
    written_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    # An approval's terms, for if it must be put back after a deemed approval took its place.
    terms = models.JSONField(default=dict, encoder=DjangoJSONEncoder)
    informed_at = models.DateTimeField(null=True)
    dropped = models.BooleanField(default=False)
    answers = models.JSONField(default=list)
    answered_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.paper.title

    @property
    def exchange(self) -> list[tuple[str, str]]:
        return list(zip(self.items, self.answers, strict=False))

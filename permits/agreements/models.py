"""An agreement, from its draft to its recording with the Register of Deeds."""

from typing import Self

from django.db import models
from django_fsm import RETURN_VALUE, ConcurrentTransitionMixin, FSMField, transition

from ordinances import life
from permits.filed import Filed
from permits.review.models import Review
from permits.review.states import CAME_TO_NOTHING
from records.documents.models import Document
from records.papers.models import Paper
from records.projects.models import Capacity, Party, Project
from records.projects.responsible import each_once
from ui.paths import path_to


class State(models.TextChoices):
    DRAFT = "draft", "Draft"
    APPROVED = "approved", "Approved"
    SIGNED = "signed", "Signed"
    RECORDED = "recorded", "Recorded"


class AgreementQuerySet(models.QuerySet["Agreement"]):
    def of(self, project: Project) -> Self:
        standing = self.filter(review__application__project=project).exclude(review__state__in=CAME_TO_NOTHING)
        return standing.order_by("id")


class Agreement(ConcurrentTransitionMixin, Filed):
    """What is left empty is taken from the application: the owner is responsible, and the plan describes the land."""

    review = models.OneToOneField(Review, models.PROTECT, related_name="agreement")
    state = FSMField(default=State.DRAFT, choices=State.choices, protected=True)
    named_party = models.ForeignKey(Party, models.PROTECT, null=True, related_name="+")
    described_as = models.TextField(blank=True)
    drafted_by = models.CharField(max_length=200, blank=True)
    on_village_form = models.BooleanField(default=False)

    paper = models.ForeignKey(Paper, models.PROTECT, null=True, related_name="+")
    approved_on = models.DateField(null=True)
    signed_on = models.DateField(null=True)
    recorded_on = models.DateField(null=True)
    recorded_as = models.CharField(max_length=60, blank=True)
    # What the document, or its latest amendment, lists. It is also renewed when staff find no amendment needed.
    lists = models.JSONField(null=True)

    objects = AgreementQuerySet.as_manager()

    def __str__(self) -> str:
        return self.form.title

    def get_absolute_url(self) -> str:
        return path_to("agreement", self.pk)

    @transition(state, source=[State.DRAFT, State.APPROVED, State.SIGNED], target=State.APPROVED)
    def approve(self) -> None:
        """A new wording has to be signed again."""
        self.signed_on = None

    @transition(state, source=State.APPROVED, target=State.DRAFT)
    def unapprove(self) -> None:
        """The approval of the plan, with which it was approved, has not taken effect after all."""
        self.approved_on = None
        self.paper = None

    @transition(state, source=[State.SIGNED, State.RECORDED], target=RETURN_VALUE(State.APPROVED, State.SIGNED))
    def step_back(self) -> State:
        """The recording, or else the signing, was entered by mistake."""
        if not self.recorded_on:
            self.signed_on = None
        self.recorded_on = None
        self.recorded_as = ""
        return State.SIGNED if self.signed_on else State.APPROVED

    @transition(state, source=State.APPROVED, target=State.SIGNED)
    def sign(self) -> None: ...

    @transition(state, source=[State.APPROVED, State.SIGNED], target=State.RECORDED)
    def record(self) -> None: ...

    @property
    def form(self) -> life.Agreement:
        assert self.rules.life.agreement
        return self.rules.life.agreement

    @property
    def tone(self) -> str:
        """The style of the tag that shows the state."""
        return {State.DRAFT: "plain", State.RECORDED: "good"}.get(self.state, "waiting")

    @property
    def is_needed(self) -> bool:
        """False if nothing will be built, or if the pack's `recording` rule does not apply to this site."""
        if self.recorded_on:
            return True
        review = self.review
        if review.state in CAME_TO_NOTHING:
            return False
        if review.permit and review.permit.closed_on and not review.permit.finished_at:
            return False
        recording = self.rules.recording
        # `holds` gives None while a fact is missing, and until then the agreement counts as needed.
        return not recording or recording.when.holds(review.known) is not False

    @property
    def lacks_legal_description(self) -> bool:
        """Whether the village's form is still to be recorded, and has no legal description to put in it."""
        if not self.is_needed or self.own_files or self.recorded_on:
            return False
        return not self.legal_description

    @property
    def lacks_drafter(self) -> bool:
        """Whether the village's form has been issued naming no person as its drafter, and is still to be recorded."""
        return bool(self.paper_id and not self.drafted_by and not self.recorded_on and self.is_needed)

    @property
    def responsible(self) -> Party | None:
        return self.named_party or self.project.party(Capacity.OWNER)

    @property
    def signers(self) -> list[Party]:
        """Who must sign it, apart from the village. An affidavit is the owner's alone."""
        if self.form.village_signs:
            return each_once([self.responsible, self.project.owner])
        return each_once([self.project.owner])

    @property
    def legal_description(self) -> str:
        return self.described_as or str(self.review.known.values.get("legal_description", ""))

    @property
    def own_kind(self) -> str:
        return self.form.supplied_as or "own_agreement"

    @property
    def own_files(self) -> list[Document]:
        """The latest version of the applicant's own document, if that is used in place of the village's form."""
        if self.on_village_form:
            return []
        documents = list(self.review.application.documents.filter(kind=self.own_kind))
        latest = max((document.version for document in documents), default=0)
        return [document for document in documents if document.version == latest]


class AgreementAmendment(Filed):
    """A new instrument that changes a recorded agreement. It is signed and recorded in its turn."""

    agreement = models.ForeignKey(Agreement, models.PROTECT, related_name="amendments")
    number = models.PositiveIntegerField()
    text = models.TextField()
    described_as = models.TextField()
    signers = models.ManyToManyField(Party, related_name="amendments_to_sign")
    paper = models.ForeignKey(Paper, models.PROTECT, null=True, related_name="+")
    written_on = models.DateField()
    recorded_on = models.DateField(null=True)
    recorded_as = models.CharField(max_length=60, blank=True)
    withdrawn = models.BooleanField(default=False)
    lists = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"Amendment {self.number} to the {self.agreement.form.title.lower()}"

    def get_absolute_url(self) -> str:
        return self.agreement.get_absolute_url()

    @property
    def filed_under(self) -> Review:
        return self.agreement.review

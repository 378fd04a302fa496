"""A request for a variance, and its outcome."""

from django.db import models
from django.urls import reverse
from django_fsm import ConcurrentTransitionMixin, FSMField, transition

from ordinances.appeals import VarianceFinding
from ordinances.standards import Standard
from permits.filed import Filed
from permits.review.models import Review
from records.papers.models import Paper

# For a variance from a provision that is not a standard, `standard_key` is this prefix and then the section's number.
ANOTHER = "another:"


class State(models.TextChoices):
    REQUESTED = "requested", "Requested"
    GRANTED = "granted", "Granted"
    DENIED = "denied", "Denied"
    WITHDRAWN = "withdrawn", "Withdrawn"
    REVERSED = "reversed", "Reversed on appeal"


class Variance(ConcurrentTransitionMixin, Filed):
    """A variance belongs to the site, so it also applies to a later application for the same permit."""

    review = models.ForeignKey(Review, models.PROTECT, related_name="variances")
    standard_key = models.CharField(max_length=60)
    state = FSMField(default=State.REQUESTED, choices=State.choices, protected=True)
    hardship = models.TextField()
    alternative = models.TextField()
    terms = models.TextField(blank=True)
    paper = models.ForeignKey(Paper, models.PROTECT, null=True, related_name="+")

    def __str__(self) -> str:
        return f"Variance: {self.subject}"

    def get_absolute_url(self) -> str:
        return reverse("project", args=[self.project_id])

    @transition(state, source=[State.REQUESTED, State.DENIED], target=State.GRANTED)
    def grant(self) -> None: ...

    @transition(state, source=State.REQUESTED, target=State.DENIED)
    def deny(self) -> None: ...

    @transition(state, source=State.REQUESTED, target=State.WITHDRAWN)
    def withdraw(self) -> None: ...

    @transition(state, source=State.GRANTED, target=State.REVERSED)
    def reverse_on_appeal(self) -> None: ...

    @transition(state, source=[State.GRANTED, State.DENIED, State.WITHDRAWN], target=State.REQUESTED)
    def reopen(self) -> None:
        self.terms = ""
        self.paper = None

    @property
    def current_review(self) -> Review:
        """The review of the site's latest application for this permit, to which the variance now applies."""
        reviews = Review.objects.filter(application__project=self.project_id, permit_kind=self.review.permit_kind)
        review: Review = reviews.latest("id")
        return review

    @property
    def standard(self) -> Standard | None:
        """The standard that the variance is from. None if it is from another provision."""
        for standard in self.rules.standards:
            if standard.key == self.standard_key:
                return standard
        return None

    @property
    def cite(self) -> str:
        if self.standard:
            return self.standard.cite
        return self.standard_key.removeprefix(ANOTHER)

    @property
    def subject(self) -> str:
        """What the variance is from, worded for the middle of a sentence."""
        if self.standard:
            return self.standard.title.lower()
        return self.cite

    @property
    def findings(self) -> list[VarianceFinding]:
        return self.rules.variance.findings_for(self.standard_key)

    @property
    def tone(self) -> str:
        return {State.REQUESTED: "waiting", State.GRANTED: "good", State.WITHDRAWN: "plain"}.get(self.state, "alarm")


def on_site(review: Review) -> models.QuerySet[Variance]:
    """The variances for this site and this kind of permit, from any of its applications."""
    variances: models.QuerySet[Variance] = Variance.objects.filter(
        review__application__project=review.project_id, review__permit_kind=review.permit_kind
    )
    return variances.order_by("id")

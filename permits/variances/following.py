"""Keeps a site's variances in step with its applications: a request ends with one, and a grant carries on."""

from collections.abc import Iterator

from django.db.models import QuerySet
from django.urls import reverse

from permits import events
from permits.plans.evaluation import Line
from permits.plans.models import Finding
from permits.review.models import Review
from permits.review.states import OPEN
from permits.variances import ending
from permits.variances.models import State, Variance
from records.act import Act
from records.deadlines.duties import Duty
from records.deadlines.reminders import DUTY
from records.holds import Hold
from records.presence import OF_REVIEW, has_any
from records.projects.models import Project


def live_on(project: Project) -> QuerySet[Variance]:
    """The site's variances that are asked for or granted."""
    variances: QuerySet[Variance] = Variance.objects.filter(
        review__application__project=project, state__in=[State.REQUESTED, State.GRANTED]
    )
    return variances.order_by("id")


def follow(act: Act) -> None:
    """Runs after every action."""
    if not has_any(Variance, act.project, OF_REVIEW):
        return
    for variance in live_on(act.project):
        review = variance.current_review
        if variance.state == State.GRANTED:
            _carry(act, variance, review)
        elif why := ending.why_over(review):
            ending.end_request(act, variance, why)


def _unjudged_line(variance: Variance, review: Review) -> Line | None:
    """The variance's standard, if the plan in review misses it and no finding covers that."""
    if review.state not in OPEN:
        return None
    for line in review.lines:
        if line.key == variance.standard_key and line.falls_short and not line.finding:
            return line
    return None


def _figures(line: Line) -> tuple[object, ...]:
    return line.check.result, line.check.required_in_words, line.check.proposed_in_words, line.causes


def _carry(act: Act, variance: Variance, review: Review) -> None:
    """Resolve the standard in a later application, if its plan has the very figures that the variance was about."""
    if review == variance.review:
        return
    line = _unjudged_line(variance, review)
    if not line:
        return
    earlier = [_figures(before) for before in variance.review.lines if before.key == line.key]
    decisions = act.project.history.filter(code=events.VARIANCE_DECIDED.code, data__standard=variance.subject)
    decision = decisions.order_by("id").last()
    if _figures(line) not in earlier or not (decision and decision.by):
        return
    Finding.objects.create(
        review=review,
        standard=line.key,
        basis=line.basis,
        kind=Finding.Kind.VARIANCE,
        reasons=variance.terms,
        by=decision.by,
    )
    act.record(events.VARIANCE_CARRIED, number=review.number, standard=variance.subject, reason=variance.terms)


def check_of_terms(variance: Variance) -> Iterator[Duty]:
    """Whether other figures are within a granted variance's terms is for the reviewer to say."""
    review = variance.current_review
    line = _unjudged_line(variance, review)
    if line:
        yield Duty(
            kind=DUTY,
            subject=variance,
            label=f"Check the plan against the terms of the variance from {variance.subject}",
            cite=variance.rules.cites.variance or "",
            page=reverse("make_finding", args=[review.pk, line.key]),
            owners=review.rules.roles("review"),
            about=review.number,
            name=f"terms {review.pk}",
        )


def holds(project: Project) -> Iterator[Hold]:
    """A permit cannot be closed while a request for a variance from it is undecided."""
    for variance in live_on(project).filter(state=State.REQUESTED):
        why = f"The request for a variance from {variance.subject} must first be decided or withdrawn."
        yield Hold(why, variance.current_review.number)

"""Reads what the status of some projects depends on, in the same few queries however many they are."""

from collections import defaultdict

from django.db.models import QuerySet

from permits.applications.models import Application
from permits.plans.models import Requirement
from permits.review.models import Review
from permits.review.states import OPEN
from permits.screening.models import Determination
from records.projects.models import Involvement, Project, parties_in
from ui.prebuilt import Gap, Prebuilt, hand_out

_involvements = Prebuilt(lambda projects: Involvement.objects.filter(project__in=projects))
_determinations = Prebuilt(lambda projects: Determination.objects.filter(project__in=projects))

_requirements = Prebuilt(lambda reviews: Requirement.objects.filter(review__in=reviews))


@Prebuilt
def _applications(projects: list[Gap]) -> QuerySet[Application]:
    return Application.objects.filter(project__in=projects).defer("screening", "as_submitted")


@Prebuilt
def _reviews(applications: list[Gap], *, beside: tuple[str, ...]) -> QuerySet[Review]:
    reviews: QuerySet[Review] = Review.objects.filter(application__in=applications)
    return reviews.select_related("granted", *beside)


def read_status(projects: list[Project], *beside: str) -> list[Review]:
    """Their parties, determinations, applications and reviews, each review with its permit and what is `beside` it."""
    hand_out(projects, "involvements", _involvements(projects))
    hand_out(projects, "determinations", _determinations(projects))
    applications = _applications(projects)
    hand_out(projects, "applications", applications)
    reviews = _reviews(applications, beside=beside)
    hand_out(applications, "reviews", reviews)
    return reviews


def read_standings(projects: list[Project]) -> list[Review]:
    """As `read_status`, and also what stands between each review and its permit."""
    reviews = read_status(projects, "agreement", "guarantee")
    still_open = [review for review in reviews if review.state in OPEN]
    hand_out(still_open, "requirements", _requirements(still_open))
    return reviews


# All that a row of a list of projects reads. Any other column would cost a query for each row.
LISTED = [
    *("permit_kind", "state", "decided_from", "clock_started_at", "logged_as"),
    *("application__project", "application__ordinance", "application__pack_version", "application__received_at"),
    *("application__number", "application__imported"),
    *("granted__state", "granted__last_day", "granted__closed_on", "granted__tracked"),
]


@Prebuilt
def _names(projects: list[Gap]) -> QuerySet[Involvement]:
    return Involvement.objects.filter(project__in=projects).only("project", "capacity", "party__name", "party__firm")


@Prebuilt
def _listed_reviews(projects: list[Gap]) -> QuerySet[Review]:
    reviews: QuerySet[Review] = Review.objects.filter(application__project__in=projects)
    return reviews.select_related("application", "granted").only(*LISTED).order_by("pk")


def read_for_list(projects: list[Project]) -> dict[int, dict[str, Review]]:
    """Far less than `read_status`: the names of their `parties`, and each project's latest reviews, by kind."""
    involvements = defaultdict(list)
    for involvement in _names(projects):
        involvements[involvement.project_id].append(involvement)
    latest: dict[int, dict[str, Review]] = {}
    for project in projects:
        project.parties = parties_in(involvements[project.pk])
        latest[project.pk] = {}
    for review in _listed_reviews(projects):
        latest[review.project_id][review.permit_kind] = review
    return latest

"""Which orders are in force, and which sites they reach. Holds, lists and the desk all ask here."""

from typing import Any

from django.db.models import OuterRef, Q, QuerySet

from enforcement.court.models import CourtOrder
from enforcement.measures.models import Measure, State
from enforcement.violations.models import Violation
from records.projects.models import Project


def stop_work_orders() -> QuerySet[Measure]:
    orders: QuerySet[Measure] = Measure.objects.filter(kind=Measure.Kind.STOP_WORK, state=State.STANDING)
    return orders


def court_orders() -> QuerySet[CourtOrder]:
    """The court orders in force. A warrant is left out: it lets the village in, but orders nobody to do anything."""
    return CourtOrder.objects.filter(ended_on=None, struck=False).exclude(kind=CourtOrder.Kind.WARRANT)


def violations_reaching(site: Project | OuterRef) -> QuerySet[Violation]:
    """The site's own violations, and those opened on the same parcels with no application.

    So an owner who is stopped for working without a permit is still stopped after applying for one.
    """
    in_subquery: Any = site
    if isinstance(site, OuterRef):
        in_subquery = OuterRef(site)  # It is used one subquery deeper.
    same_land = Project.parcels.through.objects.filter(parcel__projects=in_subquery, project__applications=None)
    violations: QuerySet[Violation] = Violation.objects.filter(
        Q(project=site) | Q(project__in=same_land.values("project"))
    )
    return violations


def violations_reaching_any(sites: list[Project]) -> QuerySet[Violation]:
    """As `violations_reaching`, for several sites at once."""
    same_land = Project.parcels.through.objects.filter(parcel__projects__in=sites, project__applications=None)
    violations: QuerySet[Violation] = Violation.objects.filter(
        Q(project__in=sites) | Q(project__in=same_land.values("project"))
    )
    return violations


def under_orders(violations: QuerySet[Violation]) -> QuerySet[Violation]:
    """Those on which the village's order, or a court's, is in force."""
    stopped, ordered = stop_work_orders().values("violation"), court_orders().values("violation")
    return violations.filter(Q(pk__in=stopped) | Q(pk__in=ordered))

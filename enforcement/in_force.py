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
    """A warrant lets the village in, and orders nobody to do anything."""
    return CourtOrder.objects.filter(ended_on=None).exclude(kind=CourtOrder.Kind.WARRANT)


def violations_reaching(site: Project | OuterRef) -> QuerySet[Violation]:
    """A violation on land that had never applied follows the parcel into the project that it then applies with."""
    in_subquery: Any = OuterRef(site) if isinstance(site, OuterRef) else site
    same_land = Project.parcels.through.objects.filter(parcel__projects=in_subquery, project__applications=None)
    violations: QuerySet[Violation] = Violation.objects.filter(
        Q(project=site) | Q(project__in=same_land.values("project"))
    )
    return violations

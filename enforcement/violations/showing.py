"""What the pages about inspections show of enforcement."""

from collections.abc import Collection

from django.db.models import Q
from django.urls import reverse

from accounts.models import User
from enforcement.court.models import CourtOrder
from enforcement.measures.models import Measure
from enforcement.measures.models import State as MeasureState
from enforcement.violations.actions import IN_THE_FIELD
from enforcement.violations.models import State, Violation
from inspections.visits.models import Observation
from records.access import Who
from records.moves import Button
from records.projects.models import Project


def enforcing(deficiency: Observation, viewer: User) -> list[Button]:
    """The way to a violation: the one that is open under this permit, or else a new one."""
    rules, visit = deficiency.rules, deficiency.visit
    if not (rules.enforcement and Who([role for step in IN_THE_FIELD for role in rules.roles(step)]).includes(viewer)):
        return []
    found = Violation.objects.filter(
        Q(visit=None) | Q(visit__practice=visit.practice_id),
        project=deficiency.project_id,
        permit_kind=deficiency.filed_under.permit_kind,
        state=State.OPEN,
    ).last()
    if found:
        return [Button("violation", f"See violation {found}", found.get_absolute_url(), "")]
    page = "open_violation_on"
    return [Button(page, "Open a violation", f"{reverse(page, args=[deficiency.project_id])}?visit={visit.pk}", "")]


def stopped(projects: Collection[Project]) -> list[Project]:
    """Those on which `stops_on` would find something, for a whole list at once."""
    orders = Measure.objects.filter(kind=Measure.Kind.STOP_WORK, state=MeasureState.STANDING)
    courts = CourtOrder.objects.filter(ended_on=None, stops_work=True).exclude(kind=CourtOrder.Kind.WARRANT)
    under = Project.objects.filter(
        pk__in=orders.values("violation__project").union(courts.values("violation__project"))
    )
    same_land = Q(parcels__projects__in=under.filter(applications=None))
    found = set(
        Project.objects.filter(Q(pk__in=under) | same_land, pk__in=[one.pk for one in projects]).values_list(
            "pk", flat=True
        )
    )
    return [project for project in projects if project.pk in found]

"""What the pages about inspections show of enforcement."""

from collections.abc import Collection

from django.db.models import Exists, OuterRef, Q
from django.urls import reverse

from accounts.models import User
from enforcement import in_force
from enforcement.violations.actions import field_staff
from enforcement.violations.models import State, Violation
from inspections.visits.models import Observation
from records.moves import Button
from records.projects.models import Project


def enforcing(deficiency: Observation, viewer: User) -> list[Button]:
    """The button beside a deficiency: to the violation that is open under this permit, or else to open one."""
    if not field_staff(deficiency.rules).includes(viewer):
        return []
    visit = deficiency.visit
    violation = Violation.objects.filter(
        Q(visit=None) | Q(visit__practice=visit.practice_id),
        project=deficiency.project_id,
        permit_kind=deficiency.filed_under.permit_kind,
        state=State.OPEN,
    ).last()
    if violation:
        return [Button("violation", f"See violation {violation}", violation.get_absolute_url(), "")]
    route = "open_violation_on"
    page = reverse(route, args=[deficiency.project_id])
    return [Button(route, "Open a violation", f"{page}?visit={visit.pk}", "")]


def stopped(projects: Collection[Project]) -> list[Project]:
    """The projects on which work must stop. It gives the same answer as `stops_on`, in one query for a whole list."""
    by_the_village = in_force.stop_work_orders().values("violation")
    by_a_court = in_force.court_orders().filter(stops_work=True).values("violation")
    stopping = in_force.violations_reaching(OuterRef("pk")).filter(Q(pk__in=by_the_village) | Q(pk__in=by_a_court))
    asked = Project.objects.filter(pk__in=[project.pk for project in projects])
    stopped_ids = set(asked.filter(Exists(stopping)).values_list("pk", flat=True))
    return [project for project in projects if project.pk in stopped_ids]

"""What the pages about inspections show of enforcement."""

from collections.abc import Collection

from django.db.models import Exists, OuterRef, Q
from django.urls import reverse

from accounts.models import User
from enforcement import in_force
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
    by_the_village = in_force.stop_work_orders().values("violation")
    by_a_court = in_force.court_orders().filter(stops_work=True).values("violation")
    stopping = in_force.violations_reaching(OuterRef("pk")).filter(Q(pk__in=by_the_village) | Q(pk__in=by_a_court))
    asked = Project.objects.filter(pk__in=[project.pk for project in projects])
    found = set(asked.filter(Exists(stopping)).values_list("pk", flat=True))
    return [project for project in projects if project.pk in found]

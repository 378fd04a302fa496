"""What the pages about inspections show of enforcement."""

from collections.abc import Collection

from django.db.models import Q
from django.urls import reverse

from accounts.models import User
from enforcement.violations.actions import IN_THE_FIELD
from enforcement.violations.models import State, Violation
from inspections.visits.models import Observation
from records.access import Who
from records.holds import stops_on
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
    """Holds are slow to work out, so only land that has had a violation is asked."""
    troubled = Project.objects.exclude(violations=None)
    near = Project.objects.filter(Q(pk__in=troubled) | Q(parcels__projects__in=troubled))
    asked = set(near.values_list("pk", flat=True))
    return [project for project in projects if project.pk in asked and stops_on(project)]

"""Whoever is named on a violation has it as their part of the project, once the village has written about it."""

from collections.abc import Iterator

from enforcement.violations.models import Violation
from records.presence import has_any
from records.projects.models import Project
from records.projects.parts import Part


def parts(project: Project) -> Iterator[Part]:
    if not has_any(Violation, project):
        return
    for violation in project.violations.order_by("id"):
        if violation.measures.exclude(paper=None).exists() or violation.abatements.exists():
            for party in violation.responsible:
                yield Part(party, violation, "You are named as responsible for this violation.")

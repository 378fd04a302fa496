"""The tasks that are due under a project's open permits."""

from collections.abc import Iterator

from permits.changes import deciding
from permits.issued import closing, term
from permits.issued.models import Permit, has_any_permit
from permits.work import duties as work
from records.deadlines.duties import Duty
from records.projects.models import Project
from records.village.models import Village


def duties(village: Village, project: Project) -> Iterator[Duty]:
    if not has_any_permit(project):
        return
    for permit in Permit.objects.unclosed().of(project):
        yield from work.duties(village, permit)
        yield from term.duties(permit)
        yield from deciding.duties(permit)
        yield from closing.duties(permit)

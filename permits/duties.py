"""The tasks that are due under a project's open permits."""

from collections.abc import Iterator

from permits.changes import deciding, transfers
from permits.issued import closing, editions, term
from permits.issued.models import unclosed_on
from permits.work import duties as work
from records.deadlines.duties import Duty
from records.projects.models import Project
from records.village.models import Village


def duties(village: Village, project: Project) -> Iterator[Duty]:
    for permit in unclosed_on(project):
        yield from work.duties(village, permit)
        yield from term.duties(permit)
        yield from deciding.duties(permit)
        yield from transfers.duties(permit)
        yield from editions.duties(permit)
        yield from closing.duties(permit)

"""Finding the projects at a street address, however it is spelled."""

from records.projects.models import Project
from records.search.index import found_by
from records.search.words import address_key

MOST_LOOKED_AT = 50


def street_key(address: str) -> str:
    """A town after a comma is left off."""
    return address_key(address.partition(",")[0])


def projects_at(address: str) -> list[Project]:
    """Those that are on file, newest first."""
    key = street_key(address)
    if not key:
        return []
    candidates = Project.objects.filter(on_file=True, pk__in=found_by(Project, address.partition(",")[0]))
    return [project for project in candidates.order_by("-id")[:MOST_LOOKED_AT] if street_key(project.address) == key]

"""What a project can be found by. It is worked out afresh after every action."""

from collections.abc import Callable, Iterable

from records.projects.models import Party, Project
from records.search.words import indexed, name_key

# Each higher app gives the numbers and the parties that it has on a project.
SOURCES: list[Callable[[Project], Iterable[str | Party]]] = []


def project_words(project: Project, parties: Iterable[Party], numbers: Iterable[str]) -> str:
    return indexed([project.address, project.description, *map(str, parties)], numbers)


def keep_words(project: Project) -> None:
    if not project.on_file:
        return
    named = [*project.parties, *project.parcel_numbers, *(one for source in SOURCES for one in source(project))]
    parties = [one for one in named if isinstance(one, Party)]
    words = project_words(project, parties, (one for one in named if isinstance(one, str)))
    if words != project.words:
        Project.objects.filter(pk=project.pk).update(words=words)
    for party in parties:
        if party.words != (words := party_words(party)):
            Party.objects.filter(pk=party.pk).update(words=words, name_key=name_key(party.name))


def party_words(party: Party) -> str:
    return indexed([party.name, party.firm])

"""What a project can be found by. It is worked out afresh after every action."""

from collections.abc import Callable, Iterable

from records.projects.models import Party, Project
from records.search.words import indexed, name_key

# Each higher app gives the numbers and the parties that it has on a project.
SOURCES: list[Callable[[Project], Iterable[str | Party]]] = []


def project_words(project: Project, parties: Iterable[Party], numbers: Iterable[str]) -> str:
    return indexed([project.address, project.description, *map(str, parties)], numbers)


def everyone_on(project: Project) -> list[Party]:
    """Its parties, and whoever else a higher app names on it."""
    named = [named for source in SOURCES for named in source(project) if isinstance(named, Party)]
    return list(dict.fromkeys([*project.parties, *named]))


def keep_words(project: Project) -> None:
    if not project.on_file:
        return
    parties = list(project.parties)
    numbers = project.parcel_numbers
    for source in SOURCES:
        for named in source(project):
            if isinstance(named, Party):
                parties.append(named)
            else:
                numbers.append(named)
    words = project_words(project, parties, numbers)
    if words != project.words:
        Project.objects.filter(pk=project.pk).update(words=words)
    for party in parties:
        if party.words != (words := party_words(party)):
            Party.objects.filter(pk=party.pk).update(words=words, name_key=name_key(party.name))


def party_words(party: Party) -> str:
    return indexed([party.name, party.firm])

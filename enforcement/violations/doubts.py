"""What to ask before a violation is opened, or its dates or parties are changed."""

from collections.abc import Collection, Iterator, Sequence
from datetime import date

from django.db.models import Q

from enforcement.court.models import LIVE
from enforcement.violations.models import State, Violation
from ordinances import words
from ordinances.wisconsin import local_day
from records.projects.details import Contact
from records.projects.models import Parcel, Party, Project
from records.search.addresses import projects_at
from records.search.matching import likeness

MOST_NAMED = 5


def about_project(project: Project) -> Iterator[str]:
    """A violation that is still open on this project, or on another file for the same land."""
    same_land = Q(project=project) | Q(project__parcels__in=project.parcels.all())
    for other in Violation.objects.filter(same_land, state=State.OPEN).distinct().order_by("id")[:MOST_NAMED]:
        yield _still_open(other)


def about_new_site(address: str, parcels: Sequence[str]) -> Iterator[str]:
    """The files that the village already has for this address or these parcels."""
    on_file = Project.objects.filter(on_file=True).order_by("-id")
    keys = [Parcel.key_of(number) for number in parcels]
    projects = list(on_file.filter(parcels__key__in=keys).distinct()[:MOST_NAMED])
    projects += [project for project in projects_at(address) if project not in projects]
    for project in projects[:MOST_NAMED]:
        still_open = project.violations.filter(state=State.OPEN).order_by("id")
        if not still_open:
            yield f"The village already has a file for {project} ({project.description}). This would start another."
        for other in still_open:
            yield _still_open(other)


def _still_open(violation: Violation) -> str:
    since = words.day(violation.first_day)
    return f"Violation {violation} is already open at {violation.project}, since {since}: {violation.description[:140]}"


def about_contact(contact: Contact | None, known: Collection[Party]) -> Iterator[str]:
    for party in known:
        if contact and "name" in likeness(contact, party):
            yield f"{party} is already on this site's file. This would add a second record, with letters of its own."


def about_dates(violation: Violation, first_day: date, corrected_on: date | None) -> Iterator[str]:
    """What on the record says that the violation went on outside these dates."""
    for citation in violation.citations.filter(state__in=LIVE).order_by("id"):
        if corrected_on and corrected_on < citation.last_day:
            yield f"{citation} covers {citation.span}, which runs past a correction on {words.day(corrected_on)}."
        if first_day > citation.first_day:
            yield f"{citation} covers {citation.span}, which begins before {words.day(first_day)}."
    measures = list(violation.measures.exclude(state="struck").order_by("taken_at"))
    if measures and first_day > local_day(measures[0].taken_at):
        yield f"The {str(measures[0]).lower()} of {words.day(measures[0].taken_at)} came before that first day."
    if measures and corrected_on and corrected_on < local_day(measures[-1].taken_at):
        yield f"The {str(measures[-1]).lower()} of {words.day(measures[-1].taken_at)} came after that correction."


def about_parties(violation: Violation, kept: Collection[int | str]) -> Iterator[str]:
    """What still stands against a party who would no longer be responsible."""
    keys = {str(key) for key in kept}
    for party in violation.responsible:
        if str(party.pk) in keys:
            continue
        for citation in violation.citations.filter(party=party, state__in=LIVE):
            yield f"{party} would no longer be responsible, but citation {citation.number} is against them."
        if violation.abatements.filter(bill__debtor=party).exists():
            yield f"{party} would no longer be responsible, but was billed for the village's work."


def about_dismissal(violation: Violation) -> Iterator[str]:
    for citation in violation.citations.filter(state__in=LIVE).order_by("id"):
        yield f"{citation} rests on this violation. Only the court can dismiss it, or set a judgment aside."
    for work in violation.abatements.exclude(bill=None):
        if work.bill and (work.bill.held > 0 or work.was_drawn_for):
            yield "The village has collected for its work on this violation. Dismissing it gives nothing back."

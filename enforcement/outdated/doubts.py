"""What to ask before a detail is corrected that a standing order, notice or bill states."""

from collections.abc import Iterable, Iterator
from typing import Any

from enforcement.outdated.standing import standing_on
from enforcement.outdated.stated import MAILING, NAME, PARCEL, SITE, Detail
from ordinances import words
from records.projects.models import Party, Project
from records.step_page import StepPage
from ui.forms import Form

# The kind of detail in each of a contact's fields, whose names end so on every form.
OF_CONTACT = {"name": NAME, "firm": NAME, "address": MAILING}


def about_step(page: StepPage[Any], form: Form) -> Iterator[str]:
    """Asked of every step that staff take, so that any form with a site or a contact on it is covered."""
    project = page.concerned_project()
    if project:
        yield from about_replacing(project, _replaced_in(form))


def about_party(project: Project, party: Party, new: dict[str, str]) -> Iterator[str]:
    """`new` has the details that the party would be given, by the name of their field."""
    replaced = []
    for name, kind in OF_CONTACT.items():
        if name in new:
            replaced += _dropped([Detail(kind, getattr(party, name))], [Detail(kind, new[name])])
    yield from about_replacing(project, replaced)


def about_replacing(project: Project, replaced: list[Detail]) -> Iterator[str]:
    if not replaced:
        return
    keys = {detail.key for detail in replaced}
    for standing in standing_on(project):
        stated = [str(detail) for detail in standing.details if detail.key in keys]
        if stated:
            yield (
                f"“{standing.title}” states {words.listed(stated)}, and will not change. "
                "The desk will get a task to decide whether it must be replaced."
            )


def _replaced_in(form: Form) -> list[Detail]:
    replaced = []
    for name, old in form.initial.items():
        if name in form.data and isinstance(old, str):
            replaced += _dropped(_details(name, old), _details(name, form.data[name]))
    return replaced


def _details(field: str, text: str) -> list[Detail]:
    if field == "address":
        return [Detail(SITE, text)]
    if field == "parcels":
        return [Detail(PARCEL, number) for number in text.split(",")]
    whose, _, part = field.rpartition("_")
    if whose and part in OF_CONTACT:
        return [Detail(OF_CONTACT[part], text)]
    return []


def _dropped(old: Iterable[Detail], new: Iterable[Detail]) -> list[Detail]:
    kept = {detail.key for detail in new}
    return [detail for detail in old if detail.value and detail.key not in kept]

"""The part of a project that belongs to someone who does not share the whole of it.

A buyer, whoever maintains a pond, whoever must sign an agreement, and whoever is named on a violation each have one.
It is worked out from the record, so it begins and ends with the responsibility. It is open to the account that has
confirmed the party's e-mail address.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from django.db.models import Model

from accounts.models import User
from accounts.signing_in import is_confirmed
from records.projects.models import Party, Project


@dataclass(frozen=True)
class Part:
    """`subject` is a permit, stormwater practice, agreement or violation. `role` says what the party is to it."""

    party: Party
    subject: Model
    role: str


# Higher apps say which parts a project has, and whether a part takes in a given row.
SOURCES: list[Callable[[Project], Iterable[Part]]] = []
CONTENTS: list[Callable[[Part, Model], bool]] = []


def parts_in(project: Project) -> list[Part]:
    parts: list[Part] = []
    for source in SOURCES:
        parts += source(project)
    return parts


def parts_of(user: User, project: Project) -> list[Part]:
    parts = [part for part in parts_in(project) if part.party.email.lower() == user.email.lower()]
    if parts and is_confirmed(user):
        return parts
    return []


def is_in_their_part(row: Model, user: User, project: Project) -> bool:
    for part in parts_of(user, project):
        if row in (project, part.subject) or any(takes_in(part, row) for takes_in in CONTENTS):
            return True
    return False


def tray_name(name: str, user: User, project: Project, subject: Model) -> str:
    """The applicant's side shares one tray for a form. Each buyer has their own."""
    party = party_acting(user, project, subject)
    return f"{name}-for-{party.pk}" if party else name


def party_acting(user: User | None, project: Project, subject: Model) -> Party | None:
    """The party for whom this person acts, if they do so by their part in `subject` and not for the applicant."""
    if user is None or user.is_staff:
        return None
    for part in parts_of(user, project):
        if part.subject == subject and part.party != project.addressee:
            return part.party
    return None

"""Picking parties out of a list."""

from collections.abc import Iterable, Sequence

from records.projects.models import Party
from records.projects.responsible import each_once as each_once


def first_party(parties: Sequence[Party]) -> Party | None:
    """The party whose address is printed on a letter that goes to several."""
    if not parties:
        return None
    return parties[0]


def chosen_party(parties: Iterable[Party], choice: int | str | None) -> Party | None:
    """The party whose id was chosen on a form, if it is among these."""
    for party in parties:
        if str(party.pk) == str(choice):
            return party
    return None

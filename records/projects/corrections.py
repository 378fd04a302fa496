"""What every correction of details shares: saying what changed, and changing a party's name or address."""

from collections.abc import Mapping

from records.act import Act
from records.projects.actions import readdressing
from records.projects.details import CONTACT_FIELDS, Contact
from records.projects.models import Party
from records.refusals import Refusal


def changes_between(before: Mapping[str, str], after: Mapping[str, str]) -> list[str]:
    """A line for the history about each detail that differs. A correction that changes nothing is refused."""
    changes = []
    for label, value in after.items():
        if value != before[label]:
            changes.append(f"{label}: from “{before[label]}” to “{value}”")
    if not changes:
        raise Refusal("Nothing was changed.")
    return changes


def contact_in_words(party: Party) -> dict[str, str]:
    return {name.capitalize(): ", ".join(getattr(party, name).splitlines()) for name in CONTACT_FIELDS}


def change_contact(act: Act, party: Party, contact: Contact) -> None:
    """Give a party these details. Letters to them that have not gone out get a new cover sheet."""
    with readdressing(act):
        for name in CONTACT_FIELDS:
            setattr(party, name, getattr(contact, name))
        party.save()

"""What is said about a site and its people, as one value that a form can produce and an action can store."""

from dataclasses import dataclass, field
from typing import Any

from ordinances import words
from ordinances.pack import Pack
from records.projects.models import Capacity, Involvement, Parcel, Party, Project
from records.search.words import indexed

CONTACT_FIELDS = ("name", "firm", "address", "phone", "email")


@dataclass(frozen=True)
class Contact:
    capacities: tuple[Capacity, ...]
    name: str
    firm: str = ""
    address: str = ""
    phone: str = ""
    email: str = ""

    def as_party(self) -> Party:
        return Party.objects.create(**{name: getattr(self, name) for name in CONTACT_FIELDS})

    def spelled(self) -> tuple[str, str]:
        label = words.listed(capacity.label for capacity in self.capacities).capitalize()
        return label, "\n".join(filter(None, (getattr(self, name) for name in CONTACT_FIELDS)))


@dataclass(frozen=True)
class Details:
    """`facts` are the pack's, as text."""

    description: str
    address: str
    parcels: tuple[str, ...]
    contacts: tuple[Contact, ...]
    facts: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, project: Project) -> "Details":
        contacts = tuple(
            Contact(tuple(capacities), **{name: getattr(party, name) for name in CONTACT_FIELDS})
            for party, capacities in project.parties.items()
            if Capacity.BUYER not in capacities
        )
        return cls(project.description, project.address, tuple(project.parcel_numbers), contacts, project.facts)

    def spelled(self, pack: Pack) -> dict[str, list[tuple[str, str]]]:
        """Labels and values for people to read, by part."""
        site = [("Work", self.description), ("Address", self.address), ("Parcel", ", ".join(self.parcels))]
        return {
            "site": [(label, value) for label, value in site if value],
            "parties": [contact.spelled() for contact in self.contacts],
            "facts": pack.known(self.facts).spelled(),
        }

    def changes_to(self, new: "Details", pack: Pack) -> list[str]:
        old_rows, new_rows = (
            {label: value.replace("\n", ", ") for part in details.spelled(pack).values() for label, value in part}
            for details in (self, new)
        )
        return [
            f"{label}: from “{old_rows.get(label, '')}” to “{new_rows.get(label, '')}”"
            for label in old_rows | new_rows
            if old_rows.get(label) != new_rows.get(label)
        ]

    def store_in(self, project: Project, *, same_people: bool = False) -> None:
        """Unless they are the `same_people`, another name is another party, so that earlier papers keep theirs."""
        project.description, project.address, project.facts = self.description, self.address, self.facts
        project.on_file = True
        project.save()
        project.parcels.set(
            Parcel.objects.get_or_create(
                key=Parcel.key_of(number), defaults={"number": number, "words": indexed([], [number])}
            )[0]
            for number in self.parcels
        )
        earlier = {capacities[0]: party for party, capacities in project.parties.items()}
        project.involvements.exclude(capacity=Capacity.BUYER).delete()  # A transfer adds these, and no form has them.
        for contact in self.contacts:
            party = earlier.get(contact.capacities[0])
            if party is None or not (same_people or party.name == contact.name):
                party = Party()
            for name in CONTACT_FIELDS:
                setattr(party, name, getattr(contact, name))
            party.save()
            for capacity in contact.capacities:
                Involvement.objects.create(project=project, party=party, capacity=capacity)
        del project.parties

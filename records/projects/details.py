"""A project's site, parties and facts as one value, which a form produces and an action stores."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from ordinances import words
from ordinances.pack import Pack
from records.projects.models import BY_TRANSFER, Capacity, Involvement, Parcel, Party, Project
from records.projects.responsible import parties_as_filed
from records.search.words import indexed, name_key

CONTACT_FIELDS = ("name", "firm", "address", "phone", "email")


def _contact_values(source: "Contact | Party") -> dict[str, str]:
    return {name: getattr(source, name) for name in CONTACT_FIELDS}


@dataclass(frozen=True)
class Contact:
    """A person or firm as typed in a form. The first of their `capacities` is the main one."""

    capacities: tuple[Capacity, ...]
    name: str
    firm: str = ""
    address: str = ""
    phone: str = ""
    email: str = ""

    @classmethod
    def of(cls, party: Party, capacities: tuple[Capacity, ...]) -> "Contact":
        return cls(capacities, **_contact_values(party))

    def as_party(self) -> Party:
        """Save them as a new party."""
        return Party.objects.create(**_contact_values(self))

    def among(self, parties: Iterable[Party]) -> Party:
        """The one of these who has the same name and firm, with any gaps in their details filled, or a new party."""
        for party in parties:
            if (name_key(party.name), name_key(party.firm)) == (name_key(self.name), name_key(self.firm)):
                for name, value in _contact_values(self).items():
                    setattr(party, name, getattr(party, name) or value)
                party.save()
                return party
        return self.as_party()

    def spelled(self) -> tuple[str, str]:
        """A label such as "Applicant and owner", and their details, one to a line."""
        label = words.listed(capacity.label for capacity in self.capacities).capitalize()
        lines = filter(None, _contact_values(self).values())
        return label, "\n".join(lines)


@dataclass(frozen=True)
class Details:
    """`facts` are the answers to the pack's questions about the site, in the form in which they are stored."""

    description: str
    address: str
    parcels: tuple[str, ...]
    contacts: tuple[Contact, ...]
    facts: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, project: Project) -> "Details":
        contacts = tuple(Contact.of(party, capacities) for party, capacities in parties_as_filed(project).items())
        return cls(project.description, project.address, tuple(project.parcel_numbers), contacts, project.facts)

    def spelled(self, pack: Pack) -> dict[str, list[tuple[str, str]]]:
        """Labels and values for people to read, by part."""
        site = [("Work", self.description), ("Address", self.address), ("Parcel", ", ".join(self.parcels))]
        return {
            "site": [(label, value) for label, value in site if value],
            "parties": [contact.spelled() for contact in self.contacts],
            "facts": pack.known(self.facts).spelled(),
        }

    def _values_by_label(self, pack: Pack) -> dict[str, str]:
        values = {}
        for part in self.spelled(pack).values():
            for label, value in part:
                values[label] = value.replace("\n", ", ")
        return values

    def changes_to(self, new: "Details", pack: Pack) -> list[str]:
        """A line for the history about each detail that differs."""
        before = self._values_by_label(pack)
        after = new._values_by_label(pack)
        changes = []
        for label in before | after:
            if before.get(label) != after.get(label):
                changes.append(f"{label}: from “{before.get(label, '')}” to “{after.get(label, '')}”")
        return changes

    def store_in(self, project: Project, *, same_people: bool = False) -> None:
        """Save these details on the project.

        A changed name makes a new party, so that earlier letters keep theirs. With `same_people` it is a correction
        of the same party's name.
        """
        project.description = self.description
        project.address = self.address
        project.facts = self.facts
        project.on_file = True
        project.save()
        project.parcels.set([_parcel_numbered(number) for number in self.parcels])
        earlier = {capacities[0]: party for party, capacities in parties_as_filed(project).items()}
        project.involvements.exclude(capacity__in=BY_TRANSFER).delete()
        for contact in self.contacts:
            known = earlier.get(contact.capacities[0])
            party = known if known and (same_people or known.name == contact.name) else Party()
            for name, value in _contact_values(contact).items():
                setattr(party, name, value)
            party.save()
            for capacity in contact.capacities:
                Involvement.objects.create(project=project, party=party, capacity=capacity)
        del project.parties  # It is cached.


def _parcel_numbered(number: str) -> Parcel:
    defaults = {"number": number, "words": indexed([], [number])}
    parcel, _ = Parcel.objects.get_or_create(key=Parcel.key_of(number), defaults=defaults)
    return parcel

"""Who is responsible now, and who is told. Papers, mail, tasks, forms and pages all ask here.

At first it is the applicant and the owner. An approved transfer can put a buyer in the place of either, or beside them.
What belongs to the application itself, such as its fee or its guarantee, stays with the applicant.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from records.lookups import related
from records.projects.models import BY_TRANSFER, Capacity, Party, Project


def each_once(parties: Iterable[Party | None]) -> list[Party]:
    """The parties in the order given, without blanks or repeats."""
    return [party for party in dict.fromkeys(parties) if party]


@dataclass(frozen=True)
class Responsible:
    """Papers are addressed to the `holder`. `buyers` have taken some or all of the land, and answer for that."""

    project: Project
    holder: Party | None
    owner: Party | None
    buyers: tuple[Party, ...] = ()

    @property
    def parties(self) -> list[Party]:
        """The holder may be only the owner's engineer, so the owner answers for the site too."""
        return each_once([self.holder, self.owner, *self.buyers])

    @property
    def doers(self) -> list[Party]:
        """Those who owe the tasks."""
        return each_once([self.holder, *self.buyers])

    @property
    def buyers_of_parts(self) -> list[Party]:
        return [buyer for buyer in self.buyers if buyer not in (self.holder, self.owner)]

    @property
    def is_applicants(self) -> bool:
        """Whether it still belongs to those who applied."""
        return self.holder == self.project.addressee

    @property
    def addresses(self) -> list[str]:
        """The e-mail addresses of everyone who is told."""
        addresses = [party.email for party in self.parties]
        if self.is_applicants:
            addresses += applicants_addresses(self.project)
        return addresses


def responsible_for(project: Project, about: str = "") -> Responsible:
    """For the work under the permit whose number is `about`. With no number, for the application."""
    if not (about and project.has_changed_hands):
        return Responsible(project, project.addressee, project.party(Capacity.OWNER))

    holder = project.addressee
    buyers = [project.party(Capacity.NEW_OWNER)]
    for involvement in sorted(related(project, "involvements"), key=lambda involvement: involvement.pk):
        if involvement.about not in (about, ""):
            continue
        if involvement.capacity == Capacity.HOLDER:
            holder = involvement.party
        elif involvement.capacity == Capacity.BUYER:
            buyers.append(involvement.party)
    return Responsible(project, holder, project.owner, tuple(each_once(buyers)))


def parties_as_filed(project: Project) -> dict[Party, tuple[Capacity, ...]]:
    """Those whom the application names, without the capacities that a transfer has added."""
    parties = {}
    for party, capacities in project.parties.items():
        if as_filed := tuple(capacity for capacity in capacities if capacity not in BY_TRANSFER):
            parties[party] = as_filed
    return parties


def applicants_parties(project: Project) -> list[Party]:
    return list(parties_as_filed(project))


def applicants_addresses(project: Project) -> list[str]:
    """Those of the parties whom the application names, and of everyone with whom the project is shared."""
    return [party.email for party in applicants_parties(project)] + [
        member.email for member in related(project, "members")
    ]

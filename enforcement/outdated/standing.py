"""Finds what still stands on a project, and which of it is out of date. It is worked out from the record each time."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from django.urls import reverse

from enforcement import events
from enforcement.abatement.models import Abatement
from enforcement.abatement.models import State as WorkState
from enforcement.appeals.models import PENDING, Appeal
from enforcement.measures.models import Measure, measures_in_force
from enforcement.outdated.stated import PARCEL, Detail, stated_in, true_of
from enforcement.violations.models import State, Violation
from ordinances import words
from ordinances.roles import Role
from permits.changes.models import Change
from permits.changes.models import State as ChangeState
from records.deadlines.duties import Duty
from records.deadlines.reminders import DUTY
from records.events import DETAILS_CORRECTED
from records.papers.models import Paper
from records.presence import OF_PERMIT, has_any
from records.projects.models import Party, Project
from records.village.models import Village


@dataclass(frozen=True)
class Standing:
    """A paper in force, or a charge on the tax roll. `page` is where it can be ended or issued again."""

    key: str
    title: str
    details: list[Detail]
    parties: list[Party]
    page: str
    about: str
    cite: str
    owners: Collection[Role]
    paper: Paper | None = None


@dataclass(frozen=True)
class Outdated:
    standing: Standing
    wrong: list[Detail]

    def __str__(self) -> str:
        return f"“{self.standing.title}” states {words.listed(map(str, self.wrong))}"

    @property
    def marks(self) -> list[str]:
        """What is stored when staff let it stand. A later correction to another detail is a new question."""
        return [f"{self.standing.key}: {detail}" for detail in self.wrong]


def standing_on(project: Project) -> Iterator[Standing]:
    if has_any(Violation, project):
        for violation in project.violations.order_by("id"):
            yield from _of_violation(violation)
    if has_any(Appeal, project):
        for appeal in project.appeals.filter(state__in=PENDING).order_by("id"):
            for paper in appeal.hearing_papers.filter(void_mark=None).order_by("id"):
                roles = appeal.rules.roles("intake")
                yield _of_paper(paper, [], appeal.get_absolute_url(), appeal.number, appeal.procedure.cite, roles)
    if has_any(Change, project, OF_PERMIT):
        orders = Change.objects.filter(**{OF_PERMIT: project.pk}, kind=Change.Kind.ORDER, state=ChangeState.OPEN)
        for order in orders.order_by("id"):
            roles = order.rules.roles("review")
            yield _of_paper(order.paper, [], project.get_absolute_url(), order.permit.number, order.cite, roles)


def _of_paper(paper: Paper, named: list[Party], page: str, about: str, cite: str, owners: Collection[Role]) -> Standing:
    parties = [party for party in (paper.addressee, *named) if party]
    return Standing(f"paper {paper.pk}", paper.title, stated_in(paper.html), parties, page, about, cite, owners, paper)


def _of_violation(violation: Violation) -> Iterator[Standing]:
    case = violation.number, violation.powers.cite, violation.rules.roles("enforce")
    for measure in measures_in_force(violation, *Measure.Kind):
        if measure.paper and (measure.is_order or violation.state == State.OPEN):
            yield _of_paper(measure.paper, violation.responsible, violation.get_absolute_url(), *case)
    for work in violation.abatements.exclude(state=WorkState.CANCELLED).order_by("id"):
        paper = work.bill_paper or work.paper
        if paper and work.is_unsettled:
            yield _of_paper(paper, violation.responsible, work.get_absolute_url(), *case)
        yield from _levies_of(work)


def _levies_of(work: Abatement) -> Iterator[Standing]:
    """A charge that was knowingly put on some other parcel than the site's is left out."""
    violation = work.violation
    for levy in work.levies.filter(removed=False).select_related("entry").order_by("id"):
        parcel = Detail(PARCEL, levy.parcel)
        if _is_or_was_the_sites(parcel, violation.project):
            title = f"The charge of {words.money(levy.entry.amount)} on the {levy.year} tax roll"
            roles = violation.rules.roles("intake")
            page = work.get_absolute_url()
            yield Standing(f"levy {levy.pk}", title, [parcel], [], page, violation.number, work.power.cite, roles)


def _is_or_was_the_sites(parcel: Detail, project: Project) -> bool:
    numbers = project.parcel_numbers
    for correction in project.history.filter(code=DETAILS_CORRECTED.code):
        for line in correction.listed:
            if line.startswith("Parcel: from “"):
                numbers += line.removeprefix("Parcel: from “").partition("”")[0].split(", ")
    return any(Detail(PARCEL, number).key == parcel.key for number in numbers)


def outdated_on(project: Project) -> list[Outdated]:
    """Those that state something that is no longer so, and about which nobody has decided."""
    found = []
    for standing in standing_on(project):
        true = true_of(project, standing.parties)
        wrong = [detail for detail in standing.details if detail.key not in true]
        if wrong:
            found.append(Outdated(standing, wrong))
    if not found:
        return []
    decided = set()
    for event in project.history.filter(code=events.LEFT_AS_ISSUED.code):
        decided.update(event.data["marks"])
    return [outdated for outdated in found if not decided.issuperset(outdated.marks)]


def duties(village: Village, project: Project) -> Iterator[Duty]:
    for outdated in outdated_on(project):
        standing = outdated.standing
        kinds = words.listed(dict.fromkeys(detail.kind for detail in outdated.wrong))
        label = f"Decide whether to replace “{standing.title}”, which states the old {kinds}"
        page = reverse("outdated", args=[project.pk])
        name = f"outdated {standing.key} {kinds}"
        yield Duty(DUTY, project, label, standing.cite, page, owners=standing.owners, about=standing.about, name=name)

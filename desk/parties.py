"""People and firms across projects, and merging duplicate records of them."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.models import User
from enforcement.outdated.doubts import about_party
from enforcement.violations.models import Violation
from permits.practices.models import Practice
from records import events
from records.access import FRONT_OFFICE, STAFF
from records.acting import acting_on, reload
from records.history.models import Event
from records.list_page import Choices, ListPage
from records.presence import OF_PERMIT
from records.projects.actions import readdressing
from records.projects.details import CONTACT_FIELDS
from records.projects.forms import StaffReasonForm
from records.projects.models import Involvement, Party, Project, find_places
from records.refusals import Refusal
from records.request import Request
from records.search.index import found_by
from records.search.matching import identity, likely_matches
from records.step_page import StepPage
from records.village.actions import administering
from ui import fields
from ui.forms import Form
from ui.paging import key_in

MOST_OFFERED = 30


def listed() -> QuerySet[Party]:
    """Every person or firm with a name, apart from records that were merged into another."""
    return Party.objects.filter(same_as=None).exclude(name_key="")


def projects_of(*parties: Party) -> QuerySet[Project]:
    """The projects in which they take part, maintain a pond or are named in a violation, newest first."""
    involved, named, kept = _parts_played(parties)
    keys = involved.values("project").union(named.values("project"), kept.values(OF_PERMIT))
    return Project.objects.filter(pk__in=keys).order_by("-id")


def _parts_played(parties: Sequence[Party]) -> tuple[QuerySet[Involvement], QuerySet[Violation], QuerySet[Practice]]:
    return (
        Involvement.objects.filter(party__in=parties),
        Violation.objects.filter(parties__in=parties),
        Practice.objects.filter(keeper__in=parties, retired=False),
    )


def merge(kept: Party, others: list[Party], *, by: User) -> None:
    """Merge duplicate records of a person or firm into the one that is kept.

    The duplicates take its name and contact details. Where it lacks a detail, they keep their own.
    """
    with administering(by, FRONT_OFFICE):
        other_keys = [party.pk for party in others]
        unmerged = listed().filter(pk__in=[kept.pk, *other_keys])
        if not others or unmerged.count() != len(others) + 1:
            raise Refusal("Choose at least one other record that has not been merged already.", "others")
        details = _contact_details(kept)
        for party in list(Party.objects.filter(Q(pk__in=other_keys) | Q(same_as__in=others))):
            replaced = _details_replaced(party, details)
            for project in projects_of(party):
                with acting_on(project, by=by, who=FRONT_OFFICE) as act, readdressing(act):
                    Party.objects.filter(pk=party.pk).update(**details)
                    act.record(events.PARTY_MERGED, old=party.name, name=kept.name, items=replaced)
            Party.objects.filter(pk=party.pk).update(same_as=kept, before_merge=_before_merge(party, details))


def _contact_details(party: Party) -> dict[str, str]:
    """Those that are filled in, by the name of their field."""
    return {name: getattr(party, name) for name in CONTACT_FIELDS if getattr(party, name)}


def _before_merge(party: Party, details: dict[str, str]) -> dict[str, list[str]]:
    """A record that is merged a second time still remembers what it had before the first."""
    own = _own_details(party)
    remembered = dict(party.before_merge)
    for name, new in details.items():
        remembered[name] = [own.get(name, getattr(party, name)), new]
    return remembered


def _own_details(party: Party) -> dict[str, str]:
    """What separating would put back. A detail that has been corrected since the merge stays as it is."""
    if party.same_as_id and not party.before_merge:
        return _details_in_history(party)
    return {name: own for name, (own, given) in party.before_merge.items() if getattr(party, name) == given}


def _details_in_history(party: Party) -> dict[str, str]:
    """An earlier release listed what a merge replaced only in the history, and not what it filled in."""
    merges = Event.objects.filter(project__in=projects_of(party), code=events.PARTY_MERGED.code, data__name=party.name)
    merges = merges.order_by("id")
    if len({tuple(merge.listed) for merge in merges}) != 1:
        return {}  # It is not clear which entry is this record's.
    details = {}
    for line in merges[0].listed:
        label, _, old = line.partition(" was: ")
        if getattr(party, label.lower()) == getattr(party.same_as, label.lower()):
            details[label.lower()] = old
    return details


def _details_replaced(party: Party, details: dict[str, str]) -> list[str]:
    """Lines for the project's history, which say what each replaced detail was."""
    lines = []
    for name, new in details.items():
        old = getattr(party, name)
        if old and old != new:
            lines.append(f"{name.capitalize()} was: {old}")
    return lines


def separate(party: Party, *, by: User, reason: str = "") -> None:
    """Undo a merge. The record gets back its own name and contact details, and its unsent letters are readdressed."""
    with administering(by, FRONT_OFFICE):
        reload(party)
        if not party.same_as_id:
            return
        own = _own_details(party)
        restored = _details_restored(party, own)
        row = Party.objects.filter(pk=party.pk)
        merged = {name: getattr(party, name) for name in own}
        for project in projects_of(party):
            row.update(**merged)  # So that each project's letters are seen to change address.
            with acting_on(project, by=by, who=FRONT_OFFICE) as act, readdressing(act):
                row.update(**own)
                act.record(events.PARTY_SEPARATED, name=own.get("name", party.name), items=restored, reason=reason)
        row.update(same_as=None, before_merge={}, **own)
        reload(party)


def _details_restored(party: Party, own: dict[str, str]) -> list[str]:
    lines = []
    for name, value in own.items():
        if value != getattr(party, name):
            lines.append(f"{name.capitalize()}: from “{getattr(party, name)}” to “{value}”".replace("\n", ", "))
    return lines


class Parties(ListPage):
    title = "People and firms"
    lead = "Each project has its own record of a person. Open one to merge it with others."
    empty = "Nobody is on file yet."
    searched = ("pk", Party)
    sorts = {"name": ("By name", "name"), **ListPage.sorts}
    columns = {
        "Name": lambda party: party.name,
        "Firm": lambda party: party.firm,
        "Mailing address": lambda party: ", ".join(party.address.splitlines()),
    }

    def rows(self) -> QuerySet[Party]:
        return listed()

    def filters(self) -> dict[str, Choices]:
        namesakes = listed().filter(name_key=OuterRef("name_key")).exclude(pk=OuterRef("pk"))
        return {"show": {"duplicates": ("Possible duplicates", Q(Exists(namesakes)))}}


def _records_and_projects(records: list[Party]) -> list[tuple[Party, Project]]:
    """Each record beside each of its projects, in the same few queries however many there are."""
    involved, named, kept = _parts_played(records)
    pairs = involved.values_list("party", "project").union(
        named.values_list("parties", "project"), kept.values_list("keeper", OF_PERMIT)
    )
    by_key = {record.pk: record for record in records}
    place = {record.pk: index for index, record in enumerate(records)}
    projects = projects_of(*records).in_bulk()
    find_places(projects.values())
    ordered = sorted(pairs, key=lambda pair: (place[pair[0]], -pair[1]))
    return [(by_key[record], projects[project]) for record, project in ordered]


@STAFF.only
def party(request: Request, pk: int) -> HttpResponse:
    party = get_object_or_404(Party, pk=pk)
    if party.same_as_id:
        return redirect(party)
    rows = _records_and_projects([party, *party.duplicates.order_by("id")])
    context = {
        "party": party,
        "rows": rows,
        "namesakes": listed().filter(name_key=party.name_key).exclude(pk=pk).count(),
        "matches": likely_matches(party),
        "may_merge": FRONT_OFFICE.includes(request.user),
    }
    return render(request, "desk/party.html", context)


class MergingForm(Form):
    others = fields.Checkboxes(label="Which of these are the same person or firm?")

    def __init__(self, *args: Any, offered: list[Party], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offer("others", {party.pk: _described(party) for party in offered}, choose_only_one=False)


def _described(party: Party) -> str:
    """Enough to tell this record from another of the same name."""
    details = [str(party), *party.address.splitlines(), party.phone, party.email]
    project = projects_of(party).first() or "no project now"
    return f"{', '.join(filter(None, details))} (on {project})"


class PartyStep(StepPage[Party]):
    who = FRONT_OFFICE
    minds_changes = False
    previews = True  # A changed name or address can bring a new edition of a permit.

    @cached_property
    def party(self) -> Party:
        return get_object_or_404(Party, pk=self.kwargs["pk"])

    def back(self) -> str:
        return self.party.get_absolute_url()


class Merge(PartyStep):
    form_class = MergingForm
    template_name = "desk/merge.html"
    title = "Merge duplicates"
    button = "Merge the chosen records into this one"
    done = "The records are merged."

    def form_options(self) -> dict[str, Any]:
        query = self.request.GET.get("q", "")
        likely = [identity(match.party) for match in likely_matches(self.party)]
        alike = Q(name_key=self.party.name_key) | Q(pk__in=likely)
        if query:
            alike = Q(pk__in=found_by(Party, query))
        return {"offered": list(listed().filter(alike).exclude(pk=self.party.pk).order_by("id")[:MOST_OFFERED])}

    def doubts(self, answers: dict[str, Any]) -> Iterator[str]:
        chosen = list(map(key_in, answers["others"]))
        for other in Party.objects.filter(Q(pk__in=chosen) | Q(same_as__in=chosen)):
            for project in projects_of(other):
                yield from about_party(project, other, _contact_details(self.party))

    def perform(self, *, others: list[str]) -> None:
        duplicates = Party.objects.filter(pk__in=map(key_in, others))
        merge(self.party, list(duplicates), by=self.request.user)


class Separate(PartyStep):
    form_class = StaffReasonForm
    title = "Undo a merge"
    lead = "This record becomes separate again, and gets back the name and contact details that it had before."
    button = "Undo the merge"
    done = "The record is separate again."

    def context(self) -> dict[str, Any]:
        return {"caption": str(self.party), "cautions": _details_restored(self.party, _own_details(self.party))}

    def doubts(self, answers: dict[str, Any]) -> Iterator[str]:
        for project in projects_of(self.party):
            yield from about_party(project, self.party, _own_details(self.party))

    def perform(self, *, reason: str) -> None:
        # Read afresh, because the page shows `party` again after a preview.
        separate(Party.objects.get(pk=self.party.pk), by=self.request.user, reason=reason)

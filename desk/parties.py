"""People and firms across projects, and merging those that are there twice."""

from functools import cached_property
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.models import User
from enforcement.violations.models import Violation
from records import events
from records.access import FRONT_OFFICE, STAFF
from records.acting import acting_on
from records.list_page import Choices, ListPage
from records.projects.actions import readdressing
from records.projects.details import CONTACT_FIELDS
from records.projects.models import Involvement, Party, Project
from records.refusals import Refusal
from records.request import Request
from records.search.index import found_by
from records.step_page import StepPage
from records.village.actions import administering
from ui import fields
from ui.forms import Form
from ui.paging import key_in

MOST_OFFERED = 30


def listed() -> QuerySet[Party]:
    return Party.objects.filter(same_as=None).exclude(name_key="")


def projects_of(*parties: Party) -> QuerySet[Project]:
    involved = Involvement.objects.filter(party__in=parties).values("project")
    named = Violation.objects.filter(parties__in=parties).values("project")
    return Project.objects.filter(pk__in=involved.union(named)).order_by("-id")


def merge(kept: Party, others: list[Party], *, by: User) -> None:
    """The others take the kept one's name and ways to be reached. What it lacks, they keep."""
    with administering(by, FRONT_OFFICE):
        if not others or listed().filter(pk__in=[kept.pk, *(one.pk for one in others)]).count() != len(others) + 1:
            raise Refusal("Choose at least one other record that has not been merged already.", "others")
        said = {name: value for name in CONTACT_FIELDS if (value := getattr(kept, name))}
        for party in list(Party.objects.filter(Q(pk__in=[one.pk for one in others]) | Q(same_as__in=others))):
            was = [
                f"{name.capitalize()} was: {old}"
                for name in said
                if (old := getattr(party, name)) not in ("", said[name])
            ]
            for project in projects_of(party):
                with acting_on(project, by=by, who=FRONT_OFFICE) as act, readdressing(act):
                    Party.objects.filter(pk=party.pk).update(**said)
                    act.record(events.PARTY_MERGED, old=party.name, name=kept.name, items=was)
            Party.objects.filter(pk=party.pk).update(same_as=kept)


def separate(party: Party, *, by: User) -> None:
    with administering(by, FRONT_OFFICE):
        for project in (
            projects_of(party) if Party.objects.filter(pk=party.pk).exclude(same_as=None).update(same_as=None) else ()
        ):
            with acting_on(project, by=by, who=FRONT_OFFICE) as act:
                act.record(events.PARTY_SEPARATED, name=party.name)


class Parties(ListPage):
    title = "People and firms"
    lead = "Each project has its own record of a person. Open one to merge it with others."
    empty = "Nobody is on file yet."
    searched = ("pk", Party)
    sorts = {"name": ("By name", "name"), **ListPage.sorts}
    columns = {
        "Name": lambda one: one.name,
        "Firm": lambda one: one.firm,
        "Mailing address": lambda one: ", ".join(one.address.splitlines()),
    }

    def rows(self) -> QuerySet[Party]:
        return listed()

    def filters(self) -> dict[str, Choices]:
        namesakes = listed().filter(name_key=OuterRef("name_key")).exclude(pk=OuterRef("pk"))
        return {"show": {"duplicates": ("Possible duplicates", Q(Exists(namesakes)))}}


@STAFF.only
def party(request: Request, pk: int) -> HttpResponse:
    found = get_object_or_404(Party, pk=pk)
    if found.same_as_id:
        return redirect(found)
    rows = [found, *found.duplicates.order_by("id")]
    context = {
        "party": found,
        "rows": [(one, project) for one in rows for project in projects_of(one)],
        "namesakes": listed().filter(name_key=found.name_key).exclude(pk=pk).count(),
        "may_merge": FRONT_OFFICE.includes(request.user),
    }
    return render(request, "desk/party.html", context)


class MergingForm(Form):
    others = fields.Checkboxes(label="Which of these are the same person or firm?")

    def __init__(self, *args: Any, offered: list[Party], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)

        def label(one: Party) -> str:
            reached = [str(one), *one.address.splitlines(), one.phone, one.email]
            return f"{', '.join(filter(None, reached))} (on {projects_of(one).first() or 'no project now'})"

        self.offer("others", {one.pk: label(one) for one in offered}, choose_only_one=False)


class PartyStep(StepPage[Party]):
    who = FRONT_OFFICE
    minds_changes = False

    @cached_property
    def party(self) -> Party:
        return get_object_or_404(Party, pk=self.kwargs["pk"])

    def back(self) -> str:
        return self.party.get_absolute_url()


class Merge(PartyStep):
    form_class = MergingForm
    template_name = "desk/merge.html"
    title = "Merge duplicates"
    button = "Merge them into this one"
    done = "They are merged."

    def form_options(self) -> dict[str, Any]:
        query = self.request.GET.get("q", "")
        alike = Q(pk__in=found_by(Party, query)) if query else Q(name_key=self.party.name_key)
        return {"offered": list(listed().filter(alike).exclude(pk=self.party.pk).order_by("id")[:MOST_OFFERED])}

    def perform(self, **answers: Any) -> None:
        merge(self.party, list(Party.objects.filter(pk__in=map(key_in, answers["others"]))), by=self.request.user)


class Separate(PartyStep):
    title = "Undo a merge"
    lead = "This record becomes its own again. The project's history has the details that it had, to correct it from."
    button = "Separate it"
    done = "It is separate again."

    def perform(self, **answers: Any) -> None:
        separate(self.party, by=self.request.user)

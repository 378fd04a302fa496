"""The search box in the header. It finds projects, parcels, people, violations and appeals."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import render

from desk import lists, parties
from enforcement.appeals.models import Appeal
from enforcement.violations.models import Violation
from records.access import STAFF
from records.deadlines.sweep import sweep
from records.projects.models import Parcel, Party, Project
from records.request import Request
from records.search.index import Searchable, found_by, newest_found_by
from ui.prebuilt import Prebuilt

SHOWN = 10
LOOKED_AT = 20  # A common word is quick only if its newest matches will do.


@STAFF.only
def search(request: Request) -> HttpResponse:
    sweep()
    query = request.GET.get("q", "").strip()
    projects, parcels, people = _matching(Project, query), _matching(Parcel, query), _matching(Party, query)
    number = query.upper().replace("\0", "")  # PostgreSQL refuses a null character.
    if len(projects) > SHOWN:
        # A short old number, such as "1.", is also how many newer ones begin.
        projects = list(dict.fromkeys([*_applied_under(number), *projects]))
    context = {
        **lists.project_rows(request, projects[:SHOWN]),
        "query": query,
        "cases": [*_numbered(number, model=Violation), *_numbered(number, model=Appeal)],
        "parcels": parcels[:SHOWN],
        "people": people[:SHOWN],
        "more": {"projects": projects[SHOWN:], "parcels": parcels[SHOWN:], "people": people[SHOWN:]},
    }
    return render(request, "desk/search.html", context)


def _matching(model: type[Searchable], query: str) -> list[Any]:
    """The newest matches: one more than is shown, so that the page can tell whether there are others."""
    keys = newest_found_by(model, query, LOOKED_AT)
    matches = _among(keys, model=model)
    if len(matches) <= SHOWN and len(keys) == LOOKED_AT:
        # The newest matches are rows that are not listed, such as merged parties, so look at them all.
        return list(_listed(model, found_by(model, query)))
    return matches


def _listed(model: type[Searchable], keys: object) -> QuerySet[Any]:
    listed: dict[type[Searchable], QuerySet[Any]] = {
        Project: Project.objects.filter(on_file=True),
        Parcel: Parcel.objects.defer("outline"),
        Party: parties.listed(),
    }
    return listed[model].filter(pk__in=keys).order_by("-id")[: SHOWN + 1]


_among = Prebuilt(lambda keys, model: _listed(model, keys))
_numbered = Prebuilt(lambda number, model: model.objects.filter(number=number))
_applied_under = Prebuilt(lambda number: Project.objects.filter(on_file=True, applications__number=number))

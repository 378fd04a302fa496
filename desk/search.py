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
from records.projects.models import Parcel
from records.request import Request
from records.search.index import found_by

SHOWN = 10
# A common word is quick only if its newest matches will do. PostgreSQL passes over its index if asked for too few.
LOOKED_AT = 1000


@STAFF.only
def search(request: Request) -> HttpResponse:
    sweep()
    query = request.GET.get("q", "").strip()
    projects = _matching(lists.projects(), query)
    parcels = _matching(Parcel.objects.defer("outline"), query)
    people = _matching(parties.listed(), query)
    number = query.upper().replace("\0", "")  # PostgreSQL refuses a null character.
    if len(projects) > SHOWN:
        # A short old number, such as "1.", is also how many newer ones begin.
        numbered = list(lists.projects().filter(applications__number=number))
        projects = list(dict.fromkeys([*numbered, *projects]))
    context = {
        **lists.project_rows(request, projects[:SHOWN]),
        "query": query,
        "cases": [*Violation.objects.filter(number=number), *Appeal.objects.filter(number=number)],
        "parcels": parcels[:SHOWN],
        "people": people[:SHOWN],
        "more": {"projects": projects[SHOWN:], "parcels": parcels[SHOWN:], "people": people[SHOWN:]},
    }
    return render(request, "desk/search.html", context)


def _matching(rows: QuerySet[Any], query: str) -> list[Any]:
    """The newest matches: one more than is shown, so that the page can tell whether there are others."""
    newest = found_by(rows.model, query, LOOKED_AT)
    matches = list(rows.filter(pk__in=newest).order_by("-id")[: SHOWN + 1])
    if len(matches) <= SHOWN and rows.model.objects.filter(pk__in=newest).count() == LOOKED_AT:
        # The newest matches are rows that are not listed, such as merged parties, so look at them all.
        return list(rows.filter(pk__in=found_by(rows.model, query)).order_by("-id")[: SHOWN + 1])
    return matches

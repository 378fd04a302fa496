"""The one box that finds anything."""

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

    def matching(rows: QuerySet[Any]) -> list[Any]:
        newest = found_by(rows.model, query, LOOKED_AT)
        found = list(rows.filter(pk__in=newest).order_by("-id")[: SHOWN + 1])
        if len(found) <= SHOWN and rows.model.objects.filter(pk__in=newest).count() == LOOKED_AT:
            # The newest matches are rows that are not listed, such as merged parties, so look at them all.
            return list(rows.filter(pk__in=found_by(rows.model, query)).order_by("-id")[: SHOWN + 1])
        return found

    projects, parcels = matching(lists.projects()), matching(Parcel.objects.defer("outline"))
    people = matching(parties.listed())
    more = {"projects": projects[SHOWN:], "parcels": parcels[SHOWN:], "people": people[SHOWN:]}
    cases = [
        one for model in (Violation, Appeal) for one in model.objects.filter(number=query.upper().replace("\0", ""))
    ]
    found = {"query": query, "cases": cases, "parcels": parcels[:SHOWN], "people": people[:SHOWN], "more": more}
    return render(request, "desk/search.html", lists.project_rows(request, projects[:SHOWN]) | found)

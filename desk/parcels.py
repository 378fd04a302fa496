"""The county's parcels, and everything that has happened on one."""

from collections.abc import Iterable
from datetime import date

from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render

from desk.lists import project_rows
from desk.zoning import clearance
from records.access import STAFF
from records.deadlines.sweep import sweep
from records.history.models import Event
from records.list_page import Choices, ListPage
from records.projects.models import Parcel, Project
from records.request import Request
from records.search.parcels import at_address


def _address(parcel: Parcel, projects: Iterable[Project]) -> str:
    """The county's, or else the newest project's. So too the owner."""
    return parcel.address or next((one.address for one in projects if one.address), "")


def _owner(parcel: Parcel, projects: Iterable[Project]) -> str:
    return parcel.owner or next((str(one.owner) for one in projects if one.owner), "")


class Parcels(ListPage):
    title = "Parcels"
    empty = "There are none yet. The clerk can import the county's list, under Reports."
    searched = ("pk", Parcel)
    sorts = {"number": ("By number", "key"), "address": ("By address", "address"), "owner": ("By owner", "owner")}
    columns = {
        "Parcel": lambda one: one.number,
        "Address": lambda one: _address(one, one.filed),
        "Owner": lambda one: _owner(one, one.filed),
        "Mailing address": lambda one: one.mailing_address,
        "Acres": lambda one: one.acres,
    }
    exported_only = ("Mailing address",)

    def rows(self) -> QuerySet[Parcel]:
        filed = Project.objects.filter(on_file=True).order_by("-id").prefetch_related("involvements")
        return Parcel.objects.defer("outline").prefetch_related(Prefetch("projects", filed, "filed"))

    def filters(self) -> dict[str, Choices]:
        return {"show": {"used": ("With a project", Q(pk__in=Project.parcels.through.objects.values("parcel")))}}


@STAFF.only
def parcel(request: Request, pk: int) -> HttpResponse:
    sweep()
    found = get_object_or_404(Parcel, pk=pk)
    projects = list(found.projects.filter(on_file=True).order_by("-id"))
    context = project_rows(request, projects) | {
        "parcel": found,
        "address": _address(found, projects),
        "owner": _owner(found, projects),
        "zoning": clearance(request.village, found),
        "owners": [(date.fromisoformat(day), owner) for day, owner in reversed(found.earlier_owners)],
        "history": Event.objects.filter(project__in=projects)
        .for_display()
        .select_related("project")
        .order_by("-at", "-id"),
    }
    return render(request, "desk/parcel.html", context)


def suggestions(request: Request) -> JsonResponse:
    """For anyone who is filling in an application. It gives no owners."""
    found = at_address(request.GET.get("address", ""))
    return JsonResponse({"parcels": [{"number": one.number, "address": one.address} for one in found]})

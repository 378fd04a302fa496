"""The inventory of practices, for staff and for the public."""

from collections import Counter
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.db.models import Q, QuerySet, prefetch_related_objects
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.decorators import method_decorator

from inspections.visits import actions, duties
from inspections.visits.models import Observation, Visit, last_visit, standing_visits
from inspections.visits.showing import deficiencies_for, visits_for
from permits.practices import actions as practices
from permits.practices.models import Practice
from records.access import ANYONE, WORKING_STAFF, fetch
from records.list_page import Choices, ListPage
from records.moves import open_buttons
from records.projects.models import Project
from records.request import Request
from records.village.models import Village


def summaries(village: Village, found: list[Practice]) -> list[dict[str, Any]]:
    prefetch_related_objects(found, "permit__work_notices", "permit__review__agreement", standing_visits())
    uncorrected = Observation.objects.uncorrected().filter(visit__practice__in=found)
    counts = Counter(uncorrected.values_list("visit__practice", flat=True))
    return [
        {
            "practice": one,
            "agreement": getattr(one.permit.review, "agreement", None),
            "last": last_visit(one),
            "next": duties.next_inspection(village, one),
            "uncorrected": counts[one.pk],
        }
        for one in found
    ]


class Inventory(ListPage):
    title = "Ponds and other practices"
    template_name = "practices/inventory.html"
    empty = "There are none yet. Each is listed when its permit issues."
    searched = ("permit__review__application__project", Project)
    sorts = {**ListPage.sorts, "address": ("By address", "permit__review__application__project__address")}
    columns = {
        "Practice": str,
        "Type": lambda one: one.kind,
        "Site": lambda one: one.project.place,
        "Permit": lambda one: one.permit.number,
        "Responsible": lambda one: one.keeper,
        "Last inspection": lambda one: (last := last_visit(one)) and last.day,
        "Its result": lambda one: (last := last_visit(one)) and last.result,
    }

    def rows(self) -> QuerySet[Practice]:
        every: QuerySet[Practice] = Practice.objects.standing()
        return every.prefetch_related(standing_visits(), "permit__review__application__project__parcels")

    def filters(self) -> dict[str, Choices]:
        return {"owner": {"private": ("Private", Q(is_private=True)), "public": ("Public", Q(is_private=False))}}

    def context(self, rows: list[Practice]) -> dict[str, Any]:
        return {"rows": summaries(self.request.village, rows), "public": self.who.anyone}


@method_decorator(login_not_required, name="dispatch")
class PublicInventory(Inventory):
    who = ANYONE


def practice(request: Request, pk: int) -> HttpResponse:
    found, user = fetch(Practice, pk, request.user), request.user
    context = summaries(request.village, [found])[0] | {
        "buttons": open_buttons([actions.INSPECT_PRACTICE, practices.EDIT, practices.READDRESS], found, user)
        + open_buttons([practices.HAND_OVER], found.permit, user),
        "may_pin": WORKING_STAFF.includes(user),
        "visits": visits_for(found, user),
        "deficiencies": deficiencies_for(found, user),
        "handovers": [
            (one, open_buttons([practices.STRIKE], one, user))
            for one in found.handovers.filter(struck=False).order_by("-id")
        ],
    }
    return render(request, "practices/practice.html", context)


@login_not_required
def public_practice(request: Request, pk: int) -> HttpResponse:
    """Its results are a public record. Photos, staff notes and ways to reach anyone are left out."""
    found = get_object_or_404(Practice, pk=pk)
    if not found.permit.stands:
        raise Http404
    context = summaries(request.village, [found])[0] | {"visits": Visit.objects.of(found).reverse()}
    return render(request, "practices/public.html", context)

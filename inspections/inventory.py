"""The inventory of practices, for staff and for the public."""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.db.models import Q, QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.decorators import method_decorator

from inspections.visits import actions, duties
from inspections.visits.models import Observation, Visit
from inspections.visits.showing import deficiencies_for, visits_for
from permits.agreements.models import Agreement
from permits.practices import actions as practices
from permits.practices.models import Practice
from records.access import ANYONE, WORKING_STAFF, fetch
from records.list_page import Choices, ListPage
from records.moves import open_buttons
from records.projects.models import Project
from records.request import Request
from records.village.models import Village


def summary(village: Village, practice: Practice) -> dict[str, Any]:
    return {
        "practice": practice,
        "agreement": Agreement.objects.filter(review=practice.permit.review).first(),
        "last": Visit.objects.of(practice).last(),
        "next": duties.next_inspection(village, practice),
        "uncorrected": Observation.objects.open_at(practice).count(),
    }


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
        "Last inspection": lambda one: (last := Visit.objects.of(one).last()) and last.day,
        "Its result": lambda one: (last := Visit.objects.of(one).last()) and last.result,
    }

    def rows(self) -> QuerySet[Practice]:
        every: QuerySet[Practice] = Practice.objects.standing()
        return every

    def filters(self) -> dict[str, Choices]:
        return {"owner": {"private": ("Private", Q(is_private=True)), "public": ("Public", Q(is_private=False))}}

    def context(self, rows: list[Practice]) -> dict[str, Any]:
        return {"rows": [summary(self.request.village, one) for one in rows], "public": self.who.anyone}


@method_decorator(login_not_required, name="dispatch")
class PublicInventory(Inventory):
    who = ANYONE


def practice(request: Request, pk: int) -> HttpResponse:
    found, user = fetch(Practice, pk, request.user), request.user
    context = summary(request.village, found) | {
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
    context = summary(request.village, found) | {"visits": Visit.objects.of(found).reverse()}
    return render(request, "practices/public.html", context)

"""The inventory of practices, for staff and for the public."""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render

from inspections.visits import actions, duties
from inspections.visits.models import Observation, Visit
from inspections.visits.showing import deficiencies_for, visits_for
from permits.agreements.models import Agreement
from permits.moves import open_buttons
from permits.practices import actions as practices
from permits.practices.models import Practice
from records.access import STAFF, fetch
from records.village.middleware import Request
from records.village.models import Village
from ui.paging import newest_first


def summary(village: Village, practice: Practice) -> dict[str, Any]:
    return {
        "practice": practice,
        "agreement": Agreement.objects.filter(review=practice.permit.review).first(),
        "last": Visit.objects.of(practice).last(),
        "next": duties.next_inspection(village, practice),
        "uncorrected": Observation.objects.open_at(practice).count(),
    }


def _listed(request: Request, *, public: bool) -> HttpResponse:
    listing = newest_first(request, Practice.objects.standing())
    rows = [summary(request.village, practice) for practice in listing.rows]
    return render(request, "practices/inventory.html", {"listing": listing, "rows": rows, "public": public})


@STAFF.only
def inventory(request: Request) -> HttpResponse:
    return _listed(request, public=False)


@login_not_required
def public_inventory(request: Request) -> HttpResponse:
    return _listed(request, public=True)


def practice(request: Request, pk: int) -> HttpResponse:
    found, user = fetch(Practice, pk, request.user), request.user
    context = summary(request.village, found) | {
        "buttons": open_buttons([actions.INSPECT_PRACTICE, practices.EDIT, practices.READDRESS], found, user)
        + open_buttons([practices.HAND_OVER], found.permit, user),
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

"""The map, and pinning something on it by hand."""

from typing import Any, ClassVar

from django import forms
from django.http import HttpResponse, HttpResponseBadRequest, JsonResponse
from django.shortcuts import render
from django.urls import reverse

from accounts.models import User
from desk import places
from ordinances.wisconsin import is_in_wisconsin
from permits.practices.models import Practice
from records import events
from records.access import ADMINISTRATOR, STAFF, WORKING_STAFF
from records.acting import acting_on
from records.deadlines.sweep import sweep
from records.projects.models import Parcel, Project
from records.refusals import Refusal
from records.request import Request
from records.step_page import StepPage
from records.village.actions import BOOKKEEPERS
from ui.forms import Form

MOST_OUTLINES = 1500


def _drawn(request: Request, found: list[places.Place], **more: Any) -> dict[str, Any]:
    """With neither tiles nor parcels there is nothing to find one's way by, so nothing is `drawn`.

    With nothing placed yet, it opens on any parcel or pin that the village has.
    """
    village, parcel = request.village, Parcel.objects.filter(latitude__isnull=False).order_by("latitude").first()
    if not (village.map_tiles or parcel):
        return {"may_set_tiles": ADMINISTRATOR.includes(request.user), "may_import": BOOKKEEPERS.includes(request.user)}
    some = Project.objects.exclude(latitude=None).first() or parcel
    background = {"tiles": village.map_tiles, "credit": village.map_credit, "outlines": reverse("map_outlines")}
    return {"drawn": {"places": places.collection(found), "near": some and some.point, **background, **more}}


@STAFF.only
def map_page(request: Request) -> HttpResponse:
    sweep()
    found = places.places()
    context = {"places": found, "may_pin": WORKING_STAFF.includes(request.user), **_drawn(request, found)}
    return render(request, "desk/map.html", context)


@STAFF.only
def outlines(request: Request) -> HttpResponse:
    try:
        west, south, east, north = map(float, request.GET.get("box", "").split(","))
    except ValueError:
        return HttpResponseBadRequest("Give a box as west,south,east,north.")
    within = Parcel.objects.filter(latitude__range=(south, north), longitude__range=(west, east))
    return JsonResponse({"type": "FeatureCollection", "features": places.outlines(within[:MOST_OUTLINES])})


def pin(subject: Project | Practice, *, by: User, latitude: float | None, longitude: float | None) -> None:
    """With neither, it goes back to where its parcel is."""
    with acting_on(Project.objects.get(pk=subject.project_id), by=by, who=WORKING_STAFF) as act:
        is_pinned = latitude is not None or longitude is not None
        if is_pinned and not is_in_wisconsin(longitude or 0, latitude or 0):
            raise Refusal("That is not in Wisconsin. Give both in degrees, such as 43.1372 and -89.7468.", "latitude")
        type(subject).objects.filter(pk=subject.pk).update(latitude=latitude, longitude=longitude)
        act.record(
            events.PINNED, what=str(subject), where=f"pinned at {latitude}, {longitude}" if is_pinned else "pin removed"
        )


class PinForm(Form):
    latitude = forms.FloatField(required=False, widget=forms.TextInput({"class": "short"}))
    longitude = forms.FloatField(required=False, widget=forms.TextInput({"class": "short"}))
    sometimes_needed = ["latitude", "longitude"]


class PinSite(StepPage[Any]):
    model: ClassVar[Any] = Project
    who = WORKING_STAFF
    form_class = PinForm
    template_name = "desk/pin.html"
    title = "Pin it on the map"
    minds_changes = False

    def back(self) -> str:
        return reverse("map")

    def initial(self) -> dict[str, Any]:
        return {"latitude": self.subject.latitude, "longitude": self.subject.longitude}

    def context(self) -> dict[str, Any]:
        assert self.project
        start = self.subject.point or self.project.location
        shown = _drawn(self.request, [], pinning=True, start=start)
        how = "Click the map, or type the degrees" if "drawn" in shown else "Type the degrees, from a phone or any map"
        return {
            "caption": self.subject,
            "lead": f"{how}. With both boxes empty, it is shown where its parcel is.",
            **shown,
        }

    def perform(self, **answers: Any) -> None:
        pin(self.subject, by=self.request.user, **answers)


class PinPractice(PinSite):
    model = Practice

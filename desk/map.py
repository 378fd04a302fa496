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
from records.access import STAFF, WORKING_STAFF
from records.acting import acting_on
from records.deadlines.sweep import sweep
from records.projects.models import Parcel, Project
from records.refusals import Refusal
from records.request import Request
from records.step_page import StepPage
from records.village.models import Village
from ui.forms import Form

MOST_OUTLINES = 1500


def _drawn(village: Village, found: list[places.Place], **more: Any) -> dict[str, Any]:
    """With nothing placed yet, it opens on any parcel or pin that the village has."""
    some = Project.objects.exclude(latitude=None).first() or Parcel.objects.exclude(latitude=None).first()
    background = {"tiles": village.map_tiles, "credit": village.map_credit, "outlines": reverse("map_outlines")}
    return {"places": places.collection(found), "near": some and some.point, **background, **more}


@STAFF.only
def map_page(request: Request) -> HttpResponse:
    sweep()
    found = places.places()
    context = {
        "places": found,
        "drawn": _drawn(request.village, found),
        "may_pin": WORKING_STAFF.includes(request.user),
    }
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
    lead = "Click the map, or type the degrees. With both boxes empty, it is shown where its parcel is."
    minds_changes = False

    def back(self) -> str:
        return reverse("map")

    def initial(self) -> dict[str, Any]:
        return {"latitude": self.subject.latitude, "longitude": self.subject.longitude}

    def context(self) -> dict[str, Any]:
        assert self.project
        start = self.subject.point or self.project.location
        return {"caption": self.subject, "drawn": _drawn(self.request.village, [], pinning=True, start=start)}

    def perform(self, **answers: Any) -> None:
        pin(self.subject, by=self.request.user, **answers)


class PinPractice(PinSite):
    model = Practice

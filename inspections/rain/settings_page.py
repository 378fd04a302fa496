"""The rain feed's page in the settings."""

from decimal import Decimal
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from inspections.rain import setting_up
from inspections.rain.models import RainFeed
from inspections.rain.sites import ordinance_depth
from inspections.rounds.actions import village_hall
from ordinances.wisconsin import is_in_wisconsin
from records.access import ADMINISTRATOR
from records.refusals import Refusal
from records.request import Request
from records.village.forms.base import SettingsForm
from records.village.views import SettingsPage
from ui import fields
from ui.fields.degrees import Degrees

PLACES = 4  # A map gives more decimal places than the services take.


def _depth(label: str, help_text: str) -> fields.Number:
    return fields.Number(
        label=label, help_text=help_text, unit="inches", more_than_zero=True, max_value=10, decimal_places=2
    )


def _rounded(degrees: float) -> Decimal:
    return Decimal(f"{degrees:.{PLACES}f}")


class RainFeedForm(SettingsForm):
    latitude = Degrees(
        label="Latitude", help_text="Of the village hall or the middle of the village, such as 44.52.", required=True
    )
    longitude = Degrees(label="Longitude", help_text="With its minus sign, such as -89.52.", required=True)
    contact = forms.EmailField(
        label="Contact e-mail address",
        help_text="The Weather Service requires one with each request. Use the office's, and not a person's.",
        max_length=200,
    )
    dry_hours = fields.Count(
        label="Dry hours that end a storm",
        unit="hours",
        help_text="The ordinance does not say. Six is the default in Rainmaker, the U.S. Geological Survey's program "
        "for dividing rain into storms. With fewer, one wet day can count as several storms.",
        min_value=1,
        max_value=24,
    )
    storm_inches = _depth(
        "Inches in a storm that staff should hear of",
        "The ordinance requires no inspection after rain, so this creates no duty. Half an inch is only a suggestion.",
    )
    heavy_inches = _depth(
        "Inches in 24 hours that make a heavy forecast",
        "Permittees then get one message to check their controls. No law sets this. "
        "One inch is only a suggestion, chosen to keep the message rare.",
    )
    is_unattended = forms.BooleanField(
        label="Open the inspections without waiting for staff",
        help_text="A storm that reaches the ordinance's depth then puts a duty on each permittee, on an estimate that "
        "no person has checked. Radar counts snow as the water that it melts to.",
        required=False,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if ordinance_depth(self.village.pack()) is None:
            del self.fields["is_unattended"]
        else:
            del self.fields["storm_inches"]
        # Only to show: once it is sent, the hall's position is a change like any other, and goes in the history.
        if not self.is_bound and self.initial["latitude"] is None and (hall := village_hall(self.village)):
            self.initial["longitude"], self.initial["latitude"] = map(_rounded, hall)

    def current(self) -> dict[str, Any]:
        feed = RainFeed.get()
        return {name: getattr(feed, name) for name in self.fields}

    def clean(self) -> None:
        latitude, longitude = self.cleaned_data.get("latitude"), self.cleaned_data.get("longitude")
        if latitude is None or longitude is None:
            return
        if is_in_wisconsin(longitude, latitude):
            self.cleaned_data.update(latitude=_rounded(latitude), longitude=_rounded(longitude))
        else:
            self.add_error("longitude", "That place is not in Wisconsin. Check both figures, and the minus sign.")


class RainSettings(SettingsPage):
    form_class = RainFeedForm
    template_name = "rain/settings.html"
    title = "Rain"
    lead = (
        "Siltline can read hourly rainfall from the Iowa Environmental Mesonet, and the forecast from the National "
        "Weather Service. Both get the coordinates below, and the Weather Service gets the contact address. "
        "Nothing about any site or person is sent."
    )

    def context(self) -> dict[str, Any]:
        feed = RainFeed.get()
        return {"feed": feed, "rain_troubles": setting_up.troubles(feed)}

    def perform(self, **answers: Any) -> str:
        assert isinstance(self.sent, SettingsForm)
        setting_up.change_feed(answers, by=self.request.user, described=self.sent.described())
        return self.request.path


@require_POST
@ADMINISTRATOR.only
def test_rain(request: Request) -> HttpResponse:
    try:
        setting_up.take_test_reading(by=request.user)
    except Refusal as refusal:
        messages.error(request, refusal.message)
    return redirect("settings_rain")


@require_POST
@ADMINISTRATOR.only
def switch_rain(request: Request) -> HttpResponse:
    try:
        setting_up.switch_feed(by=request.user, is_on="on" in request.POST)
    except Refusal as refusal:
        messages.error(request, refusal.message)
    return redirect("settings_rain")

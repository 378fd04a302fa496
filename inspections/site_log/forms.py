"""The forms for a log entry, a rainfall, and a report that a rain caused no runoff."""

from datetime import timedelta
from typing import Any

from django import forms
from django.utils import timezone

from inspections.site_log.models import LogEntry, Rainfall
from ui import fields
from ui.forms import Form

Kind = LogEntry.Kind
# Few storms in Wisconsin bring more than four inches. A larger figure has often lost its decimal point.
USUAL_INCHES = (0, 4)
# Rain is entered within days, because the inspection is due within one.
LATEST_RAIN = timedelta(days=21)


class EntryForm(Form):
    kind = fields.Radios(
        label="What are you logging?", choices=[(kind, kind.label) for kind in (*LogEntry.INSPECTIONS, Kind.REPAIR)]
    )
    made_at = fields.Moment(label="When was it done?", past=True, initial=timezone.now)
    person = fields.Line(label="Who did it?")
    phase = fields.Line(label="Phase of the work", help_text="Such as clearing, grading or framing.", required=False)
    weather = fields.Line(label="Weather", required=False)
    findings = fields.Text(
        label="What did you find?", help_text="For each erosion control, say whether it needs work.", required=False
    )
    repairs = fields.Text(
        label="Repairs made",
        help_text="Include repairs to erosion controls, and to neighboring land and ditches.",
        required=False,
    )
    sometimes_needed = ["phase", "findings"]


class VillageRainForm(Form):
    inches = fields.Number(
        label="How many inches?",
        unit="inches",
        usual=USUAL_INCHES,
        help_text="As a decimal, such as 0.75.",
        more_than_zero=True,
        max_value=30,
        decimal_places=2,
    )
    ended_at = fields.Moment(label="When did the rain end?", past=True, back=LATEST_RAIN, initial=timezone.now)
    gauge = fields.Line(label="Where was it measured?", required=False)


class RainForm(VillageRainForm):
    ran_off = forms.BooleanField(label="The rain ran off the site while work was active", required=False, initial=True)


class NoRunoffForm(Form):
    rainfall = fields.Radios(label="Which rain?")
    person = fields.Line(label="Who is reporting this?")
    findings = fields.Text(
        label="How do they know that there was no runoff during work?",
        help_text="Such as “The ground took it all”, or “Shut down for winter”.",
    )

    def __init__(self, *args: Any, rains: list[Rainfall], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offer("rainfall", {rain.pk: str(rain) for rain in rains})

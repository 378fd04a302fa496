"""The pages on which a scale is set, and a measurement is kept or removed."""

import math
from decimal import Decimal
from typing import Any

from django import forms

from engineering.geometry import Point
from ordinances import words
from permits.plan_room import measuring
from permits.plan_room.fields import PointsField
from permits.plan_room.models import Measurement
from permits.plan_room.sheet_page import SheetPage
from permits.review.models import Review
from records.move_page import OwnPage
from records.refusals import Refusal
from ui import fields
from ui.forms import Form

SHORTEST_LINE = 18  # In points. The slip of a hand at each end of a shorter one would spoil every measurement.


class ScaleForm(Form):
    points = PointsField(required=False)
    feet = fields.Number(
        label="The line that you drew is this many feet long", unit="ft", more_than_zero=True, required=False
    )
    to_the_inch = fields.Number(
        label="Or, one inch on the sheet is this many feet",
        help_text="Check it against the scale bar. A plan that was shrunk to fit the paper still states its old scale.",
        unit="ft",
        more_than_zero=True,
        usual=(1, 500),
        required=False,
    )
    alike = forms.BooleanField(
        label="Use it for every sheet of this size in this file that has no scale", required=False
    )
    sometimes_needed = ["feet", "to_the_inch"]

    def __init__(self, *args: Any, is_to_size: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not is_to_size:
            del self.fields["to_the_inch"], self.fields["alike"]

    def clean(self) -> None:
        answers = self.cleaned_data
        if answers.get("feet") and len(answers.get("points", ())) != 2:
            self.add_error("feet", "Draw a line along something of known length, such as the scale bar.")
        elif not answers.get("to_the_inch"):
            self.require("feet", "Draw a line of known length and give its length, or give the sheet's scale.")


class SetScale(SheetPage[Review]):
    model = Review
    move = measuring.SET_SCALE
    form_class = ScaleForm
    panel = "measurements"
    button = "Set the scale"
    done = "The scale is set. Any measurements on the sheet follow it."

    def form_options(self) -> dict[str, Any]:
        return {"is_to_size": bool(self.viewing.sheet and self.sheet.is_to_size)}

    def perform(
        self, *, points: list[Point], feet: Decimal | None, to_the_inch: Decimal | None = None, alike: bool = False
    ) -> None:
        sheet = self.sheet
        if feet:
            drawn = math.dist(*((x * sheet.width, y * sheet.height) for x, y in points))
            if drawn < SHORTEST_LINE:
                raise Refusal("That line is too short to give a true scale. Draw along something longer.", "feet")
            feet_a_point, how = float(feet) / drawn, f"From a line of {words.number(feet)} ft"
        else:
            assert to_the_inch
            feet_a_point, how = float(to_the_inch) / 72, f"1 inch = {words.number(to_the_inch)} ft"
        sheets = [sheet]
        for other in self.viewing.sheets if alike else ():
            is_same_size = (round(other.width), round(other.height)) == (round(sheet.width), round(sheet.height))
            if is_same_size and other != sheet and not measuring.scale_of(other):
                sheets.append(other)
        measuring.set_scale(self.subject, sheets, by=self.request.user, feet_a_point=feet_a_point, how=how)


class MeasurementForm(Form):
    points = PointsField(required=False)
    kind = forms.ChoiceField(widget=forms.HiddenInput, choices=Measurement.Kind, initial=Measurement.Kind.LENGTH)
    label = fields.Line(label="What is it?", required=False)


class Measure(SheetPage[Review]):
    model = Review
    move = measuring.MEASURE
    form_class = MeasurementForm
    panel = "measurements"
    lead = "A measurement is drawn on the sheet, in the plan room."
    button = "Keep the measurement"
    done = "The measurement is kept. Only staff see it."

    def perform(self, **answers: Any) -> None:
        measuring.measure(self.subject, self.sheet, by=self.request.user, **answers)


class RemoveMeasurement(OwnPage[Measurement]):
    model = Measurement
    move = measuring.REMOVE
    action = measuring.remove_measurement
    previews = False
    minds_changes = False
    button = "Remove the measurement"
    done = "The measurement is removed."

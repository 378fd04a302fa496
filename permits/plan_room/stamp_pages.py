"""The pages on which the stamp is placed, or taken off."""

from typing import Any

from django import forms

from permits.plan_room import stamping
from permits.plan_room.fields import PlaceField, zones
from permits.plan_room.sheet_page import SheetPage
from permits.review.models import Review
from permits.review.steps.base import ReviewPage
from records.documents.drawing.places import Place
from ui import fields
from ui.forms import Form, ReasonForm

EVERY, THIS = "every", "this"


class StampForm(Form):
    place = PlaceField(required=False)
    zone = forms.ChoiceField(
        label="Where on the sheet?", choices={"": "As placed on the sheet"} | zones(), required=False
    )
    sheets = fields.Radios(
        label="On which sheets?", choices={EVERY: "Every sheet", THIS: "Move it on this sheet only"}, initial=EVERY
    )
    sometimes_needed = ["zone"]

    def __init__(self, *args: Any, is_placed: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not is_placed:
            del self.fields["sheets"]

    def clean(self) -> None:
        if zone := self.cleaned_data.pop("zone", ""):
            self.cleaned_data["place"] = Place.read(zone)
        elif not self.cleaned_data.get("place"):
            self.add_error("zone", "Choose a place for the stamp.")


class PlaceStamp(SheetPage[Review]):
    model = Review
    move = stamping.PLACE
    form_class = StampForm
    panel = "stamp"
    lead = "It goes on a copy of every sheet, once the permit is in effect. The uploaded plan stays as it is."
    button = "Place the stamp"

    def form_options(self) -> dict[str, Any]:
        return {"is_placed": bool(stamping.stamp_of(self.subject))}

    def perform(self, *, place: Place, sheets: str = EVERY) -> None:
        middle = (place.left + place.right) / 2, (place.top + place.bottom) / 2
        only_on = self.sheet if sheets == THIS else None
        stamping.place_stamp(self.subject, middle, by=self.request.user, only_on=only_on)
        self.done = "The stamp is placed. It is printed once the permit is in effect."
        if self.subject.permit:
            self.done = "The stamp is placed, and the stamped copy is being made."


class LiftStamp(ReviewPage):
    move = stamping.LIFT
    action = stamping.lift_stamp
    form_class = ReasonForm
    lead = "Any stamped copy stays in the file, marked as superseded. The permit is not affected."
    button = "Take the stamp off"
    done = "The stamp is taken off."

    def back(self) -> str:
        return self.subject.plan_room_address

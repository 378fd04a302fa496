"""The pages for adding and editing a stormwater practice, and for changing who is responsible for it."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.utils import timezone

from permits.issued.models import Permit
from permits.issued.page import PermitPage
from permits.practices import actions, keepers
from permits.practices.models import Handover, Practice
from records.move_page import OwnPage
from records.projects.forms import ContactForm, contact_as_typed
from ui import fields
from ui.common_sense import YEARS
from ui.forms import Form, ReasonForm


class PracticeForm(Form):
    name = fields.Line(label="Name on the plan")
    kind = fields.Radios(label="Type")
    drainage_area = fields.Line(label="Drainage area", help_text="Such as “2.4 acres”.", required=False)
    schedule = fields.Text(label="Maintenance schedule", required=False)
    owner = fields.Line(label="Who owns it?", required=False)
    is_private = forms.BooleanField(label="It is privately owned", required=False, initial=True)
    inspect_on = fields.Day(
        label="Next inspection",
        help_text="Leave empty to use the village's usual interval.",
        ahead=YEARS,
        required=False,
    )

    def __init__(self, *args: Any, permit: Permit, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offer("kind", {label: label for label in permit.pack.facts["practice_type"].options.values()})


class EditForm(PracticeForm):
    retired = forms.BooleanField(label="It no longer exists, or was never built", required=False)
    reason = fields.Reason()


class AddressForm(ContactForm):
    legend = "The responsible party"
    other_legend = "For the record"

    reason = fields.Reason()


class HandoverForm(ContactForm):
    legend = "The new responsible party"
    other_legend = "The transfer"

    practices = fields.Checkboxes(label="Which stormwater practices are they taking over?")
    day = fields.Day(label="From what date are they responsible?", past=True, initial=timezone.localdate)
    authority = fields.Line(
        label="Under what agreement or deed?", help_text="Include its document number, if it has one."
    )

    is_approved = forms.BooleanField(
        label="The village has approved the agreement that transfers the responsibility", required=False
    )

    def __init__(self, *args: Any, permit: Permit, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        choices = {}
        for practice in permit.practices.standing():
            choices[practice.pk] = f"{practice}, now maintained by {practice.keeper}"
        self.offer("practices", choices)
        self.fields["practices"].initial = list(choices)
        if not choices:
            del self.fields["practices"]


class InventoryPage(PermitPage):
    def form_options(self) -> dict[str, Any]:
        return {"permit": self.subject}


class Add(InventoryPage):
    move, action = actions.ADD, actions.add
    form_class = PracticeForm
    done = "The stormwater practice is added to the inventory."

    def doubts(self, answers: dict[str, Any]) -> Iterator[str]:
        if self.subject.practices.standing().filter(name__iexact=answers["name"]).exists():
            yield f"This permit already has a stormwater practice named “{answers['name']}”."


class HandOver(InventoryPage):
    move, action = actions.HAND_OVER, actions.hand_over
    form_class = HandoverForm
    lead = (
        "The new party gets a letter with the maintenance schedule and any open deficiencies, and the report of each "
        "inspection from now on. The party who was responsible is told that they no longer are."
    )
    done = "The change is recorded."

    def initial(self) -> dict[str, Any]:
        for practice in self.subject.practices.all():
            if buyer := keepers.buyer_to_settle(practice):
                return contact_as_typed(buyer)
        return {}


class KeeperStays(OwnPage[Practice]):
    model = Practice
    move, action = actions.STAYS, actions.confirm_keeper
    form_class = ReasonForm

    def context(self) -> dict[str, Any]:
        return {"lead": f"Say why {self.subject.keeper} still maintains {self.subject}, although land here was sold."}


class Edit(OwnPage[Practice]):
    model = Practice
    move, action = actions.EDIT, actions.edit
    form_class = EditForm

    def form_options(self) -> dict[str, Any]:
        return {"permit": self.subject.permit}

    def initial(self) -> dict[str, Any]:
        return {name: getattr(self.subject, name, None) for name in EditForm.base_fields}

    def doubts(self, answers: dict[str, Any]) -> Iterator[str]:
        if answers["retired"] and not self.subject.retired:
            for deficiency in keepers.to_correct([self.subject]):
                yield f"{self.subject.keeper} will no longer have to correct this: {deficiency}."


class Readdress(OwnPage[Practice]):
    model = Practice
    move, action = actions.READDRESS, actions.readdress
    form_class = AddressForm
    lead = (
        "Use this page only for the same party. If someone else has taken over, choose “Change the responsible party”."
    )

    def initial(self) -> dict[str, Any]:
        return contact_as_typed(self.subject.keeper)


class StrikeHandover(OwnPage[Handover]):
    model = Handover
    move, action = actions.STRIKE, actions.strike
    form_class = ReasonForm
    button = "Remove this transfer"
    lead = (
        "Do this only if the transfer was entered by mistake. Whoever was responsible before becomes responsible again."
    )

"""The forms for asking for a change to a permit, ordering one, and deciding on one."""

from typing import Any

from django import forms

from permits.changes import deciding
from permits.changes.models import Change
from permits.issued.models import Permit
from records.projects.forms import ContactForm
from ui import fields
from ui.forms import Form


class RequestForm(Form):
    def __init__(self, *args: Any, permit: Permit, on_paper: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if on_paper:
            self.fields["at"] = fields.received_on()


class AmendmentForm(RequestForm):
    text = fields.Text(label="What would change, and why?", rows=6)


class ExtensionForm(RequestForm):
    days = fields.Count(label="How many more days?", min_value=1)
    text = fields.Text(label="Why do you need more time?")


class TransferForm(ContactForm, RequestForm):
    legend = "The buyer"
    other_legend = "The transfer"

    text = fields.Text(
        label="What is being transferred?", help_text="Say whether it is all of the land, or which lots."
    )
    arrangement = fields.Radios(label="How will the plan be finished?")
    buyer_told_on = fields.Day(label="When did the seller give the buyer notice?", past=True)
    buyer_told = fields.Text(label="What did that notice say about whether the site complies with the ordinance?")
    plan_given = forms.BooleanField(
        label="The buyer has a copy of the plan",
        error_messages={"required": "The seller must give the buyer a copy of the plan."},
    )

    def __init__(self, *args: Any, permit: Permit, **kwargs: Any) -> None:
        super().__init__(*args, permit=permit, **kwargs)
        assert permit.life.transfer
        self.offer("arrangement", permit.life.transfer.arrangements)

    def clean(self) -> None:
        super().clean()
        self.cleaned_data.pop("plan_given", None)


class OrderForm(Form):
    text = fields.Text(label="What must change, and why?", rows=6)
    due_on = fields.Day(label="By when must the amendment be filed?", help_text="The ordinance sets no period.")


class DecisionForm(Form):
    verdict = fields.Radios(label="Your decision")
    days = fields.Count(label="Days granted", min_value=1, required=False)
    buyers_permit = fields.Line(label="Number of the buyer's own permit", max_length=30, required=False)
    meets_order = forms.BooleanField(
        label="This amendment complies with the village's order to amend the plan", required=False, initial=True
    )
    conditions = fields.Items(label="Conditions to add to the permit", rows=3, required=False)
    reasons = fields.Text(
        label="Reasons", help_text="They are printed in the letter. You must give reasons for a denial.", required=False
    )
    sometimes_needed = ["days", "buyers_permit", "reasons"]

    def __init__(self, *args: Any, change: Change, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offer("verdict", dict(fields.labelled(deciding.verdicts(change))))
        self.fields["days"].initial = change.days
        if not change.days:
            del self.fields["days"]
        if change.arrangement != "new_plan":
            del self.fields["buyers_permit"]
        if not deciding.open_orders(change).exists():
            del self.fields["meets_order"]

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
    text = fields.Text(label="Why are they needed?")


class TransferForm(ContactForm, RequestForm):
    legend, other_legend = "The buyer", "The transfer"

    text = fields.Text(label="What is being transferred?", help_text="All of the land, or which lots.")
    arrangement = fields.Radios(label="How will the plan be finished?")
    buyer_told_on = fields.Day(label="When did the seller give the buyer notice?", past=True)
    buyer_told = fields.Text(label="What did it say of the site's compliance?")
    plan_given = forms.BooleanField(
        label="The buyer has a copy of the plan", error_messages={"required": "The seller must give them one."}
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
    meets_order = forms.BooleanField(label="It meets the village's order to amend", required=False, initial=True)
    conditions = fields.Items(label="Conditions to add to the permit", rows=3, required=False)
    reasons = fields.Text(label="Reasons", help_text="They go in the letter. A denial needs them.", required=False)
    sometimes_needed = ["days", "buyers_permit", "reasons"]

    def __init__(self, *args: Any, change: Change, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offer("verdict", dict(fields.labelled(deciding.verdicts(change))))
        self.fields["days"].initial = change.days
        asked = {
            "days": change.days,
            "buyers_permit": change.arrangement == "new_plan",
            "meets_order": deciding.open_orders(change).exists(),
        }
        for name in (name for name, is_asked in asked.items() if not is_asked):
            del self.fields[name]

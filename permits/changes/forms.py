"""The forms for asking for a change to a permit, ordering one, and deciding on one."""

from typing import Any

from django import forms

from ordinances.facts import stored
from ordinances.references import possible_site_facts
from permits.changes import deciding
from permits.changes.models import Change
from permits.issued.models import Permit
from records.projects.fact_forms import FactsForm
from records.projects.forms import ContactForm
from ui import fields
from ui.forms import Form, Group


class RequestForm(Form):
    def __init__(self, *args: Any, permit: Permit, on_paper: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if on_paper:
            self.fields["at"] = fields.received_on()


class AmendmentForm(FactsForm, RequestForm):
    """The site's figures that were filled in are `facts` in the cleaned data."""

    text = fields.Text(label="What would change, and why?", rows=6)

    def __init__(self, *args: Any, permit: Permit, with_facts: bool = True, **kwargs: Any) -> None:
        site, pack = permit.review.site, permit.pack
        keys = [
            key for key in possible_site_facts(pack) if pack.facts[key].kind in ("area", "date") and site.value(key)
        ]
        if not with_facts:
            keys = []
        super().__init__(*args, permit=permit, pack=pack, keys=keys, required=(), **kwargs)
        for key in keys:
            [(_, now)] = site.spelled([key])
            self.fields[key].help_text = f"It is now {now}."
        self.groups = [Group("The change", ["text", "at"])]
        if keys:
            hint = "Fill in only what would change."
            self.groups.append(Group("New areas or dates for the site", keys, hint, folded=True))

    def clean(self) -> None:
        super().clean()
        given = {}
        for key in self.keys:
            if (value := self.cleaned_data.get(key)) is not None:
                given[key] = value
        self.cleaned_data["facts"] = stored(given)


def extent() -> forms.Field:
    return fields.Radios(label="How much of the land?", choices=fields.labelled(Change.Extent), required=False)


def buyer_holds() -> forms.Field:
    return forms.TypedChoiceField(
        label="If the buyer takes all of the land, who holds the permit from now on?",
        choices=[("True", "The buyer"), ("False", "The seller, who still answers for the work beside the buyer")],
        coerce=lambda choice: choice == "True",
        empty_value=None,
        widget=fields.Radios.widget,
        required=False,
    )


def require_a_holder(form: Form) -> None:
    """The ordinance leaves it open, so nothing is chosen for the reviewer."""
    if form.cleaned_data.get("extent") == Change.Extent.ALL and form.cleaned_data.get("buyer_holds") is None:
        form.add_error("buyer_holds", "Say who holds the permit.")


class ExtensionForm(RequestForm):
    days = fields.Count(label="How many more days?", unit="days", min_value=1)
    text = fields.Text(label="Why do you need more time?")


class TransferForm(ContactForm, RequestForm):
    legend = "The buyer"
    other_legend = "The transfer"

    sometimes_needed = ["extent"]
    seller = fields.Radios(label="Who is selling?")
    extent = extent()
    text = fields.Text(label="What is being transferred?", help_text="For part of the land, say which lots.")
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
        responsible = permit.responsible
        if "at" in self.fields and responsible.buyers_of_parts:
            self.offer("seller", {party.pk: str(party) for party in responsible.doers})
        else:
            del self.fields["seller"]

    def clean(self) -> None:
        super().clean()
        self.cleaned_data.pop("plan_given", None)


class TransferCorrectionForm(ContactForm):
    legend = "The buyer"
    other_legend = "The transfer"
    sometimes_needed = ["extent", "buyer_holds"]
    extent = extent()
    buyer_holds = buyer_holds()
    reason = fields.Reason()

    def __init__(self, *args: Any, change: Change, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if change.is_resale or change.arrangement == "new_plan":
            del self.fields["buyer_holds"]

    def clean(self) -> None:
        super().clean()
        self.require("extent", "Say how much of the land the buyer takes.")
        if "buyer_holds" in self.fields:
            require_a_holder(self)


class OrderForm(Form):
    text = fields.Text(label="What must change, and why?", rows=6)
    due_on = fields.Day(label="By when must the amendment be filed?", help_text="The ordinance sets no period.")


class DecisionForm(Form):
    verdict = fields.Radios(label="Your decision")
    days = fields.Count(label="Days granted", unit="days", min_value=1, required=False)
    extent = extent()
    buyer_holds = buyer_holds()
    buyers_permit = fields.Line(label="Number of the buyer's own permit", max_length=30, required=False)
    meets_order = forms.BooleanField(
        label="This amendment complies with the village's order to amend the plan", required=False, initial=True
    )
    conditions = fields.Items(label="Conditions to add to the permit", rows=3, required=False)
    reasons = fields.Text(
        label="Reasons", help_text="They are printed in the letter. You must give reasons for a denial.", required=False
    )
    sometimes_needed = ["days", "extent", "buyer_holds", "buyers_permit", "reasons"]

    def __init__(self, *args: Any, change: Change, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offer("verdict", dict(fields.labelled(deciding.verdicts(change))))
        self.fields["days"].initial = change.days
        if not change.days:
            del self.fields["days"]
        if change.arrangement != "new_plan":
            del self.fields["buyers_permit"]
        self.fields["extent"].initial = change.extent
        if not change.buyer:
            del self.fields["extent"]
        if change.arrangement != "surety" or change.is_resale:
            del self.fields["buyer_holds"]  # An assignment gives the permit to the buyer, and a new plan does not.
        if not deciding.open_orders(change).exists():
            del self.fields["meets_order"]

    def clean(self) -> None:
        super().clean()
        if "buyer_holds" in self.fields and self.cleaned_data.get("verdict") == deciding.Verdict.APPROVED:
            require_a_holder(self)

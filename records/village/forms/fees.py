from typing import Any

from django import forms
from django.utils import timezone

from ordinances.facts import NUMERIC
from ordinances.references import site_facts
from records.village.forms.base import SettingsForm, WebAddress
from records.village.models import Village
from ui import fields
from ui.forms import Form, Group


class FeeForm(Form):
    permit = fields.Radios(label="Which permit?")
    amount = fields.Money(label="Application fee, in dollars", help_text="Enter 0 if the village charges none.")
    first_day = fields.Day(
        label="From which day?",
        help_text="For applications received on or after it. If you will enter earlier ones, give the day it began.",
        initial=timezone.localdate,
    )
    authority = fields.Line(label="The resolution that set it", required=False)
    rate = fields.Number(label="Plus this many dollars", required=False)
    per_units = fields.Number(
        label="For each", help_text="Such as 1,000. An acre is 43,560.", more_than_zero=True, required=False
    )
    per_fact = forms.ChoiceField(label="Of", required=False)
    whole_units = forms.BooleanField(label="A part counts as a whole", required=False)

    RATE = sometimes_needed = ("rate", "per_units", "per_fact", "whole_units")
    groups = [
        Group("Set a fee", ["permit", "amount", "first_day", "authority"]),
        Group("Add a rate that grows with the site", RATE, folded=True),
    ]

    def __init__(self, *args: Any, village: Village, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        pack = village.pack()
        self.offer("permit", {key: rules.name for key, rules in pack.permits.items()})
        measures = {key: fact for key in site_facts(pack) if (fact := pack.facts[key]).kind in NUMERIC}
        self.offer(
            "per_fact",
            {"": ""} | {key: f"{one.label}, in {one.unit or 'square feet'}" for key, one in measures.items()},
        )

    def clean(self) -> None:
        if self.cleaned_data.get("rate"):
            self.require("per_fact", "Say what the rate is charged on.")
            self.require("per_units", "Say how much of it the rate is for.")
            return
        if self.cleaned_data.get("per_fact"):
            self.require("rate", "Enter the rate.")
        for name in self.RATE:
            self.cleaned_data.pop(name, None)


class PayingForm(SettingsForm):
    checks_payable_to = fields.Line(
        label="Checks are payable to", help_text="If not the village's name.", required=False
    )
    payment_link = WebAddress(
        label="The village's own payment page",
        help_text="Applicants are sent there with their number. The clerk records each payment when it is reported.",
        max_length=500,
    )

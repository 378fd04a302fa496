"""The fee schedule, and the ways to pay."""

from collections.abc import Iterator
from datetime import date
from typing import Any

from django import forms
from django.utils import timezone

from ordinances import words
from ordinances.facts import NUMERIC
from ordinances.numbers import DOLLARS
from ordinances.references import site_facts
from records.village.forms.base import SettingsForm, WebAddress
from records.village.models import Village
from ui import fields
from ui.common_sense import has_slipped
from ui.forms import Form, Group

LARGE_FEE = 5000  # Dollars. With no earlier fee to go by, more than this may be dollars and cents without the point.


class FeeForm(Form):
    permit = fields.Radios(label="Which permit?")
    amount = fields.Money(label="Application fee, in dollars", help_text="Enter 0 if the village charges none.")
    first_day = fields.Day(
        label="First day of this fee",
        help_text="It applies to applications received on or after this day. "
        "If you will enter older applications, give the day on which the fee really began.",
        initial=timezone.localdate,
        back=None,
    )
    authority = fields.Line(label="The resolution that set this fee", required=False)
    rate = fields.Number(label="Extra dollars for each unit", unit=DOLLARS, required=False)
    per_units = fields.Number(
        label="Size of one unit",
        help_text="Such as 1,000 to charge for each 1,000 square feet. An acre is 43,560.",
        more_than_zero=True,
        required=False,
    )
    per_fact = forms.ChoiceField(label="What is measured", required=False)
    whole_units = forms.BooleanField(label="Charge for part of a unit as if it were a whole unit", required=False)

    RATE = sometimes_needed = ("rate", "per_units", "per_fact", "whole_units")
    groups = [
        Group("Set a fee", ["permit", "amount", "first_day", "authority"]),
        Group("Add a charge that depends on the size of the site", RATE, folded=True),
    ]

    def __init__(self, *args: Any, village: Village, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.village = village
        pack = village.pack()
        self.offer("permit", {key: rules.name for key, rules in pack.permits.items()})
        measures = {"": ""}
        for key in site_facts(pack):
            fact = pack.facts[key]
            if fact.kind in NUMERIC:
                measures[key] = f"{fact.label}, in {fact.unit or 'square feet'}"
        self.offer("per_fact", measures)

    def clean(self) -> None:
        if self.cleaned_data.get("rate"):
            self.require("per_fact", "Choose what is measured.")
            self.require("per_units", "Enter the size of one unit.")
            return
        if self.cleaned_data.get("per_fact"):
            self.require("rate", "Enter the extra dollars for each unit.")
        for name in self.RATE:
            self.cleaned_data.pop(name, None)

    def doubts(self) -> Iterator[str]:
        yield from super().doubts()
        answers = self.cleaned_data
        amount = answers["amount"]
        last = self.village.fee_line(answers["permit"], date.max)
        if last and has_slipped(amount, last.amount):
            yield f"You entered a fee of {words.money(amount)}. The last fee was {words.money(last.amount)}."
        elif amount > LARGE_FEE and not (last and last.amount):
            yield f"You entered a fee of {words.money(amount)}, which is unusually large. Check the decimal point."
        if last and answers["first_day"] < last.first_day:
            yield (
                f"The fee of {words.money(last.amount)} began later, on {words.day(last.first_day)}, "
                "and would still apply from that day. Check the year."
            )
        if not (last and answers.get("rate")):
            return
        if last.per_fact == answers["per_fact"] and has_slipped(
            answers["rate"] / answers["per_units"], last.rate / last.per_units
        ):
            yield f"The extra charge is far from the last one. The last fee was {last.in_words(self.village.pack())}."


class PayingForm(SettingsForm):
    checks_payable_to = fields.Line(
        label="Checks are payable to", help_text="Leave empty to use the village's name.", required=False
    )
    payment_link = WebAddress(
        label="The village's own payment page",
        help_text="Applicants are sent there with their application number. "
        "The clerk records each payment when it is reported.",
        max_length=500,
    )

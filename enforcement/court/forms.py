"""The forms for recording what a court did, and for correcting that record."""

from typing import Any

from django import forms
from django.utils import timezone

from enforcement.court.models import Citation, CourtOrder
from enforcement.parties import each_once
from enforcement.violations.models import Violation
from records.money.forms import CENT
from ui import fields
from ui.forms import Form, ReasonForm


class CitationForm(Form):
    party = fields.Radios(label="Issued to")
    number = fields.Line(label="Citation number", max_length=60)
    issued_on = fields.Day(label="When was it issued?", past=True, initial=timezone.localdate)
    first_day = fields.Day(label="First day cited", past=True)
    last_day = fields.Day(label="Last day cited", past=True)

    def __init__(self, *args: Any, violation: Violation, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offer("party", {party.pk: str(party) for party in violation.responsible})
        self.initial = {"first_day": violation.first_day, "last_day": violation.last_day}


class PaymentForm(Form):
    day = fields.Day(label="On what date?", past=True, initial=timezone.localdate)
    amount = fields.Money(label="Amount", min_value=CENT)


class JudgmentForm(PaymentForm):
    amount = fields.Money(label="Total forfeiture for all the days cited")
    costs = fields.Money(label="Costs that the court added", required=False)


class EndingForm(ReasonForm):
    day = fields.Day(label="On what date?", past=True, initial=timezone.localdate)


class OrderForm(Form):
    kind = fields.Radios(label="What did the court issue?")
    court = fields.Line(label="Which court?")
    case_number = fields.Line(label="Case number", max_length=60, required=False)
    issued_on = fields.Day(label="When was it issued?", past=True)
    terms = fields.Text(label="What does it order or allow?")
    stops_work = forms.BooleanField(label="The order stops work on the site", required=False)

    def __init__(self, *args: Any, violation: Violation, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        choices = {}
        for kind, cite in violation.powers.court.items():
            choices[kind] = f"{CourtOrder.Kind(kind).label.capitalize()} ({cite})"
        self.offer("kind", choices)


class CitationCorrectionForm(CitationForm):
    reason = fields.Reason(label="Why are you correcting this?")

    def __init__(self, *args: Any, citation: Citation, **kwargs: Any) -> None:
        super().__init__(*args, violation=citation.violation, **kwargs)
        parties = each_once([*citation.violation.responsible, citation.party])
        self.offer("party", {party.pk: str(party) for party in parties})
        self.initial = forms.model_to_dict(citation, self.fields)


class OrderCorrectionForm(OrderForm):
    reason = fields.Reason(label="Why are you correcting this?")

    def __init__(self, *args: Any, order: CourtOrder, **kwargs: Any) -> None:
        super().__init__(*args, violation=order.violation, **kwargs)
        del self.fields["kind"]
        if order.kind != CourtOrder.Kind.INJUNCTION:
            del self.fields["stops_work"]
        self.initial = forms.model_to_dict(order, self.fields)


class IdentityForm(Form):
    is_same = fields.Radios(
        label="Are they the same person or firm?",
        choices=[("yes", "Yes, they are the same"), ("no", "No, they are not")],
    )
    reason = fields.Reason(label="How do you know?", help_text="Only staff see your answer.")
    staff_only = ["reason"]

    def clean_is_same(self) -> bool:
        return bool(self.cleaned_data["is_same"] == "yes")

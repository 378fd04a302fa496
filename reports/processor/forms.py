"""The forms for uploading a report, choosing its columns, and settling a row."""

from collections.abc import Mapping
from typing import Any

from django import forms

from records.money.forms import CENT
from reports.imports.views import EncodingForm, SendingForm, column_choices
from reports.processor.layout import FIELDS, NEEDED
from ui import fields
from ui.forms import Form


class ReportForm(SendingForm):
    kind = None  # type: ignore[assignment]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["file"].label = "The processor's report"


class ColumnsForm(EncodingForm):
    """`headings` has a sample of what is under each."""

    includes_fee = forms.BooleanField(label="The amount includes the convenience fee, so take that off", required=False)

    def __init__(self, *args: Any, headings: Mapping[str, str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for key, wanted in FIELDS.items():
            self.fields[key] = forms.ChoiceField(label=wanted.label, choices=column_choices(headings), required=False)
        self.order_fields(["day", "amount", "fee", "includes_fee", *FIELDS])
        self.sometimes_needed = list(self.fields)

    def clean(self) -> None:
        for key in NEEDED:
            self.require(key, "Choose its column.")
        if self.cleaned_data.get("includes_fee"):
            self.require("fee", "Choose its column, so that it can be taken off.")
        used: dict[str, str] = {}
        for key, heading in self.columns.items():
            if heading and used.setdefault(heading, key) != key:
                self.add_error(key, f"That column is already chosen for “{FIELDS[used[heading]].label}”.")

    @property
    def columns(self) -> dict[str, str]:
        return {key: self.cleaned_data.get(key, "") for key in FIELDS}


class SettlingForm(Form):
    choice = fields.Radios(
        label="What is it?", error_messages={"invalid_choice": "Things have changed since. Choose again."}
    )
    amount = fields.Money(
        label="Amount to record, in dollars",
        help_text="If it pays several bills, enter this bill's part. The rest goes on waiting.",
        min_value=CENT,
        required=False,
    )
    day = fields.Day(
        label="On what day did it happen?",
        help_text="Look it up at the processor. A review period counts from the day of paying. "
        "It is not needed if there is nothing to record.",
        past=True,
        required=False,
    )
    sometimes_needed = ["amount", "day"]

    def __init__(
        self, *args: Any, choices: Mapping[str, str], takes_amount: bool, takes_day: bool, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.offer("choice", choices, choose_only_one=False)
        if not takes_amount:
            del self.fields["amount"]
        if not takes_day:
            del self.fields["day"]

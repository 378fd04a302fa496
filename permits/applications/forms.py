from collections.abc import Iterator, Sequence
from typing import Any

from django import forms
from django.utils import timezone

from ordinances.permit_rules import PlanPart
from records.money.forms import PaymentForm
from records.projects.forms import DetailsForm
from ui import fields
from ui.forms import Form, Group


class PlanForm(Form):
    """Where each item is in the plan. One answer can cover a whole part, which keeps a small job short."""

    def __init__(self, *args: Any, parts: Sequence[PlanPart], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.parts = parts
        for part in parts:
            self.fields[f"part_{part.key}"] = fields.Line(
                label=f"{part.title}: where in your plan?",
                help_text="A sheet or page, such as “Sheet C-2” or “My sketch”. It stands for every item that you "
                "do not answer separately.",
                required=False,
            )
            for item in part.items:
                self.fields[f"at_{item.key}"] = fields.Line(label=item.text, max_length=500, required=False)
                self.fields[f"none_{item.key}"] = forms.BooleanField(
                    label=f"Does not apply: {item.text}", required=False
                )
        self.sometimes_needed = list(self.fields)

    def rows(self) -> Iterator[tuple[PlanPart, Any, list[Any], bool]]:
        for part in self.parts:
            items = [(item, self[f"at_{item.key}"], self[f"none_{item.key}"]) for item in part.items]
            in_use = any(where.value() or none.value() for _, where, none in items)
            yield part, self[f"part_{part.key}"], items, in_use

    def clean(self) -> None:
        answers = self.cleaned_data
        for part in self.parts:
            left = [item for item in part.items if not (answers.get(f"at_{item.key}") or answers[f"none_{item.key}"])]
            if left:
                self.require(f"part_{part.key}", f"Say where this is, or answer the {len(left)} left of its items.")

    def plan(self) -> dict[str, dict[str, Any]]:
        answers, plan = self.cleaned_data, {}
        for part in self.parts:
            for item in part.items:
                applies, where = not answers[f"none_{item.key}"], answers[f"at_{item.key}"]
                plan[item.key] = {
                    "applies": applies,
                    "where": where or (answers[f"part_{part.key}"] if applies else ""),
                }
        return plan


class SubmissionForm(Form):
    entry = forms.BooleanField(error_messages={"required": "You must allow this in order to apply."})
    told_online = forms.BooleanField(
        label="I agree to be told of requests and decisions here, in my account. E-mail is only a reminder.",
        error_messages={"required": "You must agree to this to apply online. You can apply on paper instead."},
    )
    revision = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def __init__(self, *args: Any, right_of_entry: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["entry"].label = right_of_entry


class PaperForm(DetailsForm):
    day = fields.Day(
        label="When did the village receive it?",
        help_text="The true day, even if that is not today. The review counts from it.",
        past=True,
        initial=timezone.localdate,
    )
    has_plan = fields.Radios(
        label="Did the plan come with it?",
        choices=[
            ("yes", "Yes. You can add a scan below, or keep it on paper."),
            ("no", "No. Send a notice that it is incomplete."),
        ],
    )
    PAYMENT = ("amount", "method", "reference")

    def __init__(self, *args: Any, takes_money: bool, fee_hint: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.groups = [Group("Receipt", ["day", "has_plan"]), *self.groups]
        if takes_money:
            payment = PaymentForm().fields
            for name in self.PAYMENT:
                self.fields[name] = payment[name]
                self.fields[name].required = False
            self.groups.append(Group("Payment that came with it", self.PAYMENT, fee_hint))
            self.sometimes_needed = [*self.sometimes_needed, "method"]

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("amount"):
            self.require("method", "Say how it was paid.")
        elif self.cleaned_data.get("reference"):
            self.require("amount", "Enter the amount that was paid.")


class WithdrawalForm(Form):
    reason = fields.Reason(required=False)

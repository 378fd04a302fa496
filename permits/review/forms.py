from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils import timezone

from permits.review.actions import WAYS_TO_TELL
from permits.review.models import Notice, Review
from ui import fields
from ui.forms import Form

WAYS = [(way, str(label).capitalize()) for way, label in WAYS_TO_TELL.items()]
UNSENT_LETTER, WITHDRAWAL = "unsent_letter", "withdrawal"


class ListForm(Form):
    """A numbered list, to which the village's standard comments can be added."""

    items = fields.Items(required=False)
    comments = fields.Checkboxes(label="Add standard comments", required=False)
    sometimes_needed = ["items"]

    def __init__(self, *args: Any, label: str, comments: Sequence[str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["items"].label = label
        self.offer("comments", {comment: comment for comment in comments}, choose_only_one=False)
        if not comments:
            del self.fields["comments"]

    def clean(self) -> None:
        self.cleaned_data["items"] = [*self.cleaned_data.get("items", ()), *self.cleaned_data.pop("comments", ())]


def authorization_end() -> fields.Day:
    hint = "If it is after the permit's own term, the permit lasts until then. Check the applicant's date."
    return fields.Day(label="Last day of the building permit or other authorization", help_text=hint, required=False)


class ApprovalForm(ListForm):
    judged = forms.BooleanField(widget=forms.HiddenInput, initial=True, required=False)  # The button says so.
    inspections = fields.Count(label="The least number of inspections", min_value=0, max_value=1000)
    field_order = ["inspections"]
    sometimes_needed = []

    def __init__(self, *args: Any, review: Review, **kwargs: Any) -> None:
        super().__init__(*args, label="Conditions of your own", **kwargs)
        self.fields["items"].widget.attrs["rows"] = 4
        if review.rules.term and review.rules.term.or_until:
            self.fields["authorization_ends"] = authorization_end()
        if review.rules.cites.inspections:
            self.fields["inspections"].help_text = f"It is printed on the permit ({review.rules.cites.inspections})."
        else:
            del self.fields["inspections"]
        if not any(line.awaits_judgment for line in review.lines):
            del self.fields["judged"]


class VerificationForm(Form):
    days = fields.Count(label="How many days do the reviewers have?")


class InformedForm(Form):
    how = fields.Radios(label="How was the applicant told?", choices=WAYS)
    day = fields.Day(label="When?", past=True, initial=timezone.localdate)
    note = fields.Line(label="Tracking number, or who was spoken to", required=False)


class AnswerForm(Form):
    def __init__(self, *args: Any, items: Sequence[str], on_paper: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if on_paper:
            self.fields["day"] = fields.Day(
                label="When did the last of it arrive?",
                help_text="The true day, even if that is not today. The clock counts from it.",
                past=True,
                initial=timezone.localdate,
            )
        for number, item in enumerate(items, 1):
            self.fields[f"item_{number}"] = fields.Text(label=f"{number}. {item}", required=not on_paper)


class LateEntryForm(Form):
    what = fields.Radios(label="What was the applicant told?")
    items = fields.Items(
        label="The reasons, requests or added conditions that they were given",
        help_text="One to a line. Not needed for a letter that was already written.",
        rows=4,
        required=False,
    )
    how = fields.Radios(label="How did word go?", choices=WAYS)
    day = fields.Day(label="On which day?", past=True)
    reason = fields.Reason(label="Why was it entered late, and what shows that they were told?")
    sometimes_needed = ["items"]

    def __init__(self, *args: Any, unsent: Notice | None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        written = {UNSENT_LETTER: f"What is in the letter already written: {unsent}"} if unsent else {}
        kind = Notice.Kind
        told = {
            kind.APPROVAL: "That it was approved",
            kind.DISAPPROVAL: "That it was disapproved",
            kind.INFORMATION_REQUEST: "That more information was needed",
            kind.INCOMPLETE: "That it was incomplete",
        }
        self.offer("what", {**written, **told, WITHDRAWAL: "Nothing: the applicant had withdrawn"})


class ReceiptForm(Form):
    day = fields.Day(label="When did it truly arrive?", past=True)
    reason = fields.Reason()


class CountForm(ReceiptForm):
    def __init__(self, *args: Any, on_paper: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not on_paper:
            del self.fields["day"]


class ReissueForm(Form):
    reason = fields.Reason()

    def __init__(self, *args: Any, review: Review, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if review.rules.term and review.rules.term.or_until:
            self.fields["authorization_ends"] = authorization_end()

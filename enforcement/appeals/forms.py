"""The forms for filing an appeal, setting its hearing and recording the board's decision."""

from collections.abc import Iterable
from datetime import date
from typing import Any

from django import forms
from django.utils import timezone

from enforcement.appeals.models import MOTIONS, Appeal, Vote
from ordinances import words
from records.papers.models import Paper
from records.projects.forms import ContactForm, contact_as_typed
from ui import fields
from ui.forms import Form, Group


class FilingForm(ContactForm):
    legend = "Who is appealing"
    other_legend = "The appeal"

    against = fields.Radios(label="Which decision?")
    grounds = fields.Text(
        label="Your specific grounds (reasons) for appealing",
        help_text="Say what is wrong with the decision, and how it affects you.",
        rows=6,
    )
    filed_at = fields.Moment(label="When did the village receive it?", past=True, initial=timezone.now)
    by_permittee = forms.BooleanField(label="The appellant holds the permit, or applied for it", required=False)

    def __init__(self, *args: Any, papers: Iterable[Paper], on_paper: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offer("against", {paper.pk: f"{paper}, of {words.day(paper.issued_at)}" for paper in papers})
        self.groups = self.groups[::-1]
        if not on_paper:
            del self.fields["filed_at"], self.fields["by_permittee"]


class DayForm(Form):
    day = fields.Day(label="When was the file sent to the board?", past=True, initial=timezone.localdate)


class HearingForm(Form):
    hearing_at = fields.Moment(label="When is the hearing?")
    place = fields.Line(label="Where is the hearing?")


class PublicationForm(Form):
    first = fields.Day(label="When did the notice first appear in the newspaper?", past=True)
    second = fields.Day(label="When did it appear the second time?", past=True)


class DecisionForm(Form):
    day = fields.Day(label="When did the board vote?", past=True, initial=timezone.localdate)
    motion = fields.Radios(label="What was the motion?")
    reasons = fields.Text(label="The board's findings and reasons", rows=6)
    terms = fields.Text(
        label="The terms that the board set",
        help_text="Put each on its own line. Required if the board modified the decision or granted a variance.",
        required=False,
    )
    sometimes_needed = ["terms"]

    def __init__(self, *args: Any, appeal: Appeal, members: list[str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offer("motion", {motion: MOTIONS[motion] for motion in appeal.motions})
        self.members = {}
        for number, name in enumerate(members):
            key = f"vote_{number}"
            self.members[key] = name
            self.fields[key] = fields.Radios(label=name, choices=Vote.choices)
        if appeal.variance:
            findings = " ".join(finding.text for finding in appeal.variance.findings)
            self.fields["reasons"].help_text = f"To grant the variance, the board must find: {findings}"
        self.groups = [
            Group("The motion", ["day", "motion"]),
            Group("The vote", list(self.members)),
            Group("The decision", ["reasons", "terms"]),
        ]

    def clean(self) -> None:
        """Gather the members' fields into one answer, `votes`."""
        votes = {}
        for key, name in self.members.items():
            votes[name] = self.cleaned_data.pop(key, "")
        self.cleaned_data["votes"] = votes


class DecisionCorrectionForm(DecisionForm):
    reason = fields.Reason(label="Why are you correcting this?")

    def __init__(self, *args: Any, appeal: Appeal, **kwargs: Any) -> None:
        super().__init__(*args, appeal=appeal, members=[member for member, _ in appeal.roll_call], **kwargs)
        self.groups = [*self.groups, Group("For the record", ["reason"])]
        self.initial = {"day": appeal.decided_on, "reasons": appeal.reasons, "terms": appeal.terms}
        if appeal.tally.startswith("The motion carried"):  # Of a motion that failed, only the outcome is kept.
            self.initial["motion"] = appeal.outcome
        votes = {vote.label: vote.value for vote in Vote}
        for key, (_, label) in zip(self.members, appeal.roll_call, strict=True):
            self.initial[key] = votes[label]


class CorrectionForm(ContactForm):
    legend = "Who is appealing"
    other_legend = "The appeal"

    grounds = fields.Text(label="The grounds", rows=6)
    filed_at = fields.Moment(label="When did the village receive it?", past=True)
    by_permittee = forms.BooleanField(label="The appellant holds the permit, or applied for it", required=False)
    record_sent_on = fields.Day(label="When was the file sent to the board?", past=True, required=False)
    first = fields.Day(label="When did the notice first appear in the newspaper?", past=True, required=False)
    second = fields.Day(label="When did it appear the second time?", past=True, required=False)
    reason = fields.Reason(label="Why are you correcting this?")

    def __init__(self, *args: Any, appeal: Appeal, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial = forms.model_to_dict(appeal, self.fields)
        for name, day in zip(["first", "second"], appeal.published_on, strict=False):
            self.initial[name] = date.fromisoformat(day)
        if not appeal.hearing_at:
            del self.fields["first"], self.fields["second"]
        if appeal.against:
            self.initial |= contact_as_typed(appeal.appellant)
            return
        # The applicant asks for a variance, and their details are corrected with the project's.
        contact, particulars = self.groups
        for name in [*contact.names, "by_permittee"]:
            del self.fields[name]
        self.groups = [particulars]

    def clean(self) -> None:
        if "contact_name" in self.fields:
            super().clean()


class SettlingForm(Form):
    goes_on = fields.Radios(
        label="Does the appellant still want a hearing?",
        choices=[("no", "No: close the appeal"), ("yes", "Yes: the appeal goes on")],
    )
    reason = fields.Reason(label="How do you know?")

    def clean_goes_on(self) -> bool:
        return bool(self.cleaned_data["goes_on"] == "yes")


class CarryingOutForm(Form):
    reason = fields.Reason(label="What was done?")
    why_it_stands = fields.Reason(
        label="Why does what is listed above stand, in spite of the reversal?",
        help_text="Each party is sent your answer.",
    )

    def __init__(self, *args: Any, anything_stands: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not anything_stands:
            del self.fields["why_it_stands"]

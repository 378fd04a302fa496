"""The forms for filing an appeal, setting its hearing and recording the board's decision."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils import timezone

from enforcement.appeals.models import MOTIONS, Appeal, Vote
from ordinances import words
from records.papers.models import Paper
from records.projects.forms import ContactForm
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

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
    legend, other_legend = "Who is appealing", "The appeal"

    against = fields.Radios(label="Which decision?")
    grounds = fields.Text(
        label="The specific grounds", help_text="Say what is wrong with it, and how it affects you.", rows=6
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
    day = fields.Day(label="When did it go?", past=True, initial=timezone.localdate)


class HearingForm(Form):
    hearing_at = fields.Moment(label="When?")
    place = fields.Line(label="Where?")


class PublicationForm(Form):
    first = fields.Day(label="When did it first appear?", past=True)
    second = fields.Day(label="And the second time?", past=True)


class DecisionForm(Form):
    day = fields.Day(label="When did the board vote?", past=True, initial=timezone.localdate)
    motion = fields.Radios(label="What was the motion?")
    reasons = fields.Text(label="The board's findings and reasons", rows=6)
    terms = fields.Text(
        label="Its terms", help_text="One to a line. Needed to modify, or to grant a variance.", required=False
    )
    sometimes_needed = ["terms"]

    def __init__(self, *args: Any, appeal: Appeal, members: list[str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offer("motion", {motion: MOTIONS[motion] for motion in appeal.motions})
        self.members = {f"vote_{number}": name for number, name in enumerate(members)}
        self.fields |= {key: fields.Radios(label=name, choices=Vote.choices) for key, name in self.members.items()}
        if appeal.variance:
            self.fields["reasons"].help_text = "To grant it, the board must find: " + " ".join(
                one.text for one in appeal.variance.findings
            )
        self.groups = [
            Group("The motion", ["day", "motion"]),
            Group("The vote", list(self.members)),
            Group("The decision", ["reasons", "terms"]),
        ]

    def clean(self) -> None:
        self.cleaned_data["votes"] = {name: self.cleaned_data.pop(key, "") for key, name in self.members.items()}

from typing import Any

from django.utils import timezone

from enforcement.measures.models import Manner, Measure
from ordinances.enforcement import StopWork
from ui import fields
from ui.forms import Form


class VerbalWarningForm(Form):
    text = fields.Text(label="Whom did you warn, and what did you say?")
    at = fields.received_on(label="When?")


class TextForm(Form):
    text = fields.Text(rows=5)

    def __init__(self, *args: Any, label: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["text"].label = label


class WarningForm(TextForm):
    due_on = fields.Day(label="By when?", required=False)


class NoticeForm(Form):
    remedies = fields.Items(
        label="What must be done?", help_text="One to a line. Give any earlier date for a step in its line.", rows=5
    )
    due_on = fields.Day(label="By when must all of it be done?", help_text="Allow for the mail.")


class StopWorkForm(Form):
    attempt = fields.Text(
        label="Whom did you try for voluntary compliance, and what came of it?", help_text="Or say why you did not try."
    )
    ground = fields.Radios(label="On what ground?")
    text = fields.Text(
        label="The reason, for the placard", help_text="Short enough to read from the street.", max_length=300
    )
    scope = fields.Text(label="What must stop?", max_length=200, rows=2)

    def __init__(self, *args: Any, rule: StopWork, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offer("ground", rule.grounds)
        self.fields["scope"].initial = rule.scope
        if not rule.attempt_first:
            del self.fields["attempt"]

    def clean(self) -> None:
        for name in {"text", "scope"} & set(self.cleaned_data):
            self.cleaned_data[name] = " ".join(self.cleaned_data[name].split())


class ServiceForm(Form):
    manner = fields.Radios(label="How?")
    party = fields.Radios(label="On whom?", help_text="Not needed for a posting.", required=False)
    served_at = fields.Moment(label="When?", past=True, initial=timezone.now)
    served_by = fields.Line(label="Who served it?")
    particulars = fields.Line(
        label="Particulars",
        help_text="Where it is posted, who took it, or the number of the certified mail or fax.",
        required=False,
    )
    sometimes_needed = ["party", "particulars"]

    def __init__(self, *args: Any, measure: Measure, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        choices = dict(fields.labelled(measure.manners))
        others = [manner for manner in Manner if manner not in measure.manners]
        self.offer(
            "manner",
            choices | {key: f"{label} (a copy only: it is not service)" for key, label in fields.labelled(others)},
        )
        self.fields["manner"].initial = measure.manners[0] if len(choices) == 1 else None
        self.offer("party", {party.pk: str(party) for party in measure.addressees})
        if not measure.addressees:
            del self.fields["party"]


class TrackingForm(Form):
    outcome = fields.Radios(
        label="What happened?", choices=[("delivered", "It was delivered"), ("returned", "It came back")]
    )
    when = fields.Moment(label="When?", help_text="From the receipt, or the postal service's tracking.", past=True)

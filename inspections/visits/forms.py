from collections.abc import Iterator
from typing import Any

from django.utils import timezone

from inspections.visits import checklist, duties
from inspections.visits.actions import Finding
from inspections.visits.models import Observation, Visit
from permits.issued.models import Permit
from permits.practices.models import Practice
from ui import fields
from ui.forms import Form

PARTS = ("result", "comment", "correct_by")


class VisitForm(Form):
    kind = fields.Radios(label="Kind of visit")
    at = fields.Moment(label="When were you there?", past=True, initial=timezone.now)
    stage = fields.Radios(label="How far is the work?", choices=Visit.Stage.choices)
    weather = fields.Line(label="Weather", required=False)
    remarks = fields.Text(label="Remarks for the report", required=False)
    private_note = fields.Text(label="Note for staff only", help_text="It is in no report.", rows=2, required=False)

    def __init__(self, *args: Any, subject: Permit | Practice, items: list[checklist.Item], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.items = items
        self.offer("kind", {kind: kind.label for kind in checklist.kinds(subject)})
        if isinstance(subject, Practice):
            del self.fields["stage"]
        elif duties.awaits_final(subject):
            self.fields["kind"].initial = Visit.Kind.FINAL
        else:
            self.fields["kind"].initial = (
                Visit.Kind.RECHECK if Observation.objects.open_at(subject) else Visit.Kind.SITE
            )
        for item in items:
            keeps = "Leave empty to keep the date." if item.earlier else ""
            self.fields |= {
                f"result_{item.key}": fields.Radios(
                    label="Earlier deficiency: " * bool(item.earlier) + item.label,
                    choices=list(item.results.items()),
                    required=False,
                ),
                f"comment_{item.key}": fields.Text(
                    label="What you saw", help_text="If it is deficient, say what must be done.", rows=2, required=False
                ),
                f"correct_by_{item.key}": fields.Day(label="Correct it by", help_text=keeps, required=False),
            }
        self.sometimes_needed = [f"{part}_{item.key}" for item in items for part in PARTS]

    @property
    def has_list(self) -> bool:
        return sum(item.is_listed for item in self.items) > 1

    def rows(self) -> Iterator[dict[str, Any]]:
        for item in self.items:
            yield {"item": item, **{part: self[f"{part}_{item.key}"] for part in PARTS}}

    def clean(self) -> None:
        answers = self.cleaned_data
        answers["findings"] = {
            item.key: Finding(*(answers.pop(f"{part}_{item.key}", "") for part in PARTS)) for item in self.items
        }


class CorrectedForm(Form):
    day = fields.Day(label="When was it corrected?", past=True, initial=timezone.localdate)
    text = fields.Text(label="What was done?", required=False)


class TimeForm(Form):
    day = fields.Day(label="Correct it by")
    reason = fields.Reason()

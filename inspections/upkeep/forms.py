"""The form of a keeper's report, and those with which staff answer and schedule reports."""

from collections.abc import Iterator, Sequence
from typing import Any

from django import forms

from inspections.upkeep.checklists import Check
from inspections.upkeep.filing import Statement
from inspections.upkeep.models import Result
from permits.practices.models import Practice
from ui import fields
from ui.common_sense import YEARS
from ui.forms import Form


class ReportForm(Form):
    at = fields.received_on()
    reply = fields.Text(label="What are you adding or changing?", max_length=5000)
    name = fields.Line(label="Who looked at it?", help_text="Your own name, or the engineer's.", autocomplete="name")
    phone = fields.phone(label="Phone, in case the village has a question", required=False)
    checked_on = fields.Day(label="On what day?", past=True)
    also = fields.Checkboxes(label="Does the engineer's report cover any of these too?", required=False)
    remarks = fields.Text(
        label="What upkeep has been done since the last report?",
        help_text="Add anything else that the village should know.",
        max_length=5000,
        required=False,
    )

    def __init__(
        self,
        *args: Any,
        checks: list[Check],
        others: Sequence[Practice],
        on_paper: bool,
        is_answer: bool,
        **kwargs: Any,
    ) -> None:
        super().__init__(*args, **kwargs)
        self.checks, self.others = checks, others
        self.offer("also", {other.pk: other.name for other in others}, choose_only_one=False)
        for name, is_asked in {"at": on_paper, "reply": is_answer, "also": others}.items():
            if not is_asked:
                del self.fields[name]
        self.sometimes_needed = []
        for check in checks:
            own_fields = {
                f"result_{check.key}": fields.Radios(
                    label=check.name, help_text=check.hint, choices=Result.choices, required=False
                ),
                f"comment_{check.key}": fields.Text(label="What did you see?", rows=2, max_length=2000, required=False),
            }
            self.fields.update(own_fields)
            self.sometimes_needed = [*self.sometimes_needed, *own_fields]

    def rows(self) -> Iterator[dict[str, Any]]:
        for check in self.checks:
            yield {"result": self[f"result_{check.key}"], "comment": self[f"comment_{check.key}"]}

    def insist_on_every_check(self) -> None:
        for check in self.checks:
            self.require(f"result_{check.key}", "Choose one. If you could not see it, say so.")

    def clean(self) -> None:
        for check in self.checks:
            result = self.cleaned_data.get(f"result_{check.key}")
            if result == Result.NEEDS_WORK:
                self.require(f"comment_{check.key}", f"Say what is wrong with the {check.name.lower()}.")
            if self.cleaned_data.get(f"comment_{check.key}"):
                self.require(f"result_{check.key}", "Choose one, to go with what you wrote.")

    def answers(self) -> list[dict[str, str]]:
        given = []
        for check in self.checks:
            if result := self.cleaned_data.get(f"result_{check.key}"):
                given.append(
                    {"name": check.name, "result": result, "comment": self.cleaned_data[f"comment_{check.key}"]}
                )
        return given

    def statement(self) -> Statement:
        said = self.cleaned_data
        return Statement(
            said["name"], said["checked_on"], said["phone"], self.answers(), said["remarks"], said.get("reply", "")
        )

    def also_covered(self) -> list[Practice]:
        return [other for other in self.others if str(other.pk) in self.cleaned_data["also"]]


class AcceptForm(Form):
    note = fields.Text(label="Anything to tell them", max_length=2000, required=False)
    visit_by = fields.Day(
        label="Send an inspector by", help_text="Leave empty if the report calls for no visit.", required=False
    )


class AskForm(Form):
    request = fields.Text(label="What more do you need?", max_length=2000)
    answer_by = fields.Day(label="They should answer by")


class InspectorForm(Form):
    visit_by = fields.Day(label="Inspect it by", help_text="To call off the visit, leave this empty.", required=False)
    sometimes_needed = ["visit_by"]


class WithdrawForm(Form):
    reason = fields.Reason(label="Why are you withdrawing it?", help_text="This goes in the village's records.")


class ScheduleForm(Form):
    months = fields.Count(
        label="Months between reports",
        unit="months",
        help_text="Leave empty to use the village's usual interval.",
        min_value=1,
        max_value=240,
        required=False,
    )
    due_on = fields.Day(label="Next report due by", help_text="Later ones count from it.", ahead=YEARS, required=False)
    authority = fields.Line(
        label="What calls for these reports?",
        help_text="Such as “maintenance agreement, paragraph 4”. Otherwise it is the village's own request.",
        max_length=100,
        required=False,
    )
    is_excused = forms.BooleanField(label="Ask for no reports on this practice", required=False)


class NewLinkForm(Form):
    by_letter = forms.BooleanField(label="Send it by letter, even if they have an e-mail address", required=False)

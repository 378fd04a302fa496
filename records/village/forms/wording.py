"""The village's interpretations of its ordinance, its official wording, and its standard comments."""

from collections.abc import Iterable
from typing import Any

from ordinances.clauses import Clause
from records.village.forms.base import SettingsForm
from ui import fields
from ui.forms import Group


class ReadingsForm(SettingsForm):
    """A question for each of the pack's `readings`. No answer is selected until the village has chosen."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for key, reading in self.village.pack().readings.items():
            self.fields[key] = fields.Radios(
                label=reading.question,
                help_text=f"{reading.conflict} ({reading.cite})",
                choices=[(name, f"{option.label}. {option.effect}") for name, option in reading.options.items()],
            )

    def current(self) -> dict[str, Any]:
        return dict(self.village.chosen_readings)

    def settings(self) -> dict[str, Any]:
        return {"chosen_readings": self.village.chosen_readings | self.cleaned_data}


class WordingForm(SettingsForm):
    """A box for each notice and condition in the pack, into which the village can paste its official text."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.groups = []
        for permit, rules in self.village.pack().permits.items():
            self._add_group(permit, f"{rules.name}: notices", [*rules.notices, rules.appeal, rules.right_of_entry])
            self._add_group(permit, f"{rules.name}: conditions", rules.conditions)
            agreement = rules.life.agreement
            if agreement:
                self._add_group(permit, f"{rules.name}: {agreement.title.lower()}", agreement.clauses)
        self.sometimes_needed = list(self.fields)

    def _add_group(self, permit: str, legend: str, clauses: Iterable[Clause]) -> None:
        pack = self.village.pack()
        boxes = {}
        for clause in clauses:
            plain_words = self.village.shipped_words(pack, clause)
            boxes[f"{permit}-{clause.key}"] = fields.Text(label=clause.cite, help_text=plain_words, required=False)
        self.fields.update(boxes)
        self.groups = [*self.groups, Group(legend, list(boxes), folded=True)]

    def current(self) -> dict[str, Any]:
        return dict(self.village.wording)

    def settings(self) -> dict[str, Any]:
        wording = self.village.wording | self.cleaned_data
        return {"wording": {key: text for key, text in wording.items() if text}}


class CommentsForm(SettingsForm):
    standard_comments = fields.Items(label="Standard comments", help_text="One to a line.", rows=12, required=False)
    sometimes_needed = ["standard_comments"]

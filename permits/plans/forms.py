from collections.abc import Iterator, Sequence
from typing import Any

from django import forms

from ordinances.permit_rules import Cites, PlanPart
from permits.plans.evaluation import Line
from records.projects.fact_forms import FactsForm
from ui import fields
from ui.forms import Form


class ItemsForm(Form):
    """Where each item is in the plan. One answer can cover a whole part, which keeps a small job short."""

    def __init__(self, *args: Any, parts: Sequence[PlanPart], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.parts = parts
        for part in parts:
            self.fields[f"part_{part.key}"] = fields.Line(
                label=f"{part.title}: where is it?",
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

    def items(self) -> dict[str, dict[str, Any]]:
        answers, said = self.cleaned_data, {}
        for part in self.parts:
            for item in part.items:
                applies, where = not answers[f"none_{item.key}"], answers.get(f"at_{item.key}", "")
                said[item.key] = {
                    "applies": applies,
                    "where": where or (answers.get(f"part_{part.key}", "") if applies else ""),
                }
        return said


def items_as_typed(items: dict[str, dict[str, Any]]) -> dict[str, str]:
    typed = {f"at_{key}": said["where"] for key, said in items.items()}
    return typed | {f"none_{key}": "on" for key, said in items.items() if not said["applies"]}


class FiguresForm(FactsForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.sometimes_needed = list(self.fields)


class ExplanationsForm(Form):
    """One box for each standard that the plan misses."""

    def __init__(self, *args: Any, lines: Sequence[Line], cites: Cites, required: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.lines = lines
        for line in (line for line in lines if line.is_miss):
            label = f"{line.check.standard.title}: why is this not met?"
            self.fields[line.key] = fields.Text(
                label=label, help_text=self._hint(line, cites), required=required, rows=4
            )

    @staticmethod
    def _hint(line: Line, cites: Cites) -> str:
        standard = line.check.standard
        ways = {
            "mep": f"why this site cannot meet it, and how you come as close as is practicable ({cites.mep})",
            "waiver": "why the practice is not necessary here",
            "off_site": "how an off-site facility meets it",
            "variance": f"that you ask for a variance, and on what grounds ({cites.variance})",
        }
        says = [way for relief, way in ways.items() if relief in standard.relief] or ["why it is not possible here"]
        return f"Change the design, or say {'; or '.join(says)}."

    def rows(self) -> list[dict[str, Any]]:
        return [Line(line.check).as_row() for line in self.lines]

    def explanations(self) -> dict[str, str]:
        return {key: text for key, text in self.cleaned_data.items() if text}


class FindingForm(Form):
    kind = fields.Radios(label="What do you find?")
    reasons = fields.Text(label="Your reasons")

    def __init__(self, *args: Any, kinds: dict[str, str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offer("kind", kinds, choose_only_one=False)


class RequirementForm(Form):
    text = fields.Text(label="What do you require?", help_text="It becomes a condition of the permit.", max_length=2000)
    standard = forms.ChoiceField(label="If it tightens a standard's figure, which?", required=False)
    figure = fields.Number(label="The stricter figure", required=False)
    reason = fields.Reason(
        label="Why is it needed?",
        help_text="To control flooding, meet a daily load limit, or control older development's pollutants.",
    )

    def __init__(self, *args: Any, standards: dict[str, str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offer("standard", {"": "None"} | standards)


class FeeInLieuForm(Form):
    amount = fields.Money(label="The agreed fee, in dollars")
    reason = fields.Reason(label="Which regional facility, what it replaces, and how the cost was shared out")

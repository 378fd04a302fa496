"""The forms for explaining a missed standard, and for the reviewer's findings and requirements."""

from collections.abc import Sequence
from typing import Any

from django import forms

from ordinances.permit_rules import Cites
from permits.plans.evaluation import Line
from ui import fields
from ui.forms import Form


class ExplanationsForm(Form):
    """One box for each standard that the plan misses. `figures` is the key of the section that holds the figures."""

    def __init__(
        self, *args: Any, lines: Sequence[Line], cites: Cites, required: bool, figures: str, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.lines = lines
        self.figures = figures
        for line in lines:
            if not line.is_miss:
                continue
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
        open_ways = [way for relief, way in ways.items() if relief in standard.relief]
        what_to_say = "; or ".join(open_ways) or "why it is not possible here"
        return f"Change the design, or say {what_to_say}."

    def rows(self) -> list[dict[str, Any]]:
        return [Line(line.check, causes=line.causes).as_row() for line in self.lines]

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
    standard = forms.ChoiceField(label="Which standard gets a stricter figure, if any?", required=False)
    figure = fields.Number(label="The stricter figure", required=False)
    reason = fields.Reason(
        label="Why is it needed?",
        help_text="To control flooding, to meet a daily load limit, or to control pollutants from older development.",
    )

    def __init__(self, *args: Any, standards: dict[str, str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offer("standard", {"": "None"} | standards)


class FeeInLieuForm(Form):
    amount = fields.Money(label="The agreed fee, in dollars")
    reason = fields.Reason(
        label="Which regional facility serves the site, what does it replace, and how was its cost shared?"
    )

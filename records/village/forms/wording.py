from typing import Any

from records.village.forms.base import SettingsForm
from ui import fields
from ui.forms import Group


class ReadingsForm(SettingsForm):
    """Nothing is ticked until the village has chosen."""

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
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        pack, groups = self.village.pack(), []
        for permit, rules in pack.permits.items():
            for legend, clauses in [
                ("notices", [*rules.notices, rules.appeal, rules.right_of_entry]),
                ("conditions", rules.conditions),
                *([(paper.title.lower(), paper.clauses)] if (paper := rules.life.agreement) else []),
            ]:
                added = {
                    f"{permit}-{clause.key}": fields.Text(
                        label=clause.cite, help_text=self.village.shipped_words(pack, clause), required=False
                    )
                    for clause in clauses
                }
                self.fields |= added
                groups.append(Group(f"{rules.name}: {legend}", list(added), folded=True))
        self.groups, self.sometimes_needed = groups, list(self.fields)

    def current(self) -> dict[str, Any]:
        return dict(self.village.wording)

    def settings(self) -> dict[str, Any]:
        return {"wording": {key: text for key, text in (self.village.wording | self.cleaned_data).items() if text}}


class CommentsForm(SettingsForm):
    standard_comments = fields.Items(label="Standard comments", help_text="One to a line.", rows=12, required=False)
    sometimes_needed = ["standard_comments"]

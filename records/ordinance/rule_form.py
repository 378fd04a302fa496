"""The form on which one rule is changed. It has a field for whatever that rule states."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from django.utils.text import capfirst

from ordinances import editing, words
from ordinances.editing import Figure, Wording
from ordinances.escapes import escaped
from ordinances.model import Place
from ordinances.paths import with_entry
from ordinances.roles import Role
from ordinances.telling.entries import SENTENCES
from ordinances.versions import Content
from records.ordinance.blank_fields import Section
from records.ordinance.checking import Marked, Reading
from records.projects.fact_forms import NO, YES
from ui import fields
from ui.forms import Form

LONGEST = 4000
OFFICES = [role for role in Role if role is not Role.READ_ONLY]
SLIP = 10  # A figure that is so many times larger or smaller than before is asked about.


class RuleForm(Form):
    def __init__(self, *args: Any, reading: Reading, marked: Marked, answered: list[str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.content, rule, teller = reading.content, marked.rule, reading.teller
        self.wordings: dict[str, Wording] = {}
        self.figures: dict[str, Figure] = {}
        self.flags: dict[str, Place] = {}
        for wording in editing.wordings(teller, self.content, rule):
            self._add_wording(wording)
        self.section = editing.section_path(rule)
        if self.section:
            self.fields["section"] = Section(label="Its section", initial=rule.cite, required=bool(rule.cite))
        for number, figure in enumerate(editing.figures_of(teller, self.content, rule, answered)):
            hint = "It changes in every rule that uses it." if figure.path[0] != "permits" else ""
            field = fields.Number(
                label=figure.label, unit=figure.unit, help_text=hint, initial=words.number(figure.value)
            )
            self.fields[f"figure_{number}"], self.figures[f"figure_{number}"] = field, figure
        for path, label, is_so in editing.flags_of(rule):
            radios = fields.Radios(label=label, choices=[(YES, "Yes"), (NO, "No")], initial=YES if is_so else NO)
            self.fields[f"is_{path[-1]}"], self.flags[f"is_{path[-1]}"] = radios, path
        self.offices: dict[str, Place] = {}
        titled = [(role.value, capfirst(teller.pack.title_of(role))) for role in OFFICES]
        for path, label, roles in editing.offices_of(rule):
            self.fields[f"by_{path[-1]}"] = fields.Checkboxes(label=label, choices=titled, initial=roles)
            self.offices[f"by_{path[-1]}"] = path
        self.parts = editing.optional_parts(teller, self.content, rule)
        if self.parts:
            label = "Tick any part that your ordinance does not have"
            self.fields["without"] = fields.Checkboxes(label=label, required=False)
            self.offer("without", dict(enumerate(self.parts.values())), choose_only_one=False)

    def _add_wording(self, wording: Wording) -> None:
        hint = ""
        if wording.names:
            hint = "A figure in square brackets is filled in by Siltline. Keep it as it is here."
        options: dict[str, Any] = {
            "label": wording.label,
            "help_text": hint,
            "initial": wording.shown,
            "max_length": LONGEST,
        }
        is_long = len(wording.shown) > 60 or wording.path[-1] in SENTENCES
        self.fields[wording.path[-1]] = fields.Text(rows=5, **options) if is_long else fields.Line(**options)
        self.wordings[wording.path[-1]] = wording

    def clean(self) -> None:
        super().clean()
        for name, wording in self.wordings.items():
            if edited := wording.edited_figure(self.cleaned_data.get(name, "")):
                why = "Change that figure where it is set, so that the rule and its words agree, or drop the brackets."
                self.add_error(name, f"{edited} is not one of this rule's figures. {why}")

    def doubts(self) -> Iterator[str]:
        typed = " ".join(self.cleaned_data[name] for name in self.wordings)
        for name, figure in self.figures.items():
            old, new = figure.value, self.cleaned_data[name]
            if old and new != old and not old / SLIP < new < old * SLIP:
                yield f"“{figure.label}” was {words.number(old)}, and you entered {words.number(new)}."
            if new != old and editing.spells_out(typed, old):
                yield f"You changed “{figure.label}”, but the rule's words still say {words.number(old)}."

    def changed_content(self) -> Content:
        content, answers = self.content, self.cleaned_data
        for name, wording in self.wordings.items():
            if answers[name] != wording.shown:
                content = with_entry(content, wording.path, wording.written(answers[name]))
        if self.section and answers["section"] != self.fields["section"].initial:
            content = with_entry(content, self.section, escaped(answers["section"]))
        for name, figure in self.figures.items():
            if answers[name] != figure.value:
                content = with_entry(content, figure.path, _plain(answers[name]))
        for name, path in self.flags.items():
            if answers[name] != self.fields[name].initial:
                content = with_entry(content, path, answers[name] == YES)
        for name, path in self.offices.items():
            if self.is_changed(name):
                content = with_entry(content, path, answers[name])
        # The last first, since a part can go by its place in a list.
        for number in sorted(set(map(int, answers.get("without", []))), reverse=True):
            content = with_entry(content, list(self.parts)[number], None)
        return content


def _plain(figure: Decimal) -> int | float:
    return int(figure) if figure == int(figure) else float(figure)

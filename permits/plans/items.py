"""Where each required item is. One tick can answer for the whole plan, which keeps a small job short."""

from collections.abc import Iterator, Sequence
from typing import Any

from django import forms

from ordinances.permit_rules import PermitRules, PlanItem, PlanPart
from ui import fields
from ui.forms import Form

# By these keys a pack names the part that is a form to fill in, that form's own item, and the agreement's part.
CHECKLIST, THE_FORM, AGREEMENT = "checklist", "form", "agreement"
IN_FILES = "In the uploaded files"
FILLED_IN = "Filled in online"
VILLAGES_FORM = "In the village's form, unless the applicant sends their own"


class ItemsForm(Form):
    """An item's own answer comes first, then its part's, then the tick."""

    in_files = forms.BooleanField(label="All of this is in the files that I upload", required=False)

    def __init__(self, *args: Any, rules: PermitRules, parts: Sequence[PlanPart], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.parts = parts
        self.checklist = next((part for part in parts if part.key == CHECKLIST), None)
        self.asked = [item for item in self.checklist.items if item.key != THE_FORM] if self.checklist else []
        self.supplied = AGREEMENT if rules.life.agreement and rules.life.agreement.supplied_as else None
        for part in parts:
            self.fields[f"part_{part.key}"] = fields.Line(
                label=f"{part.title}: where is it?",
                help_text="Leave this empty to use the village's form, which is filled in from your plan."
                if part.key == self.supplied
                else "A sheet or page, such as “Sheet C-2”.",
                required=False,
            )
            for item in part.items:
                self.fields[f"at_{item.key}"] = (
                    fields.Text(label=item.text, help_text=item.hint, max_length=2000, rows=4, required=False)
                    if item in self.asked
                    else fields.Line(label=item.text, max_length=500, required=False)
                )
                self.fields[f"none_{item.key}"] = forms.BooleanField(
                    label=f"Does not apply: {item.text}", required=False
                )
        self.sometimes_needed = list(self.fields)

    def _names(self, part: PlanPart) -> list[str]:
        return [f"{box}_{item.key}" for item in part.items if item not in self.asked for box in ("at", "none")]

    def questions(self) -> list[Any]:
        return [self[f"at_{item.key}"] for item in self.asked]

    def rows(self) -> Iterator[tuple[PlanPart, Any, list[Any], bool]]:
        for part in self.parts:
            own = [item for item in part.items if item not in self.asked]
            items = [(item, self[f"at_{item.key}"], self[f"none_{item.key}"]) for item in own]
            yield part, self[f"part_{part.key}"], items, self.uses(self._names(part))

    def is_itemized(self) -> bool:
        return any(self.uses([f"part_{part.key}", *self._names(part)]) for part in self.parts)

    def filled_in(self) -> list[tuple[PlanItem, str]]:
        """The checklist's answers, if this page is the checklist."""
        answers = [(item, self.cleaned_data.get(f"at_{item.key}", "")) for item in self.asked]
        elsewhere = self.cleaned_data.get(f"at_{THE_FORM}") or self.cleaned_data.get(f"part_{CHECKLIST}")
        return answers if all(text for _, text in answers) and not elsewhere else []

    def _where(self, part: PlanPart, item: PlanItem) -> str:
        answers = self.cleaned_data
        if (own := answers.get(f"at_{item.key}", "")) or answers[f"none_{item.key}"]:
            return str(own)
        if whole := answers.get(f"part_{part.key}"):
            return str(whole)
        if part.key == self.supplied:
            return VILLAGES_FORM
        if part is self.checklist and self.filled_in():
            return FILLED_IN
        return IN_FILES if answers.get("in_files") else ""

    def clean(self) -> None:
        itemized = self.is_itemized()
        for part in self.parts:
            left = [one for one in part.items if not (self._where(part, one) or self.cleaned_data[f"none_{one.key}"])]
            if unanswered := [item for item in left if item in self.asked]:
                for item in unanswered:
                    self.require(f"at_{item.key}", "Answer this, or tick that it is in your files.")
            elif left and itemized:
                self.require(f"part_{part.key}", f"Say where this is, or answer the {len(left)} left of its items.")
            elif left:
                self.require("in_files", "Tick this, or say where each part is.")

    def items(self) -> dict[str, dict[str, Any]]:
        return {
            item.key: {"applies": not self.cleaned_data[f"none_{item.key}"], "where": self._where(part, item)}
            for part in self.parts
            for item in part.items
        }


def items_as_typed(items: dict[str, dict[str, Any]]) -> dict[str, str]:
    wheres = {key: said["where"] for key, said in items.items()}
    typed = {f"at_{key}": where for key, where in wheres.items() if where not in (IN_FILES, FILLED_IN, VILLAGES_FORM)}
    typed |= {f"none_{key}": "on" for key, said in items.items() if not said["applies"]}
    return typed | ({"in_files": "on"} if IN_FILES in wheres.values() else {})

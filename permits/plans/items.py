"""The form on which the applicant says where the plan covers each item that the ordinance requires.

One tick can answer for the whole plan, which keeps a small job short.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from django import forms

from ordinances import words
from ordinances.permit_rules import PermitRules, PlanItem, PlanPart
from ui import fields
from ui.forms import Form

# Keys that have a special meaning in a pack's `plan`.
CHECKLIST = "checklist"  # The part that is a form to fill in.
THE_FORM = "form"  # The item of that part which asks for the form itself.
AGREEMENT = "agreement"  # The part that lists what a maintenance agreement must cover.

# These words are stored with a plan, and recognized when it is revised. Do not reword them.
IN_FILES = "In the uploaded files"
FILLED_IN = "Filled in online"
VILLAGES_FORM = "In the village's form, unless the applicant sends their own"


class ItemsForm(Form):
    """An item's own answer counts first, then the answer for its whole part, then the tick for the whole plan.

    `asked` are the checklist's items, which are answered in full on this page.
    `supplied` is the key of the part that the village's own form of agreement covers, if there is one.
    """

    in_files = forms.BooleanField(label="All of this is in the files that I upload", required=False)

    def __init__(self, *args: Any, rules: PermitRules, parts: Sequence[PlanPart], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.rules = rules
        self.parts = parts
        self.checklist: PlanPart | None = None
        self.asked: list[PlanItem] = []
        self.supplied: str | None = None
        if rules.life.agreement and rules.life.agreement.supplied_as:
            self.supplied = AGREEMENT
        for part in parts:
            if part.key == CHECKLIST and not self.checklist:
                self.checklist = part
                self.asked = [item for item in part.items if item.key != THE_FORM]
        for part in parts:
            self._add_fields(part)
        self.sometimes_needed = list(self.fields)

    def _add_fields(self, part: PlanPart) -> None:
        hint = "A sheet or page, such as “Sheet C-2”."
        if part.key == self.supplied:
            hint = "Leave this empty to use the village's form, which is filled in from your plan."
        self.fields[f"part_{part.key}"] = fields.Line(
            label=f"{part.title}: where is it?", help_text=hint, required=False
        )
        for item in part.items:
            where: forms.Field
            if item in self.asked:
                where = fields.Text(label=item.text, help_text=item.hint, max_length=2000, rows=4, required=False)
            else:
                where = fields.Line(label=item.text, max_length=500, required=False)
            self.fields[f"at_{item.key}"] = where
            self.fields[f"none_{item.key}"] = forms.BooleanField(label=f"Does not apply: {item.text}", required=False)

    def _names(self, part: PlanPart) -> list[str]:
        """The fields that answer for single items of this part."""
        names = []
        for item in part.items:
            if item not in self.asked:
                names += [f"at_{item.key}", f"none_{item.key}"]
        return names

    def questions(self) -> list[Any]:
        return [self[f"at_{item.key}"] for item in self.asked]

    def rows(self) -> Iterator[tuple[PlanPart, Any, list[Any], bool]]:
        """Each part, its own field, its items with their fields, and whether any item has been answered."""
        for part in self.parts:
            items = []
            for item in part.items:
                if item not in self.asked:
                    items.append((item, self[f"at_{item.key}"], self[f"none_{item.key}"]))
            yield part, self[f"part_{part.key}"], items, self.uses(self._names(part))

    def is_itemized(self) -> bool:
        return any(self.uses([f"part_{part.key}", *self._names(part)]) for part in self.parts)

    def is_unfolded(self) -> bool:
        """Whether the folded fields have an answer or an error. Beside a checklist, the tick is among them."""
        return self.is_itemized() or bool(self.checklist and self.uses(["in_files"]))

    def filled_in(self) -> list[tuple[PlanItem, str]]:
        """The checklist's answers, if it has been filled in completely here and not uploaded."""
        answers = [(item, self.cleaned_data.get(f"at_{item.key}", "")) for item in self.asked]
        elsewhere = self.cleaned_data.get(f"at_{THE_FORM}") or self.cleaned_data.get(f"part_{CHECKLIST}")
        if elsewhere or not all(text for _, text in answers):
            return []
        return answers

    def _where(self, part: PlanPart, item: PlanItem) -> str:
        answers = self.cleaned_data
        item_answer = answers.get(f"at_{item.key}", "")
        if item_answer or answers[f"none_{item.key}"]:
            return str(item_answer)
        if part_answer := answers.get(f"part_{part.key}"):
            return str(part_answer)
        if part.key == self.supplied:
            return VILLAGES_FORM
        if part is self.checklist and self.filled_in():
            return FILLED_IN
        if answers.get("in_files"):
            return IN_FILES
        return ""

    def _is_answered(self, part: PlanPart, item: PlanItem) -> bool:
        return bool(self._where(part, item) or self.cleaned_data[f"none_{item.key}"])

    def clean(self) -> None:
        itemized = self.is_itemized()
        for part in self.parts:
            left = [item for item in part.items if not self._is_answered(part, item)]
            if unanswered := [item for item in left if item in self.asked]:
                for item in unanswered:
                    self.require(f"at_{item.key}", "Answer this, or tick that it is in your files.")
            elif left and itemized:
                remaining = words.counted(len(left), "remaining item")
                self.require(f"part_{part.key}", f"Say where this part is, or answer its {remaining} below.")
            elif left:
                self.require("in_files", "Tick this, or say where each part is.")

    def items(self) -> dict[str, dict[str, Any]]:
        """Each item's answer, as it is stored with the plan."""
        answers = {}
        for part in self.parts:
            for item in part.items:
                applies = not self.cleaned_data[f"none_{item.key}"]
                answers[item.key] = {"applies": applies, "where": self._where(part, item)}
        return answers


def items_as_typed(items: dict[str, dict[str, Any]]) -> dict[str, str]:
    """What would be typed in the form to give these stored answers."""
    typed = {}
    for key, answer in items.items():
        if answer["where"] == IN_FILES:
            typed["in_files"] = "on"
        elif answer["where"] not in (FILLED_IN, VILLAGES_FORM):
            typed[f"at_{key}"] = answer["where"]
        if not answer["applies"]:
            typed[f"none_{key}"] = "on"
    return typed

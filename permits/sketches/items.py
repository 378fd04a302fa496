"""The plan's items for someone who has drawn a sketch. Every item still gets an answer, and none is waived.

The sketch answers some, and a few plain questions answer more. The rest are asked one by one.
"""

from collections.abc import Collection, Iterator
from typing import Any

from ordinances.permit_rules import PermitRules, PlanItem, PlanPart
from ordinances.sketching import Mark, Question
from permits.plans.items import FILLED_IN, THE_FORM, ItemsForm
from ui import fields

# Where an answer came from. These are stored with a plan.
SKETCH, QUESTIONS, OWNER = "sketch", "questions", "owner"
OTHER = "own-words"  # No option of a pack can have this key.
ANSWERED, DOES_NOT_APPLY, UNKNOWN = "answered", "none", "unknown"
CHOICES = [(ANSWERED, "I can answer"), (DOES_NOT_APPLY, "Does not apply here"), (UNKNOWN, "I do not know")]
NOT_KNOWN = "I do not know."


class SketchItemsForm(ItemsForm):
    """`shown` has what the sketch says of each item, and `left` the items that nothing else answers."""

    def __init__(self, *args: Any, rules: PermitRules, marks: Collection[Mark], **kwargs: Any) -> None:
        super().__init__(*args, rules=rules, **kwargs)
        assert rules.sketch
        self.fields = {}
        self.wanted: dict[str, PlanItem] = {}
        for part in self.parts:
            self.wanted.update({item.key: item for item in part.items if not self._is_the_form(part, item)})

        self.shown: dict[str, list[str]] = {}
        for shown in rules.sketch.shows:
            for key in shown.items:
                if key in self.wanted and set(shown.drawn) <= set(marks):
                    self.shown.setdefault(key, []).append(shown.says)

        self.plain_questions = [each for each in rules.sketch.questions if self.wanted.keys() & each.items]
        covered = set(self.shown)
        for question in self.plain_questions:
            self._add_question(question, marks)
            covered.update(question.items)
        self.left = [item for key, item in self.wanted.items() if key not in covered]
        for item in self.left:
            self._add_item(item)
        self.sometimes_needed = list(self.fields)

    def _is_the_form(self, part: PlanPart, item: PlanItem) -> bool:
        return part is self.checklist and item.key == THE_FORM

    def _add_question(self, question: Question, marks: Collection[Mark]) -> None:
        choices = [(key, option.text) for key, option in question.options.items() if set(option.drawn) <= set(marks)]
        self.fields[f"ask_{question.key}"] = fields.Radios(
            label=question.ask,
            choices=[*choices, (OTHER, "Something else")],
            error_messages={"invalid_choice": "Your sketch no longer shows what you chose. Choose again."},
        )
        self.fields[f"own_{question.key}"] = fields.Text(
            label="What will you do?", max_length=500, rows=2, required=False
        )

    def _add_item(self, item: PlanItem) -> None:
        self.fields[f"is_{item.key}"] = fields.Radios(label=item.plain or item.text, choices=CHOICES)
        self.fields[f"at_{item.key}"] = fields.Text(
            label="Your answer, or the name of the file that has it", max_length=500, rows=2, required=False
        )
        self.fields[f"why_{item.key}"] = fields.Line(label="Why not? (optional)", max_length=500, required=False)

    def shown_rows(self) -> list[tuple[PlanItem, str]]:
        return [(item, " ".join(self.shown[key])) for key, item in self.wanted.items() if key in self.shown]

    def question_rows(self) -> Iterator[tuple[Any, Any]]:
        for question in self.plain_questions:
            yield self[f"ask_{question.key}"], self[f"own_{question.key}"]

    def left_rows(self) -> Iterator[tuple[PlanItem, Any, Any, Any]]:
        for item in self.left:
            yield item, self[f"is_{item.key}"], self[f"at_{item.key}"], self[f"why_{item.key}"]

    def clean(self) -> None:
        for question in self.plain_questions:
            if self.cleaned_data.get(f"ask_{question.key}") == OTHER:
                self.require(f"own_{question.key}", f"Answer “{question.ask}”")
        for item in self.left:
            if self.cleaned_data.get(f"is_{item.key}") == ANSWERED:
                self.require(f"at_{item.key}", f"Answer “{item.plain or item.text}”")

    def filled_in(self) -> list[tuple[PlanItem, str]]:
        if self.errors:
            return []
        return [(item, self._answer(item)["where"] or "Does not apply here.") for item in self.asked]

    def items(self) -> dict[str, dict[str, Any]]:
        """An answer that is marked `confirm` holds up approval until the reviewer has marked its item."""
        answers = {key: self._answer(item) for key, item in self.wanted.items()}
        if self.checklist and any(item.key == THE_FORM for item in self.checklist.items):
            answers[THE_FORM] = {"applies": True, "where": FILLED_IN, "confirm": True}
        return answers

    def _answer(self, item: PlanItem) -> dict[str, Any]:
        if item in self.left:
            return self._own_answer(item)
        sentences = list(self.shown.get(item.key, ()))
        applies = bool(sentences)
        sources = [SKETCH] if sentences else []
        for question in self.plain_questions:
            if item.key not in question.items:
                continue
            option = question.options.get(self.cleaned_data.get(f"ask_{question.key}", ""))
            reply = option.text if option else self.cleaned_data.get(f"own_{question.key}", "")
            sentences.append(f"{question.ask} {reply}")
            applies = applies or option is None or option.applies
            if QUESTIONS not in sources:
                sources.append(QUESTIONS)
        return {"applies": applies, "where": "\n".join(sentences), "source": sources, "confirm": not applies}

    def _own_answer(self, item: PlanItem) -> dict[str, Any]:
        chosen = self.cleaned_data.get(f"is_{item.key}")
        where = NOT_KNOWN
        if chosen == ANSWERED:
            where = self.cleaned_data.get(f"at_{item.key}", "")
        elif chosen == DOES_NOT_APPLY:
            where = self.cleaned_data.get(f"why_{item.key}", "")
        return {"applies": chosen != DOES_NOT_APPLY, "where": where, "source": [OWNER], "confirm": chosen != ANSWERED}


def without_the_sketch(items: dict[str, dict[str, Any]]) -> dict[str, dict[str, Any]]:
    """The answers once another file has replaced the sketch. What the sketch showed must be looked for again."""
    answers = dict(items)
    for key, answer in items.items():
        if SKETCH in answer.get("source", ()):
            answers[key] = {"applies": True, "where": "This was on a sketch that has been replaced.", "confirm": True}
    return answers

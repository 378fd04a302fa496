"""A starter's questions as forms, and how far the answers to them have come."""

from collections.abc import Iterator, Mapping
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.html import format_html

from ordinances import units
from ordinances.blanks import Answer, Blank, Question, holds
from ordinances.versions import Content
from records.ordinance import blank_fields
from records.ordinance.blank_fields import HAS_NONE, boxes_of
from ui.forms import Form
from ui.questions import BOX, Questions

# One question's boxes, by the blank that they belong to. A blank that has not been shown yet is not there.
Typed = dict[str, dict[str, list[str]]]
TICKS = f"-{BOX}"  # No blank can have this name.


class QuestionForm(Form):
    """It has only the blanks that the answers so far call for, and adds its own to `answers`."""

    def __init__(self, key: str, question: Question, typed: Typed, answers: dict[str, Answer]) -> None:
        data = QueryDict(mutable=True)
        for boxes in typed.values():
            for box, values in boxes.items():
                data.setlist(box, values)
        super().__init__(data)
        self.key, self.question, self.typed = key, question, typed
        self.blanks: dict[str, Blank] = {}
        self.written: Content = {}
        self.answers: dict[str, Answer] = {}
        self.faults: dict[str, list[str]] = {}
        for name, blank in question.blanks.items():
            is_called_for = holds(blank.only_if, answers) and not self._hangs_on_a_gap(blank)
            if is_called_for or self._is_unit_of_a_fault(name):
                self._ask(name, blank, self._unit_of(name, blank, answers))
                answers[f"{key}.{name}"] = self.answers.get(name)
        self.sometimes_needed = list(self.fields)

    def _hangs_on_a_gap(self, blank: Blank) -> bool:
        """A test such as `not` would hold of a blank that has only not been answered yet."""
        return any(f"'{self.key}.{name}'" in repr(blank.only_if) for name in self.faults)

    def _is_unit_of_a_fault(self, name: str) -> bool:
        """It may be the chosen unit that is wrong, and not the figure, so the choice stays on the page."""
        counted_in = [self.blanks[faulty].counted_in for faulty in self.faults]
        return name in self.typed and f"{self.key}.{name}" in counted_in

    def _unit_of(self, name: str, blank: Blank, answers: dict[str, Answer]) -> str:
        """Until its unit has been chosen, whichever is typed with the figure will do. It is read again afterwards."""
        if not blank.counted_in:
            return blank.unit
        key, _, box = blank.counted_in.partition(".")
        chosen = self.data.get(box) if key == self.key else answers[blank.counted_in]
        if chosen:
            return str(chosen).replace("_", " ")
        _, written = units.split(self.data.get(name, "").strip())
        return written if units.is_unit(written) else ""

    def _ask(self, name: str, blank: Blank, unit: str) -> None:
        self.blanks[name] = blank
        field = self.fields[name] = blank_fields.field_for(blank, unit)
        none_box = boxes_of(name)[-1]
        if blank.optional:
            label = format_html('{}<span class="unseen">: {}</span>', HAS_NONE, blank.label)
            self.fields[none_box] = forms.BooleanField(label=label, required=False)
        try:
            cleaned = field.clean(self[name].data)
            is_empty = cleaned in field.empty_values
            if blank.optional and is_empty and not self[none_box].data:
                raise ValidationError(f"Give an answer, or tick “{HAS_NONE}”.")
            if blank.optional and not is_empty and self[none_box].data:
                raise ValidationError(f"You gave an answer and also ticked “{HAS_NONE}”. Clear one of them.")
            written = blank_fields.as_written(blank, cleaned)
            self.answers[name] = blank.read(written)
            self.written[name] = written
        except ValidationError as error:
            self.faults[name] = error.messages
        except ValueError as error:
            self.faults[name] = [str(error).capitalize()]

    def full_clean(self) -> None:
        """Each blank was read as it was added. No fault is found with one that has not been shown yet."""
        self.unjudged()
        for name, messages in self.faults.items():
            if name in self.typed:
                self.add_error(name, ValidationError(messages))
        self.cleaned_data = dict(self.answers)

    @property
    def questions(self) -> Questions | None:
        """The doubts that have not been ticked."""
        self.is_valid()
        asked = Questions.about(self.doubts())
        ticks = {box: " ".join(marks) for box, marks in self.typed.get(TICKS, {}).items()}
        return None if asked.are_answered(ticks) else asked

    @property
    def is_done(self) -> bool:
        return not self.faults and not self.questions

    @property
    def has_new_blanks(self) -> bool:
        return bool(self.typed) and any(name not in self.typed for name in self.blanks)

    def rows(self) -> Iterator[tuple[str, str]]:
        for name, answer in self.answers.items():
            yield self.blanks[name].label, blank_fields.in_words(self.blanks[name], answer)


class Interview:
    """`asked` holds, in order, the questions that the answers call for."""

    def __init__(self, questions: Mapping[str, Question], typed: Mapping[str, Typed]) -> None:
        answers: dict[str, Answer] = {}
        for key, question in questions.items():
            answers.update(dict.fromkeys(f"{key}.{name}" for name in question.blanks))
        self.asked: dict[str, QuestionForm] = {}
        for key, question in questions.items():
            if holds(question.only_if, answers):
                form = QuestionForm(key, question, typed.get(key, {}), answers)
                if form.blanks:
                    self.asked[key] = form
        self.open = [key for key, form in self.asked.items() if not form.is_done]

    @property
    def written(self) -> Content:
        return {key: form.written for key, form in self.asked.items()}


def typed_in(posted: QueryDict, question: Question, before: Typed) -> Typed:
    """What was typed in a blank that is now hidden is kept, in case it is called for again."""
    typed = dict(before)
    for name in set(posted.getlist("shown")) & set(question.blanks):
        typed[name] = {
            box: [_storable(text) for text in posted.getlist(box)] for box in boxes_of(name) if box in posted
        }
    if ticks := posted.getlist(BOX):
        typed[TICKS] = {BOX: [*before.get(TICKS, {}).get(BOX, [])[-10:], _storable(ticks[0])]}
    return typed


def _storable(text: str) -> str:
    """PostgreSQL takes no null character. What is cut off here is far past what any blank accepts."""
    return text.replace("\0", "")[:2000]


def typed_from(questions: Mapping[str, Question], written: Mapping[str, Any]) -> dict[str, Typed]:
    """A pack's answers as if they had been typed, with each unusual figure confirmed."""
    typed: dict[str, Typed] = {}
    for key, question in questions.items():
        given = written.get(key, {})
        for name, blank in question.blanks.items():
            if name in given:
                typed.setdefault(key, {})[name] = dict(blank_fields.as_typed(name, blank, given[name]))
    for key, form in Interview(questions, typed).asked.items():
        if doubts := form.questions:
            typed[key][TICKS] = {BOX: [doubts.tick]}
    return typed

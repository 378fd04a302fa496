"""What a starter leaves to each village: its questions, their blanks, and a pack's answers to them.

A blank is named `question.blank`, and has no default. One that is `optional` can be answered `none`.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date
from decimal import Decimal
from typing import Any, Literal

from ordinances import words
from ordinances.model import Faults, Key, Place, Strict, Text, nearest
from ordinances.roles import Role

NONE = "none"
Answer = str | Decimal | int | bool | date | list[str] | list[int] | None
Answers = Mapping[str, Answer]
# A blank's name holds if it was answered with anything but `none` or no. A name with a list holds if the answer
# is, or includes, one of those. `not` and `any` do as they say, and a list holds if all of its parts do.
Test = str | dict[str, Any] | list[Any]


class Blank(Strict):
    label: Text
    hint: str = ""
    kind: Literal[
        "text", "name", "county", "section", "number", "whole", "yes_no", "date", "choice", "choices", "role", "roles"
    ]
    unit: str = ""
    counted_in: str = ""  # The blank whose answer is its unit, if the village chooses that too.
    options: dict[str, Text] = {}
    optional: bool = False
    only_if: Test = []

    @property
    def is_wording(self) -> bool:
        """Whether it only names or cites something, and so gives a rule none of its substance."""
        return self.kind in ("text", "name", "county", "section")

    @property
    def choices(self) -> dict[str, str]:
        if self.kind in ("role", "roles"):
            offices = [role for role in Role if role not in (Role.ADMINISTRATOR, Role.READ_ONLY)]
            return {role.value: role.label.capitalize() for role in offices}
        return self.options

    def read(self, written: Any) -> Answer:
        """The answer, from what a pack's file gives. It raises `ValueError` with what is wanted instead."""
        if written in (None, NONE) and NONE not in self.choices:
            if not self.optional:
                raise ValueError("this needs an answer, and cannot be none.")
            return None
        match self.kind:
            case "number" | "whole":
                return self._figure(written)
            case "choice" | "role":
                return self._chosen(written)
            case "choices" | "roles" if isinstance(written, list) and written:
                return [self._chosen(part) for part in written]
            case "choices" | "roles":
                return [self._chosen(written)]
            case "yes_no" if isinstance(written, bool):
                return written
            case "date" if isinstance(written, date):
                return written
            case "date" if isinstance(written, str):  # A kept version holds its dates as text.
                with suppress(ValueError):
                    return date.fromisoformat(written)
            case "text" | "name" | "county" | "section" if isinstance(written, str) and written.strip():
                return written.strip()
        wanted = {"yes_no": "true or false", "date": "a date such as 2027-01-31"}
        raise ValueError(f"give {wanted.get(self.kind, 'some text, in quotes if it looks like a number')}.")

    def _figure(self, written: Any) -> Decimal | int:
        if isinstance(written, bool) or not isinstance(written, int | float | Decimal) or not 0 <= written < 10**9:
            raise ValueError(f"give a number from 0 up, not {written!r}.")
        if self.kind == "number":
            return Decimal(str(written))
        if written != int(written):
            raise ValueError(f"give a whole number, not {written}.")
        return int(written)

    def _chosen(self, written: Any) -> str:
        if str(written) not in self.choices:
            raise ValueError(f"give {words.listed(self.choices, 'or')}.{nearest(str(written), self.choices)}")
        return str(written)


class Question(Strict):
    """One page of the interview."""

    title: Text
    lead: str = ""
    only_if: Test = []
    blanks: dict[Key, Blank]


def holds(test: Test, answers: Answers) -> bool:
    if isinstance(test, str):
        return answers[test] is not None and answers[test] is not False
    if isinstance(test, list):
        return all(holds(part, answers) for part in test)
    return all(_part_holds(name, wanted, answers) for name, wanted in test.items())


def _part_holds(name: str, wanted: Any, answers: Answers) -> bool:
    if name == "not":
        return not holds(wanted, answers)
    if name == "any":
        return any(holds(part, answers) for part in wanted)
    answer = answers[name]
    given = answer if isinstance(answer, list) else [answer]
    return any(str(option) in given for option in wanted)


def read_answers(questions: Mapping[str, Question], written: Any) -> dict[str, Answer]:
    """Every blank's answer by its name. One that earlier answers make needless is None, and must not be given."""
    if not isinstance(written, dict) or not all(isinstance(part, dict) for part in written.values()):
        raise Faults([(("answers",), "give each question's key, and under it an answer for each of its blanks.")])
    answers: dict[str, Answer] = {}
    faults = list(_unknown_names(questions, written))
    for key, question in questions.items():
        given = written.get(key, {})
        for name, blank in question.blanks.items():
            place = ("answers", key, name)
            is_asked = holds([question.only_if, blank.only_if], answers)
            answers[f"{key}.{name}"] = None
            if is_asked and name in given:
                try:
                    answers[f"{key}.{name}"] = blank.read(given[name])
                except ValueError as error:
                    faults.append((place, str(error)))
            elif is_asked:
                faults.append((place, f"this has no default, and needs an answer: {blank.label}"))
            elif name in given and not faults:  # After a fault, it may only seem needless.
                faults.append((place, "the other answers leave no use for this one. Take it out."))
    if faults:
        raise Faults(faults)
    return answers


def _unknown_names(questions: Mapping[str, Question], written: dict[str, Any]) -> Iterator[tuple[Place, str]]:
    for key, given in written.items():
        if key not in questions:
            yield ("answers", str(key)), f"there is no such question.{nearest(str(key), questions)}"
            continue
        blanks = questions[key].blanks
        for name in given:
            if name not in blanks:
                yield ("answers", key, str(name)), f"there is no such blank.{nearest(str(name), blanks)}"

"""What an ordinance needs to know about a site. The pack declares each fact; the application asks for it."""

from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from typing import Literal, Self

from pydantic import model_validator

from ordinances import words
from ordinances.model import Cited, Key, Text

Value = Decimal | date | str
Facts = Mapping[str, Value | None]


class Fact(Cited):
    label: Text
    question: Text
    kind: Literal["area", "date", "choice"]
    hint: str = ""
    options: dict[Key, Text] = {}
    optional: bool = False
    blank_means: Decimal | None = None
    at_most: Key | None = None
    at_least: Key | None = None
    more_than_zero: bool = False

    @model_validator(mode="after")
    def _options_go_with_a_choice(self) -> Self:
        if (self.kind == "choice") != bool(self.options):
            raise ValueError("a choice needs options, and only a choice has them")
        return self

    def read(self, stored: str) -> Value:
        """The value of a fact that was stored as text."""
        if self.kind == "date":
            return date.fromisoformat(stored)
        return Decimal(stored) if self.kind == "area" else stored

    def spell(self, value: Value) -> str:
        if isinstance(value, date):
            return words.day(value)
        return words.area(value) if isinstance(value, Decimal) else self.options[value]


def contradictions(declared: Mapping[str, Fact], facts: Facts) -> dict[str, str]:
    """A message for each fact that cannot be true together with another."""
    found = {}
    for key, fact in declared.items():
        for other, sign, as_date, as_number in [
            (fact.at_most, 1, "after", "more than"),
            (fact.at_least, -1, "before", "less than"),
        ]:
            value, limit = facts.get(key), facts.get(other or "")
            if other and value and limit and sign * (_rank(value) - _rank(limit)) > 0:
                relation = as_date if fact.kind == "date" else as_number
                found[key] = f"This cannot be {relation} the {declared[other].label.lower()}, {fact.spell(limit)}."
    return found


def _rank(value: Value) -> Decimal:
    return Decimal(value.toordinal() if isinstance(value, date) else value)

"""Conditions on a site's facts. They are data, never code, and three-valued: an unknown fact is not zero."""

import operator
from collections.abc import Iterator
from decimal import Decimal
from typing import Self

from pydantic import Field, model_validator

from ordinances.facts import Facts
from ordinances.model import Key, Strict

COMPARISONS = {"more_than": operator.gt, "at_least": operator.ge, "less_than": operator.lt, "at_most": operator.le}


class Condition(Strict):
    """Exactly one of `all`, `any`, `not`, or a `fact` with one comparison."""

    all_of: tuple["Condition", ...] | None = Field(None, alias="all", min_length=1)
    any_of: tuple["Condition", ...] | None = Field(None, alias="any", min_length=1)
    negated: "Condition | None" = Field(None, alias="not")
    fact: Key | None = None
    more_than: Decimal | None = None
    at_least: Decimal | None = None
    less_than: Decimal | None = None
    at_most: Decimal | None = None

    @model_validator(mode="after")
    def _one_test(self) -> Self:
        shapes = sum(part is not None for part in (self.all_of, self.any_of, self.negated, self.fact))
        if shapes != 1 or len(self._limits()) != (self.fact is not None):
            raise ValueError(f"give one of all, any and not, or a fact with one of {', '.join(COMPARISONS)}")
        return self

    def _limits(self) -> dict[str, Decimal]:
        return {name: limit for name in COMPARISONS if (limit := getattr(self, name)) is not None}

    def holds(self, facts: Facts) -> bool | None:
        """None when the answer turns on a fact that is not known."""
        if self.fact:
            [(name, limit)] = self._limits().items()
            value = facts.get(self.fact)
            return COMPARISONS[name](value, limit) if isinstance(value, Decimal) else None
        if self.negated:
            return None if (answer := self.negated.holds(facts)) is None else not answer
        answers = {part.holds(facts) for part in self.all_of or self.any_of or ()}
        decisive = self.any_of is not None
        if decisive in answers:
            return decisive
        return None if None in answers else not decisive

    def facts_used(self) -> Iterator[str]:
        if self.fact:
            yield self.fact
        for part in self.all_of or self.any_of or filter(None, [self.negated]):
            yield from part.facts_used()


def applies(when: Condition | None, facts: Facts) -> bool:
    """Whether something is known to apply. With no condition it always does."""
    return when is None or when.holds(facts) is True

"""What is known of one site: the facts that were given, and what follows from them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal

from ordinances.facts import Fact, Value
from ordinances.ranges import Range


@dataclass(frozen=True)
class Known:
    """One site's answers, together with the pack's declarations of the facts.

    `asking` is true while the applicant is still answering questions, and a missing answer is then unknown. Afterwards
    a missing yes-or-no means no, and a missing figure takes its fact's `if_absent`. Facts that only staff give are
    never waited for.
    """

    declared: Mapping[str, Fact]
    values: Mapping[str, Value]
    asking: bool = False

    def value(self, key: str) -> Value | None:
        """The fact's value, given or worked out. None if it is not known."""
        fact = self.declared[key]
        if fact.means:
            return fact.means.holds(self)
        if fact.formula:
            return fact.formula.range(self).exact
        if key in self.values:
            return self.values[key]
        if self.asking and fact.of != "staff":
            return None
        if fact.kind == "yes_no":
            return False
        return fact.if_absent

    def may_still_be_given(self, key: str) -> bool:
        """Whether a fact that has no value yet could get one from a later question."""
        return self.asking and self.declared[key].of != "record"

    def range(self, key: str) -> Range:
        """The least and the most that a figure could be."""
        fact = self.declared[key]
        if fact.formula:
            return fact.formula.range(self)
        value = self.value(key)
        if isinstance(value, Decimal):
            return Range.of(value)
        if fact.most:
            return Range(most=fact.most)
        return Range()

    def rows(self, table: str) -> list["Known"] | None:
        """Each row of a table, together with the site's other facts. None if the table was not given."""
        rows = self.values.get(table)
        if not isinstance(rows, list):
            return None
        return [self.including(row) for row in rows]

    def including(self, more: Mapping[str, Value]) -> "Known":
        return replace(self, values={**self.values, **more})

    def wanted(self, key: str) -> Iterator[str]:
        """The facts that would have to be asked in order to know this one."""
        fact = self.declared.get(key)
        if fact is None:
            return
        if fact.means:
            yield from fact.means.wanted(self)
        elif fact.formula:
            yield from fact.formula.wanted(self)
        elif self.value(key) is None:
            yield key

    def in_order(self, keys: Iterable[str]) -> list[str]:
        """These keys without repeats, in the order in which the pack declares them."""
        chosen = set(keys)
        return [key for key in self.declared if key in chosen]

    def _is_worth_showing(self, key: str, value: Value) -> bool:
        fact = self.declared[key]
        if fact.of == "record" or value is False:
            return False
        if fact.optional:
            return value != 0
        return value != fact.if_absent

    def spelled(self, keys: Iterable[str] | None = None) -> list[tuple[str, str]]:
        """The label and the value in words of each of these facts that is known.

        With no keys, it takes the facts that were given, except each "no" and each figure left at its default.
        """
        if keys is None:
            keys = [key for key, value in self.values.items() if self._is_worth_showing(key, value)]
        spelled = []
        for key in self.in_order(keys):
            text = self._in_words(key)
            if text is not None:
                spelled.append((self.declared[key].label, text))
        return spelled

    def _in_words(self, key: str) -> str | None:
        fact = self.declared[key]
        rows = self.rows(key)
        if rows is not None:
            lines = []
            for row in rows:
                cells = [f"{label}: {text}" for label, text in row.spelled(fact.columns)]
                lines.append("; ".join(cells))
            return "\n".join(lines) or "None"
        value = self.value(key)
        if value is None:
            return None
        # An optional figure of the site that was left empty is kept as zero, but nobody said "0".
        if value == 0 and fact.optional and fact.of == "site":
            return "None"
        return fact.spell(value)

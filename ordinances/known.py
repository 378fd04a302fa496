"""What is known of one site: the facts that were given, and what follows from them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal

from ordinances.facts import Fact, Value
from ordinances.ranges import Range


@dataclass(frozen=True)
class Known:
    """Once the asking is over, a yes-or-no that was not given is no, and a claim that was not made is not made.

    While `asking`, they are unknown too, unless they are not the applicant's to give.
    """

    declared: Mapping[str, Fact]
    values: Mapping[str, Value]
    asking: bool = False

    def value(self, key: str) -> Value | None:
        fact = self.declared[key]
        if fact.means:
            return fact.means.holds(self)
        if fact.formula:
            return fact.formula.range(self).exact
        if key in self.values:
            return self.values[key]
        if self.asking and fact.of != "staff":
            return None
        return False if fact.kind == "yes_no" else fact.if_absent

    def range(self, key: str) -> Range:
        fact = self.declared[key]
        if fact.formula:
            return fact.formula.range(self)
        value = self.value(key)
        return Range.of(value) if isinstance(value, Decimal) else Range(most=fact.most) if fact.most else Range()

    def rows(self, table: str) -> list["Known"] | None:
        """Each row, with the site's facts behind it."""
        rows = self.values.get(table)
        return [self.including(row) for row in rows] if isinstance(rows, list) else None

    def including(self, more: Mapping[str, Value]) -> "Known":
        return replace(self, values={**self.values, **more})

    def wanted(self, key: str) -> Iterator[str]:
        """What would have to be asked in order to know this."""
        fact = self.declared.get(key)
        if fact and (source := fact.means or fact.formula):
            yield from source.wanted(self)
        elif fact and self.value(key) is None:
            yield key

    def in_order(self, keys: Iterable[str]) -> list[str]:
        chosen = set(keys)
        return [key for key in self.declared if key in chosen]

    def _is_news(self, key: str, value: Value) -> bool:
        fact = self.declared[key]
        return fact.of != "record" and value is not False and value != (0 if fact.optional else fact.if_absent)

    def spelled(self, keys: Iterable[str] | None = None) -> list[tuple[str, str]]:
        """Labels and values of the facts that are known. By default, those given, less any "no"."""
        if keys is None:
            keys = [key for key, value in self.values.items() if self._is_news(key, value)]
        rows = []
        for key in self.in_order(keys):
            fact, table = self.declared[key], self.rows(key)
            if table is not None:
                lines = ["; ".join(f"{a}: {b}" for a, b in row.spelled(fact.columns)) for row in table]
                rows.append((fact.label, "\n".join(lines) or "None"))
            elif (value := self.value(key)) is not None:
                # An optional figure of the site that was left empty is kept as zero, but nobody said "0".
                left_empty = value == 0 and fact.optional and fact.of == "site"
                rows.append((fact.label, "None" if left_empty else fact.spell(value)))
        return rows

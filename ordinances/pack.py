"""One version of one village's ordinance."""

from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import date
from typing import Self

from pydantic import model_validator

from ordinances.clocks import Clock
from ordinances.facts import Fact, Value
from ordinances.model import Cited, Key, Strict, Text
from ordinances.permit_rules import PermitRules

Place = tuple[str, ...]


class Option(Strict):
    label: Text
    effect: Text


class Reading(Cited):
    """A place where the text can be read more than one way, and the village must choose."""

    question: Text
    conflict: Text
    default: Key
    options: dict[Key, Option]

    @model_validator(mode="after")
    def _default_is_an_option(self) -> Self:
        if self.default not in self.options:
            raise ValueError(f"the default {self.default!r} is not among the options")
        return self


class Pack(Strict):
    effective: date
    village: Text
    title: Text
    readings: dict[Key, Reading] = {}
    facts: dict[Key, Fact]
    clocks: dict[str, Clock]
    permits: dict[Key, PermitRules]

    def readings_with(self, chosen: Mapping[str, str]) -> dict[str, str]:
        """The village's choices, and the default wherever it has made none."""
        return {
            key: chosen[key] if chosen.get(key) in reading.options else reading.default
            for key, reading in self.readings.items()
        }

    def read_facts(self, stored: Mapping[str, str]) -> dict[str, Value]:
        return {key: fact.read(stored[key]) for key, fact in self.facts.items() if key in stored}

    def spell_facts(self, stored: Mapping[str, str]) -> list[tuple[str, str]]:
        facts = self.read_facts(stored).items()
        return [(self.facts[key].label, self.facts[key].spell(value)) for key, value in facts if value]

    def loose_ends(self) -> Iterator[tuple[Place, str]]:
        """Each reference to something that the pack does not declare."""
        for key, clock in self.clocks.items():
            if isinstance(clock.length, dict):
                reading = self.readings.get(clock.reading or "")
                if not reading or set(reading.options) != set(clock.length):
                    yield ("clocks", key, "length"), f"give one length for each option of reading {clock.reading!r}"
        for key, fact in self.facts.items():
            for other in filter(None, [fact.at_least, fact.at_most]):
                if other not in self.facts or self.facts[other].kind != fact.kind or fact.kind == "choice":
                    yield ("facts", key), f"{other!r} is not a fact that this one can be compared with"
        for key, permit in self.permits.items():
            for message in self._loose_ends_of(permit):
                yield ("permits", key), message

    def _loose_ends_of(self, permit: PermitRules) -> Iterator[str]:
        clauses, items = list(permit.clauses()), [item for part in permit.plan for item in part.items]
        rounds = [*permit.first_round.model_dump().values(), *permit.after_information.model_dump().values()]
        for clock in filter(None, [*rounds, permit.term.clock, *(clause.clock for clause in clauses)]):
            if clock not in self.clocks:
                yield f"there is no clock {clock!r}"
        conditions = filter(None, [*(clause.when for clause in clauses), *(item.when for item in items)])
        wanted = {fact: "area" for when in conditions for fact in when.facts_used()}
        if permit.term.or_until:
            wanted[permit.term.or_until] = "date"
        for fact, kind in wanted.items():
            if fact not in self.facts or self.facts[fact].kind != kind:
                yield f"there is no {kind} fact {fact!r}"
        for keys in [clause.key for clause in clauses], [item.key for item in items]:
            yield from (f"the key {key!r} is used twice" for key, uses in Counter(keys).items() if uses > 1)
        for clause in clauses:
            if ("{period}" in clause.text) != bool(clause.clock):
                yield f"clause {clause.key!r} needs both a clock and {{period}} in its text, or neither"

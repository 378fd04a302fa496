"""One version of one village's ordinance."""

import re
from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from ordinances import facts
from ordinances.appeals import Appeals
from ordinances.clauses import FileKind
from ordinances.clocks import Clock
from ordinances.facts import BadFact, Fact
from ordinances.hydrology import Hydrology
from ordinances.known import Known
from ordinances.model import Cited, Key, Strict, Text
from ordinances.permit_rules import PermitRules, Roles
from ordinances.screening import Screening

CLOCK_IN_TEXT = re.compile(r"\{([^{}]*)\}")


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


class PreliminaryReview(Cited):
    by: Roles
    caution: Text


class Procedure(Strict):
    """What holds for an application as a whole. Each text is the section that says so."""

    files: dict[Key, FileKind] = {}
    owner_signs: Text | None = None
    all_permits_together: Text | None = None
    holds_up_zoning: Text | None = None
    preliminary_review: PreliminaryReview | None = None


class Example(Strict):
    why: Text
    ask: dict[str, Any]
    expect: dict[str, Any]


class Examples(Strict):
    defaults: dict[str, Any] = {}
    cases: tuple[Example, ...]


class Pack(Strict):
    effective: date
    village: Text
    title: Text
    readings: dict[Key, Reading] = {}
    facts: dict[Key, Fact]
    clocks: dict[str, Clock]
    procedure: Procedure = Procedure()
    appeals: Appeals | None = None
    permits: dict[Key, PermitRules] = Field(min_length=1)
    examples: dict[Literal["deadline", "forfeiture", "screening", "standards"], Examples] = {}

    @property
    def is_dated(self) -> bool:
        return self.effective != date.min

    @property
    def gives_interest(self) -> bool:
        powers = [rules.enforcement.abatement.values() for rules in self.permits.values() if rules.enforcement]
        return any(power.interest for some in powers for power in some)

    def readings_with(self, chosen: Mapping[str, str]) -> dict[str, str]:
        """The village's choices, and the default wherever it has made none."""
        return {
            key: chosen[key] if chosen.get(key) in reading.options else reading.default
            for key, reading in self.readings.items()
        }

    def with_periods(self, text: str, readings: Mapping[str, str]) -> str:
        return CLOCK_IN_TEXT.sub(lambda name: self.clocks[name[1]].period(readings), text)

    @property
    def rainfall_left_open(self) -> list[Hydrology]:
        """Those calculations for which the village must enter the storms."""
        return [one.hydrology for one in self.permits.values() if one.hydrology and one.hydrology.rainfall_from]

    def known(self, *stored: Mapping[str, Any], asking: bool = False) -> Known:
        """From facts as they are stored. One that only another version of the ordinance knows is passed over."""
        values: dict[str, facts.Value] = {}
        for key, raw in (entry for some in stored for entry in some.items()):
            try:
                values |= facts.read(self.facts, {key: raw})
            except BadFact:
                continue
        return Known(self.facts, values, asking)

    def screen(self, known: Known) -> dict[str, Screening]:
        return {key: rules.screen(known) for key, rules in self.permits.items()}

    def files_for(self, permits: Iterable[str], known: Known | None = None) -> dict[str, FileKind]:
        """What an application for these permits sends. With nothing known, all that it could."""
        kinds = {
            key: kind for permit in permits for key, kind in self.permits[permit].files.items()
        } | self.procedure.files
        fitting = [(key, kind) for key, kind in kinds.items() if known is None or kind.applies(known)]
        return dict(sorted(fitting, key=lambda entry: not entry[1].required))

"""Is this permit needed? The first rule that holds decides."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, Literal, TypeVar

from ordinances.conditions import Conditional, candidates
from ordinances.known import Known
from ordinances.model import Key, Text
from ordinances.reasons import Reason, Rule

Entry = TypeVar("Entry", bound=Conditional)


class Outcome(StrEnum):
    REQUIRED = "required"
    NOT_REQUIRED = "not_required"
    STAFF_DECIDES = "staff_decides"
    NEED_FACTS = "need_facts"

    @property
    def label(self) -> str:
        return {"required": "Needed", "not_required": "Not needed", "staff_decides": "The village decides"}.get(
            self, "More facts needed"
        )


class ScreeningRule(Rule):
    outcome: Literal["required", "not_required", "staff_decides"]
    still_applies: tuple[Key, ...] = ()

    @property
    def label(self) -> str:
        return Outcome(self.outcome).label


class PlanKind(Conditional):
    key: Key
    name: Text
    cite: Text


@dataclass(frozen=True)
class Screening:
    outcome: Outcome
    reasons: list[Reason]
    plan: PlanKind | None
    still_applies: tuple[str, ...]
    wanted: list[str]

    @property
    def open_question(self) -> str:
        return self.reasons[0].text if self.outcome == Outcome.STAFF_DECIDES else ""

    def as_json(self) -> dict[str, Any]:
        answer = {
            "outcome": self.outcome.value,
            "citations": list(dict.fromkeys(reason.cite for reason in self.reasons)),
            "why": " ".join(map(str, self.reasons)),
        }
        extras = {"plan": self.plan and self.plan.key, "still_applies": list(self.still_applies), "needs": self.wanted}
        return answer | {key: value for key, value in extras.items() if value}


def screen(rules: Sequence[ScreeningRule], plans: Sequence[PlanKind], known: Known) -> Screening:
    possible = candidates(rules, known)
    decider = possible[-1]
    wanted = _wanted(possible, [(rule.outcome, rule.still_applies) for rule in possible], known)
    if len({rule.outcome for rule in possible}) > 1:
        labels = ", ".join(known.declared[key].label.lower() for key in wanted)
        reason = Reason(f"The answer turns on facts that were not given: {labels}.", possible[0].cite, [])
        return Screening(Outcome.NEED_FACTS, [reason], None, (), wanted)

    reasons = [decider.reason(known)]
    if decider.when is None:
        # Nothing else held, so every figure that was weighed is part of the reason.
        weighed = [key for rule in rules if rule.outcome != decider.outcome for key in rule.facts_behind(known)]
        limits = _limits([rule for rule in rules if Outcome(rule.outcome) == Outcome.REQUIRED], known)
        if Outcome(decider.outcome) != Outcome.NOT_REQUIRED:
            limits = {}
        facts = [(label, value + limits.get(label, "")) for label, value in known.spelled(weighed)]
        reasons = [replace(reasons[0], facts=facts)]
    elif Outcome(decider.outcome) == Outcome.REQUIRED:
        also = [rule for rule in rules if rule.when and rule.outcome == decider.outcome and rule.applies(known)]
        reasons = [rule.reason(known) for rule in also]
    plan = None
    if Outcome(decider.outcome) != Outcome.NOT_REQUIRED:
        kinds = candidates(plans, known)
        plan = kinds[0] if len(kinds) == 1 else None
        wanted = known.in_order([*wanted, *_wanted(kinds, [kind.key for kind in kinds], known)])
    return Screening(Outcome(decider.outcome), reasons, plan, decider.still_applies, wanted)


def _limits(rules: Sequence[ScreeningRule], known: Known) -> dict[str, str]:
    """For each rule that begins with a figure, that figure's limit, by its label."""
    firsts = [next(rule.when.leaves(), None) for rule in rules if rule.when]
    return {
        fact.label: f", against a limit of {fact.spell(leaf.comparison[1].range(known).exact)}"
        for leaf in firsts
        if leaf and leaf.fact and leaf.comparison and (fact := known.declared[leaf.fact])
    }


def _wanted(possible: Iterable[Entry], answers: list[Any], known: Known) -> list[str]:
    """An undecided entry matters only if something after it would give another answer."""
    return known.in_order(
        key
        for place, entry in enumerate(possible)
        if any(later != answers[place] for later in answers[place:])
        for key in entry.wanted(known)
    )

"""Holding a plan's figures against the ordinance's performance standards."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum
from typing import Any, Literal, Self

from pydantic import model_validator

from ordinances.conditions import Condition, Quantity, candidates
from ordinances.known import Known
from ordinances.model import Cited, Key, Text
from ordinances.ranges import Range
from ordinances.reasons import Rule

Relief = Literal["mep", "waiver", "variance", "off_site", "fee_in_lieu"]


class Result(StrEnum):
    """From the gravest down: the gravest row governs a table."""

    FAIL = "fail"
    NEED_FACTS = "need_facts"
    STAFF_DECIDES = "staff_decides"
    PASS = "pass"
    EXEMPT = "exempt"


class Exemption(Rule):
    result: Literal["exempt", "staff_decides"] = "exempt"


class Standard(Cited):
    """It compares `proposed` with a limit, or has a `test`, or is only a `finding` for the reviewer to make."""

    key: Key
    title: Text
    requires: Text
    unless: tuple[Exemption, ...] = ()

    each: Key | None = None
    where: Condition | None = None
    per: Key | None = None

    proposed: Key | None = None
    at_least: Quantity | None = None
    at_most: Quantity | None = None
    also_met: Rule | None = None
    test: Condition | None = None
    finding: bool = False

    # When the reviewer may read a missing figure from the plan itself.
    seen_on_plan: Condition | bool = False
    advisory: bool = False
    relief: tuple[Relief, ...] = ()

    @model_validator(mode="after")
    def _one_measure(self) -> Self:
        limits = bool(self.at_least) + bool(self.at_most)
        if limits != bool(self.proposed) or (self.proposed and self.test):
            raise ValueError("give `proposed` with one of at_least and at_most, or a `test`")
        if not (self.proposed or self.test or self.finding):
            raise ValueError("a standard with nothing to measure must be a `finding`")
        if (self.where or self.per) and not self.each:
            raise ValueError("`where` and `per` go with `each`")
        return self

    def words(self, known: Known) -> str:
        """What it requires. `{limit}` stands for a limit that is one plain number."""
        limit = self.at_least or self.at_most
        spelled = known.declared[self.proposed].spell(limit.number) if self.proposed and limit else ""
        return self.requires.replace("{limit}", spelled)

    def wanted(self, known: Known) -> Iterator[str]:
        """Every fact that could bear on it, for a form to ask."""
        possible = candidates(self.unless, known)
        if possible and possible[-1].applies(known) and possible[-1].result == "exempt":
            return
        for part in *possible, self.at_least, self.at_most, self.also_met, self.test:
            yield from part.wanted(known) if part else ()
        for key in self.proposed, self.each:
            yield from known.wanted(key or "")


@dataclass(frozen=True)
class Check:
    standard: Standard
    result: Result
    why: str
    cite: str
    required: Decimal | None = None
    required_in_words: str = ""
    proposed_in_words: str = ""
    # A plain matter of judgment, as against a gap in the text or a missing figure.
    routine: bool = False
    # The figure misses. Only an exemption that has not been shown keeps that from being the result.
    short: bool = False

    def as_json(self) -> dict[str, Any]:
        required = None if self.required is None else float(self.required)
        return {
            "result": self.result.value,
            "required": required,
            "proposed": self.proposed_in_words,
            "citations": [self.cite],
            "why": self.why,
        }


def check(standard: Standard, known: Known, stricter: Decimal | None = None) -> Check:
    """`stricter` is a limit that the reviewer has set for this site. It sets the exemptions aside."""
    if stricter is not None:
        standard = standard.model_copy(update={"unless": (), "also_met": None})
    whole = _check_one(standard, known, stricter)
    if not standard.each or whole.result == Result.EXEMPT:
        return whole
    rows = known.rows(standard.each)
    table = known.declared[standard.each].label
    if rows == [] and not standard.where:
        return Check(standard, Result.EXEMPT, f"{table}: the plan has none.", standard.cite)
    chosen = [row for row in rows or () if standard.where is None or standard.where.holds(row) is not False]
    checks = [_named(_check_one(standard, row, stricter), row, standard.per) for row in chosen]
    covered = {_name(row, standard.per).casefold() for row in chosen}
    left_out = {name for row in rows or () if (name := _name(row, standard.per)).casefold() not in covered}
    if left_out or not chosen:
        if whole.result == Result.STAFF_DECIDES:
            return whole
        at = f" for {', '.join(sorted(left_out))}" if any(left_out) else ""
        checks.append(Check(standard, Result.NEED_FACTS, f"{table}: the figures{at} are not given.", standard.cite))
    gravest, *rest = sorted(checks, key=lambda one: (list(Result).index(one.result), -(one.required or 0)))
    # Every row at fault is named, so that a finding on the whole is made with all of them in view.
    also = [f" Also {_in_brief(one)}" for one in rest if one.result not in (Result.PASS, Result.EXEMPT)]
    return replace(gravest, why=gravest.why + "".join(also), short=any(one.short for one in checks))


def _in_brief(one: Check) -> str:
    if one.result == Result.FAIL and one.required_in_words:
        return f"missed: {one.proposed_in_words}, against {one.required_in_words.lower()}."
    return f"open: {one.why} {one.proposed_in_words}".strip()


def _name(row: Known, per: str | None) -> str:
    return str(row.value(per) or "") if per else ""


def _named(one: Check, row: Known, per: str | None) -> Check:
    name = _name(row, per)
    return (
        replace(one, why=f"{name}: {one.why}", proposed_in_words=f"{one.proposed_in_words} at {name}") if name else one
    )


def _check_one(standard: Standard, known: Known, stricter: Decimal | None) -> Check:
    measured = _measure(standard, known, stricter)
    possible = candidates(standard.unless, known)
    # A clear exemption comes before a question for staff.
    certain = sorted((rule for rule in standard.unless if rule.applies(known)), key=lambda rule: rule.result)
    if certain:
        rule = certain[0]
        if rule.result == "exempt":
            measured = replace(measured, required=None, required_in_words="")
        return replace(measured, result=Result(rule.result), why=rule.words(known), cite=rule.cite, routine=False)
    open_question = any(rule.result == "staff_decides" for rule in possible)
    if (possible and measured.result == Result.FAIL) or (open_question and measured.result == Result.PASS):
        return replace(
            measured, result=Result.NEED_FACTS, why=_missing(standard, known), short=measured.result == Result.FAIL
        )
    return measured


def _measure(standard: Standard, known: Known, stricter: Decimal | None) -> Check:
    requires = standard.words(known)
    outcome = Check(standard, Result.PASS, requires, standard.cite)
    met: bool | None = standard.test.holds(known) if standard.test else True
    if standard.proposed and (limit := standard.at_least or standard.at_most):
        fact, floor = known.declared[standard.proposed], bool(standard.at_least)
        required = limit.range(known)
        if stricter is not None:
            required = (required.greater if floor else required.lesser)(Range.of(stricter))
        proposed = known.range(standard.proposed)
        met = proposed.at_least(required) if floor else proposed.at_most(required)
        if proposed.exact is None:
            met = None
        bound = f"{'At least' if floor else 'At most'} {fact.spell(required.exact)}" * (required.exact is not None)
        outcome = replace(
            outcome, required=required.exact, required_in_words=bound, proposed_in_words=fact.spell(proposed.exact)
        )
    if not met and standard.also_met:
        if standard.also_met.applies(known):
            met, outcome = True, replace(outcome, why=standard.also_met.words(known))
        elif any(standard.also_met.wanted(known)):
            met, outcome = None, replace(outcome, short=met is False)
    if met is None:
        seen = standard.seen_on_plan if isinstance(standard.seen_on_plan, bool) else standard.seen_on_plan.holds(known)
        return replace(
            outcome, result=Result.NEED_FACTS, why=requires if seen else _missing(standard, known), routine=bool(seen)
        )
    if not met:
        return replace(outcome, result=Result.FAIL)
    return replace(outcome, result=Result.STAFF_DECIDES, routine=True) if standard.finding else outcome


def _missing(standard: Standard, known: Known) -> str:
    labels = [known.declared[key].label.lower() for key in known.in_order(standard.wanted(known))]
    return f"{standard.words(known)} Not given: {', '.join(labels) or 'a figure that this needs'}."

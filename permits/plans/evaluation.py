"""The standards check, with the applicant's explanations and the reviewer's findings beside each result."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from ordinances.conditions import Condition
from ordinances.known import Known
from ordinances.permit_rules import PermitRules
from ordinances.standards import Check, Result, Standard, check
from permits.plans.models import Finding, Requirement

Kind = Finding.Kind
NEED_EXPLANATION = (Kind.MEP, Kind.WAIVER)
ONE_FOOT = re.compile(r"(?<![\d.,])1 feet")
LOOKS = {
    Result.PASS: ("Passes", "good"),
    Result.FAIL: ("Misses", "alarm"),
    Result.EXEMPT: ("Does not apply", "plain"),
    Result.STAFF_DECIDES: ("Reviewer decides", "active"),
    Result.NEED_FACTS: ("Figure needed", "waiting"),
}


@dataclass(frozen=True)
class Line:
    """`causes` are the answers behind a miss or a gap: each one's key, and the answer in words if it needs naming."""

    check: Check
    explanation: str = ""
    finding: Finding | None = None
    causes: tuple[tuple[str, str], ...] = ()

    @property
    def key(self) -> str:
        return self.check.standard.key

    @property
    def basis(self) -> str:
        check = self.check
        return " | ".join([check.result, check.required_in_words, check.proposed_in_words, check.why, self.explanation])

    @property
    def falls_short(self) -> bool:
        return self.check.result == Result.FAIL or self.check.short

    @property
    def is_miss(self) -> bool:
        return self.falls_short or bool(self.finding and self.finding.kind == Kind.NOT_MET)

    @property
    def is_resolved(self) -> bool:
        """A goal is advice, and holds up nothing."""
        if self.finding:
            return self.finding.kind != Kind.NOT_MET or self.check.standard.advisory
        return self.check.result in (Result.PASS, Result.EXEMPT) or self.check.standard.advisory

    @property
    def awaits_judgment(self) -> bool:
        """Nothing is wrong or missing. The reviewer has only to say that it is met."""
        return self.check.routine and not self.finding and not self.is_resolved

    def as_row(self) -> dict[str, Any]:
        """For a table, and for keeping with a decision."""
        check, finding = self.check, self.finding
        label, tone = ("Reviewer confirms", "plain") if check.routine else LOOKS[check.result]
        if check.standard.advisory and check.result == Result.FAIL:
            label, tone = "Goal not reached", "waiting"
        if finding:
            label, tone = str(finding), "alarm" if finding.kind == Kind.NOT_MET else "good"
        return {
            "key": self.key,
            "title": check.standard.title,
            "cite": check.cite,
            "why": check.why,
            "required": ONE_FOOT.sub("1 foot", check.required_in_words),
            "proposed": ONE_FOOT.sub("1 foot", check.proposed_in_words),
            "causes": [said for _, said in self.causes if said],
            "figure": self.causes[0][0] if self.causes else "",
            "settled": not finding and (check.routine or check.result == Result.PASS),
            "exempt": check.result == Result.EXEMPT and not finding,
            "label": label,
            "tone": tone,
            "explanation": self.explanation,
            "reasons": finding.reasons if finding else "",
            "relieved": bool(finding and finding.kind not in (Kind.MET, Kind.NOT_MET)),
        }


def evaluate(
    rules: PermitRules,
    known: Known,
    explanations: Mapping[str, str],
    findings: Iterable[Finding] = (),
    requirements: Iterable[Requirement] = (),
    *,
    unread: bool = False,
) -> list[Line]:
    """An `unread` plan is one whose figures nobody has entered. Its silence exempts it from nothing."""
    in_force = sorted((one for one in requirements if not one.withdrawn), key=lambda one: one.pk)
    stricter = {one.standard: one for one in in_force if one.figure is not None}
    cite = rules.cites.stricter_requirements or rules.cite
    checks = []
    for standard in rules.standards:
        if tighter := stricter.get(standard.key):
            standard = standard.model_copy(update={"requires": tighter.text, "cite": cite})
        checks.append(check(standard, known, tighter.figure if tighter else None))
        if unread and checks[-1].result in (Result.PASS, Result.EXEMPT) and _turns_on_the_plan(standard, known):
            checks[-1] = Check(standard, Result.STAFF_DECIDES, standard.words(known), standard.cite, routine=True)
    for one in (one for one in in_force if one.figure is None):
        added = Standard(
            key=f"stricter_{one.pk}", title="Stricter requirement", requires=one.text, cite=cite, finding=True
        )
        checks.append(check(added, known))

    latest = {finding.standard: finding for finding in sorted(findings, key=lambda finding: finding.pk)}
    lines = [Line(one, explanations.get(one.standard.key, ""), causes=_causes(one, known)) for one in checks]
    lines = [
        replace(line, finding=finding) if (finding := latest.get(line.key)) and finding.basis == line.basis else line
        for line in lines
    ]
    if off_site_qualifies(lines):
        return lines
    return [replace(one, finding=None) if one.finding and one.finding.kind == Kind.OFF_SITE else one for one in lines]


def off_site_qualifies(lines: Iterable[Line]) -> bool:
    return any(
        line.key == "off_site" and line.check.result != Result.EXEMPT and line.finding and line.finding.kind == Kind.MET
        for line in lines
    )


def _causes(one: Check, known: Known) -> tuple[tuple[str, str], ...]:
    standard = one.standard
    if one.routine or one.result not in (Result.FAIL, Result.NEED_FACTS):
        return ()
    if one.result == Result.FAIL and standard.test and not standard.each:
        return tuple((key, _answer(key, known)) for key in dict.fromkeys(_at_fault(standard.test, known, True)))
    missing = known.in_order(standard.wanted(known)) if one.result == Result.NEED_FACTS else []
    keys = [key for key in (standard.each, *missing, standard.proposed) if key]
    return ((keys[0], ""),) if keys else ()


def _at_fault(test: Condition, known: Known, wanted: bool) -> Iterator[str]:
    if test.holds(known) is (not wanted):
        yield from filter(None, [test.fact])
        for part in test.parts:
            yield from _at_fault(part, known, wanted != bool(test.negated))


def _answer(key: str, known: Known) -> str:
    fact, value = known.declared[key], known.value(key)
    if fact.kind == "yes_no" and not fact.is_derived:
        return f"“{fact.label}” is {'ticked' if value else 'not ticked'}."
    return f"{fact.label}: {fact.spell(value)}."


def _turns_on_the_plan(standard: Standard, known: Known) -> bool:
    return any(known.declared[key].of == "plan" for key in standard.wanted(replace(known, asking=True)))

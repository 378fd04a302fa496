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
# These findings can be made only once the applicant has explained the miss in writing.
NEED_EXPLANATION = (Kind.MEP, Kind.WAIVER)
ONE_FOOT = re.compile(r"(?<![\d.,])1 feet")
# Each result's label, and the CSS class that colors it.
LOOKS = {
    Result.PASS: ("Passes", "good"),
    Result.FAIL: ("Falls short", "alarm"),
    Result.EXEMPT: ("Does not apply", "plain"),
    Result.STAFF_DECIDES: ("Reviewer decides", "active"),
    Result.NEED_FACTS: ("Figure needed", "waiting"),
}


@dataclass(frozen=True)
class Line:
    """One standard's result, with the applicant's explanation and the reviewer's finding.

    `causes` are the answers behind a miss or a gap: each one's key, and the answer in words if it needs naming.
    """

    check: Check
    explanation: str = ""
    finding: Finding | None = None
    causes: tuple[tuple[str, str], ...] = ()

    @property
    def key(self) -> str:
        return self.check.standard.key

    @property
    def basis(self) -> str:
        """Everything that a finding rests on. It is stored with the finding, which lapses if this changes."""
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
        """Whether approval can go ahead. An `advisory` standard is only a goal, and holds up nothing."""
        if self.finding:
            return self.finding.kind != Kind.NOT_MET or self.check.standard.advisory
        return self.check.result in (Result.PASS, Result.EXEMPT) or self.check.standard.advisory

    @property
    def awaits_judgment(self) -> bool:
        """Nothing is wrong or missing. The reviewer has only to say that it is met."""
        return self.check.routine and not self.finding and not self.is_resolved

    def _label_and_tone(self) -> tuple[str, str]:
        if self.finding and self.finding.kind == Kind.NOT_MET:
            return str(self.finding), "alarm"
        if self.finding:
            return str(self.finding), "good"
        if self.check.standard.advisory and self.check.result == Result.FAIL:
            return "Goal not reached", "waiting"
        if self.check.routine:
            return "Reviewer will check", "plain"
        return LOOKS[self.check.result]

    def as_row(self) -> dict[str, Any]:
        """The line as plain data, to show in a table and to store with a decision."""
        check = self.check
        finding = self.finding
        label, tone = self._label_and_tone()
        figure = ""
        if self.causes:
            figure, _ = self.causes[0]
        return {
            "key": self.key,
            "title": check.standard.title,
            "cite": check.cite,
            "why": check.why,
            "required": ONE_FOOT.sub("1 foot", check.required_in_words),
            "proposed": ONE_FOOT.sub("1 foot", check.proposed_in_words),
            "causes": [answer for _, answer in self.causes if answer],
            "figure": figure,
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
    """Check a plan against each standard and each stricter requirement, and attach the findings that still hold.

    An `unread` plan is one whose figures nobody has entered. A missing figure never makes it exempt.
    """
    latest = {finding.standard: finding for finding in sorted(findings, key=lambda finding: finding.pk)}
    lines = []
    for checked in _checks(rules, known, requirements, unread=unread):
        line = Line(checked, explanations.get(checked.standard.key, ""), causes=_causes(checked, known))
        finding = latest.get(line.key)
        if finding and finding.basis == line.basis:
            line = replace(line, finding=finding)
        lines.append(line)

    if not off_site_qualifies(lines):
        # A standard cannot be met by an off-site facility that does not itself qualify.
        for place, line in enumerate(lines):
            if line.finding and line.finding.kind == Kind.OFF_SITE:
                lines[place] = replace(line, finding=None)
    return lines


def _checks(rules: PermitRules, known: Known, requirements: Iterable[Requirement], *, unread: bool) -> list[Check]:
    """The ordinance's standards, with any stricter figures, and then the requirements that are only in words."""
    with_a_figure = {}
    in_words = []
    for requirement in sorted(requirements, key=lambda requirement: requirement.pk):
        if requirement.withdrawn:
            continue
        if requirement.figure is None:
            in_words.append(requirement)
        else:
            with_a_figure[requirement.standard] = requirement

    cite = rules.cites.stricter_requirements or rules.cite
    checks = []
    for standard in rules.standards:
        stricter_figure = None
        if stricter := with_a_figure.get(standard.key):
            standard = standard.model_copy(update={"requires": stricter.text, "cite": cite})
            stricter_figure = stricter.figure
        checked = check(standard, known, stricter_figure)
        if unread and checked.result in (Result.PASS, Result.EXEMPT) and _turns_on_the_plan(standard, known):
            checked = Check(standard, Result.STAFF_DECIDES, standard.words(known), standard.cite, routine=True)
        checks.append(checked)
    for requirement in in_words:
        key = f"stricter_{requirement.pk}"
        added = Standard(key=key, title="Stricter requirement", requires=requirement.text, cite=cite, finding=True)
        checks.append(check(added, known))
    return checks


def off_site_qualifies(lines: Iterable[Line]) -> bool:
    """Whether the reviewer has found that the off-site facility meets the ordinance's conditions for one."""
    for line in lines:
        if line.key == "off_site" and line.check.result != Result.EXEMPT and line.finding:
            return line.finding.kind == Kind.MET
    return False


def _causes(checked: Check, known: Known) -> tuple[tuple[str, str], ...]:
    """The answers that fail a standard's test, or else the one figure that the applicant should look at."""
    standard = checked.standard
    if checked.routine or checked.result not in (Result.FAIL, Result.NEED_FACTS):
        return ()
    if checked.result == Result.FAIL and standard.test and not standard.each:
        answers = {key: _answer(key, known) for key in _at_fault(standard.test, known, wanted=True)}
        return tuple(answers.items())

    missing = []
    if checked.result == Result.NEED_FACTS:
        missing = known.in_order(standard.wanted(known))
    for key in (standard.each, *missing, standard.proposed):
        if key:
            return ((key, ""),)
    return ()


def _at_fault(test: Condition, known: Known, wanted: bool) -> Iterator[str]:
    """The facts that keep a test from coming out as `wanted`."""
    holds = test.holds(known)
    if holds is None or holds == wanted:
        return
    if test.fact:
        yield test.fact
    if test.negated:
        wanted = not wanted
    for part in test.parts:
        yield from _at_fault(part, known, wanted)


def _answer(key: str, known: Known) -> str:
    fact = known.declared[key]
    value = known.value(key)
    if fact.kind != "yes_no" or fact.is_derived:
        return f"{fact.label}: {fact.spell(value)}."
    if value:
        return f"“{fact.label}” is ticked."
    return f"“{fact.label}” is not ticked."


def _turns_on_the_plan(standard: Standard, known: Known) -> bool:
    return any(known.declared[key].of == "plan" for key in standard.wanted(replace(known, asking=True)))

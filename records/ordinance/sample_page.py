"""Tries a sample project against the draft or a version. The answers travel in the address, and nothing is stored."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.http import HttpResponse
from django.utils import timezone

from ordinances import clocks, words
from ordinances.facts import APPLIED_ON
from ordinances.known import Known
from ordinances.office_calendar import OfficeCalendar
from ordinances.permit_rules import PermitRules
from ordinances.references import facts_used, site_facts
from ordinances.screening import Outcome
from ordinances.wisconsin import start_of
from records.ordinance.rules_page import ReadingPage
from records.projects.fact_forms import FactsForm
from records.request import Request
from ui import fields
from ui.forms import Group

TONES = {Outcome.REQUIRED: "active", Outcome.NOT_REQUIRED: "plain"}


class SampleForm(FactsForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        pack = kwargs["pack"]
        used: set[str] = set()
        for rules in pack.permits.values():
            used |= facts_used(pack, (rules.needed, rules.plans))
        keys = [key for key in site_facts(pack) if key in used]
        super().__init__(*args, keys=keys, required=(), **kwargs)
        self.fields["complete_on"] = fields.Day(label="The application is complete on", initial=timezone.localdate)
        self.fields["violation_days"] = fields.Count(
            label="Days of violation", unit="days", initial=1, min_value=1, max_value=3650
        )
        self.sometimes_needed = keys
        self.groups = [
            Group("The project", keys, "A figure that you leave empty counts as not known."),
            Group("For the deadlines and the forfeiture", ["complete_on", "violation_days"]),
        ]


class Sample(ReadingPage):
    template_name = "ordinance/sample.html"
    title = "Try a sample project"

    def get(self, request: Request, **_: Any) -> HttpResponse:
        pack = self.reading.pack
        form = SampleForm(request.GET or None, pack=pack)
        if not form.is_valid():
            return self.show(form)
        known = pack.known(form.facts(), {APPLIED_ON: form.cleaned_data["complete_on"]})
        results = [self.result(rules, known, form.cleaned_data) for rules in pack.permits.values()]
        return self.show(form, results=results)

    def result(self, rules: PermitRules, known: Known, answers: dict[str, Any]) -> dict[str, Any]:
        screening = rules.screen(known)
        rows = []
        if screening.outcome == Outcome.NEED_FACTS:
            rows.append(("Still to be given", "; ".join(known.declared[key].label for key in screening.wanted)))
        if screening.outcome != Outcome.NOT_REQUIRED:
            rows += self.deadlines(rules, start_of(answers["complete_on"]))
            rows.append(("Forfeiture", _forfeiture(rules, answers["violation_days"])))
        return {"rules": rules, "screening": screening, "tone": TONES.get(screening.outcome, "waiting"), "rows": rows}

    def deadlines(self, rules: PermitRules, start: datetime) -> Iterator[tuple[str, str]]:
        calendar = OfficeCalendar() if self.link else self.request.village.calendar
        named = {
            "Decision due": rules.first_round.decision,
            "Approved by silence after": rules.first_round.deemed_approval,
            "If issued on the day it is complete, the permit lasts until": rules.term.clock if rules.term else None,
        }
        for label, name in named.items():
            if name:
                count = clocks.count(self.reading.pack.clocks[name], start, calendar, self.reading.teller.readings)
                yield label, f"{words.weekday(count.due)}: {count.period} ({count.clock.cite})"
        if not rules.first_round.deemed_approval:
            yield "If the village does not answer", "The plan is not approved by default."


def _forfeiture(rules: PermitRules, days: int) -> str:
    forfeiture = rules.enforcement.forfeiture if rules.enforcement else None
    if not forfeiture:
        return "The ordinance sets none."
    amounts = f"{words.money(forfeiture.least * days)} to {words.money(forfeiture.most * days)}"
    costs = ", plus costs" if forfeiture.costs else ""
    return f"{amounts} for {words.counted(days, 'day')}{costs} ({forfeiture.cite})"

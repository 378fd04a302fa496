"""What importing a report would do. The preview shows it, and the import carries it out."""

import hashlib
from collections import Counter
from dataclasses import dataclass, field
from datetime import time

from django.db.models import Max

from records.money.processor.models import NotOurs, ProcessorReport, ReportedPayment
from records.village.models import Village
from reports.imports.reading import Reading
from reports.processor import layout, repeats
from reports.processor.finding import Finder
from reports.processor.judging import Judge, Verdict
from reports.processor.layout import key_of

State, Status = ReportedPayment.State, ReportedPayment.Status


@dataclass
class Plan:
    """`last_row` is the key of the newest row that had been kept when it was made."""

    reading: Reading
    last_row: int
    verdicts: list[Verdict] = field(default_factory=list)
    repeated: int = 0
    not_ours: int = 0

    @property
    def sure(self) -> list[Verdict]:
        return [verdict for verdict in self.verdicts if verdict.is_sure]

    @property
    def doubtful(self) -> list[Verdict]:
        return [verdict for verdict in self.verdicts if verdict.doubts and not verdict.aside]

    @property
    def aside(self) -> list[Verdict]:
        return [verdict for verdict in self.verdicts if verdict.aside]

    @property
    def strange_departments(self) -> list[tuple[str, int]]:
        """Those of which no row quotes a bill, with how many rows each has."""
        ours = {verdict.row.department for verdict in self.verdicts if _quotes_a_bill(verdict)}
        counts = Counter(verdict.row.department for verdict in self.verdicts)
        return [(name, count) for name, count in counts.most_common(30) if name and name not in ours]

    @property
    def digest(self) -> str:
        """It changes whenever other payments would be recorded."""
        payments = [
            (each.row.line, each.row.amount, each.row.day, each.bill.pk, each.permit_kind) for each in self.sure
        ]
        return hashlib.sha256(repr(payments).encode()).hexdigest()


def _quotes_a_bill(verdict: Verdict) -> bool:
    return any(candidate.lead.strong for candidate in verdict.candidates)


def last_row() -> int:
    return int(ReportedPayment.objects.aggregate(last=Max("pk"))["last"] or 0)


def plan_for(village: Village, report: ProcessorReport) -> Plan:
    ignored = {(rule.field, key_of(rule.text)) for rule in NotOurs.objects.all()}
    departments = frozenset(text for name, text in ignored if name == NotOurs.Field.DEPARTMENT)
    plan = Plan(layout.read(report, report.columns, departments), last_row())
    if plan.reading.problems:
        return plan

    finder = Finder(village)
    rows = []
    for row in repeats.listed_once(plan.reading.records):
        is_ignored = any((name, key_of(getattr(row, name))) in ignored for name in NotOurs.Field.values)
        if is_ignored and not finder.leads_of_its_own(row):
            plan.not_ours += 1
        else:
            rows.append(row)

    earlier = repeats.earlier_rows(rows)
    twins = repeats.repeated(rows, earlier)
    new = []
    for place, row in enumerate(rows):
        twin = twins.get(place)
        if twin is None:
            new.append(row)
        elif _bring_up_to_date(twin, row):
            new.append(twin)
        else:
            plan.repeated += 1
    new.sort(key=lambda row: (row.day, row.time or time.min, not row.is_money_in))
    judge = Judge(finder, village, new, earlier)
    for row in new:
        plan.verdicts.append(judge.verdict(row))
    return plan


def _bring_up_to_date(earlier: ReportedPayment, row: ReportedPayment) -> bool:
    """A row that waits untouched learns that it has settled, or its day. It is true if there was anything to learn."""
    if earlier.state != State.WAITING or earlier.settled_at:
        return False
    has_settled = earlier.status == Status.PENDING and row.status == Status.PAID
    if has_settled:
        earlier.status, earlier.status_as_written = row.status, row.status_as_written
    gains_a_day = bool(earlier.day_fault) and not row.day_fault
    if gains_a_day:
        earlier.day, earlier.time, earlier.day_fault = row.day, row.time, ""
    return has_settled or gains_a_day


def verdicts_on(village: Village, rows: list[ReportedPayment], finder: Finder | None = None) -> list[Verdict]:
    """For rows that wait. They are judged afresh each time, since the bills go on changing."""
    if not rows:
        return []
    judge = Judge(finder or Finder(village), village, rows, repeats.earlier_rows(rows))
    return [judge.verdict(row) for row in rows]

"""Which rows of a report an earlier report already had.

Each earlier row answers for one row only, so two equal payments in a report are both kept, however often it is read.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable
from datetime import timedelta

from records.money.processor.models import ReportedPayment
from records.search.words import name_key
from reports.processor.layout import key_of

# A later report may give a payment's day of settlement, or show it again when it is returned.
LOOK_BACK = timedelta(days=200)


def earlier_rows(rows: list[ReportedPayment]) -> list[ReportedPayment]:
    """The kept rows that these could repeat or take back."""
    if not rows:
        return []
    days = [row.day for row in rows]
    kept = ReportedPayment.objects.filter(day__range=(min(days) - LOOK_BACK, max(days) + LOOK_BACK))
    return list(kept.select_related("report").prefetch_related("matches__entry").order_by("id"))


def _what(row: ReportedPayment) -> Hashable:
    """A payment is the same one once it has settled. Its void or refund is another row."""
    return row.amount, row.is_money_in or row.status


def _day(row: ReportedPayment) -> Hashable:
    """A day that could not be read is the same only as one that was written in the same way."""
    return row.day_fault or row.day


def _by_number(row: ReportedPayment) -> Hashable:
    return key_of(row.number) and (_what(row), key_of(row.number), key_of(row.reference))


def _by_number_and_day(row: ReportedPayment) -> Hashable:
    return key_of(row.number) and (_what(row), key_of(row.number), _day(row))


def _by_day(row: ReportedPayment) -> Hashable:
    return _what(row), _day(row), key_of(row.reference), name_key(row.name)


def _by_minute(row: ReportedPayment) -> Hashable:
    return _by_day(row), row.time


def _by_day_entered(row: ReportedPayment) -> Hashable:
    """A row with no day takes that of its ledger entry. Otherwise a corrected report would pay it again."""
    day = row.day
    if row.day_fault:
        if not (row.pk and row.matches.all()):
            return None
        day = row.matches.all()[0].entry.day
    return _what(row), day, key_of(row.reference), name_key(row.name)


def _cannot_be(row: ReportedPayment, other: ReportedPayment) -> bool:
    if key_of(row.number) and key_of(other.number):
        return key_of(row.number) != key_of(other.number)
    return bool(row.time and other.time and row.time != other.time)


# The surest first.
LIKENESSES: list[Callable[[ReportedPayment], Hashable]] = [
    _by_number,
    _by_number_and_day,
    _by_minute,
    _by_day,
    _by_day_entered,
]


def repeated(rows: list[ReportedPayment], earlier: list[ReportedPayment]) -> dict[int, ReportedPayment]:
    """For each place in `rows` that repeats an earlier row, that row."""
    found: dict[int, ReportedPayment] = {}
    for likeness in LIKENESSES:
        taken = {row.pk for row in found.values()}
        free = defaultdict(list)
        for other in earlier:
            if other.pk not in taken and (key := likeness(other)):
                free[key].append(other)
        for place, row in enumerate(rows):
            if place in found:
                continue
            alike = free[likeness(row)]
            if twin := next((other for other in alike if not _cannot_be(row, other)), None):
                found[place] = twin
                alike.remove(twin)
    return found


def listed_once(rows: list[ReportedPayment]) -> list[ReportedPayment]:
    """Without the second listing of a numbered row, as on a workbook's second sheet."""
    first: dict[Hashable, ReportedPayment] = {}
    for place, row in enumerate(rows):
        numbered = _by_number(row) and (_by_number(row), _by_minute(row), row.department, row.memo)
        first.setdefault(numbered or place, row)
    return list(first.values())

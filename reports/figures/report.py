"""A report is lines, and a line is the records that it counts. So no figure can differ from the list behind it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from statistics import median
from typing import Literal

from ordinances import words
from ordinances.wisconsin import end_of, start_of
from records.money.models import ZERO
from records.projects.models import Project
from ui import charts


@dataclass(frozen=True)
class Period:
    first: date
    last: date

    def __str__(self) -> str:
        return words.day(self.first) + f" to {words.day(self.last)}" * (self.last != self.first)

    @property
    def days(self) -> tuple[date, date]:
        return self.first, self.last

    @property
    def moments(self) -> tuple[datetime, datetime]:
        return start_of(self.first), end_of(self.last)


@dataclass(frozen=True)
class Record:
    day: date
    number: str
    project: Project
    what: str
    url: str
    amount: Decimal | int | None = None


@dataclass(frozen=True)
class Line:
    key: str
    section: str
    label: str
    records: Sequence[Record]
    gives: Literal["count", "sum", "total", "median"] = "count"  # A total sums records that other lines list.
    itemized: bool = False

    @property
    def figure(self) -> Decimal | float | None:
        amounts = [one.amount for one in self.records if one.amount is not None]
        if self.gives == "median":
            return float(median(map(int, amounts))) if amounts else None
        return len(self.records) if self.gives == "count" else sum(amounts, ZERO)

    @property
    def in_order(self) -> list[Record]:
        return sorted(self.records, key=lambda one: (one.day, one.number))


@dataclass(frozen=True)
class Report:
    """One that is `itemized` shows every record, and not only the figures. So can a single line be."""

    title: str
    about: str
    lines: Sequence[Line]
    chart: charts.Chart | None = None
    itemized: bool = False


def by_month(
    title: str, months: Sequence[date], bars: tuple[str, Iterable[Record]], line: tuple[str, Iterable[Record]]
) -> charts.Chart:
    def series(name: str, records: Iterable[Record], look: charts.Look) -> charts.Series:
        firsts = [one.day.replace(day=1) for one in records]
        return charts.Series(name, [firsts.count(month) for month in months], look)

    both = [series(*bars, charts.BARS), series(*line, charts.MAIN)]
    return charts.Chart(title, "Month", "Count", [f"{month:%b %Y}" for month in months], both, decimals=0)

"""Dates, amounts and lists, spelled one way on every page, paper and message."""

from collections.abc import Iterable
from datetime import date, datetime
from decimal import Decimal

from ordinances.wisconsin import TIME_ZONE, local_day, start_of

SQFT_PER_ACRE = Decimal(43_560)


def day(value: date) -> str:
    value = local_day(value)
    return f"{value:%B} {value.day}, {value.year}"


def weekday(value: date) -> str:
    return f"{local_day(value):%A}, {day(value)}"


def short_day(value: date) -> str:
    value = local_day(value)
    return f"{value:%a, %b} {value.day}"


def moment(value: datetime) -> str:
    return f"{day(value)}, {time_of_day(value)}"


def day_or_moment(value: datetime) -> str:
    """Something entered afterwards is known only by its day."""
    return day(value) if value == start_of(local_day(value)) else moment(value)


def time_of_day(value: datetime) -> str:
    value = value.astimezone(TIME_ZONE)
    return f"{value.hour % 12 or 12}:{value:%M} {'am' if value.hour < 12 else 'pm'}"


def money(amount: Decimal) -> str:
    return f"{'-' if amount < 0 else ''}${abs(amount):,.2f}"


def number(value: Decimal) -> str:
    return f"{value.normalize():,f}"


def measure(value: Decimal, unit: str) -> str:
    shown = number(round(value, 4))
    return f"{shown}{'' if unit in ('', '%') else ' '}{unit}"


def area(sqft: Decimal) -> str:
    acres = round(sqft / SQFT_PER_ACRE, 2)
    if acres % 1 == 0 and acres * SQFT_PER_ACRE > sqft:
        acres -= Decimal("0.01")  # A site just short of an acre must never read as one.
    return f"{number(round(sqft, 2))} sq ft" + (f" ({counted(acres, 'acre')})" if acres >= Decimal("0.25") else "")


def counted(count: int | Decimal, noun: str) -> str:
    return f"{number(Decimal(count))} {noun}{'' if count == 1 else 's'}"


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    *first, last = list(items) or [""]
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def numbered(items: Iterable[str]) -> str:
    return "\n".join(f"{number}. {item}" for number, item in enumerate(items, 1))

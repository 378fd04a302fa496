"""Dates, amounts and lists, spelled one way on every page, paper and message."""

import re
from collections.abc import Iterable
from datetime import date, datetime
from decimal import Decimal

from ordinances.wisconsin import TIME_ZONE, local_day, start_of

SQFT_PER_ACRE = Decimal(43_560)
_IRREGULAR_SINGULARS = {"feet": "foot", "inches": "inch"}
# A vowel is required, so that an abbreviation such as "cfs" is not taken for a plural.
_REGULAR_PLURAL = re.compile(r"[a-z-]*[aeiouy][a-z-]*(?<![su])s")
# In a unit such as "tons an acre", only the words before one of these agree with the number.
_JOINING_WORDS = ("a", "an", "of", "per", "to")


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
    """The day alone for a time of exactly midnight, which is how something known only by its day is stored."""
    if value == start_of(local_day(value)):
        return day(value)
    return moment(value)


def time_of_day(value: datetime) -> str:
    value = value.astimezone(TIME_ZONE)
    clock_face = f"{value.hour % 12 or 12}:{value:%M}"
    if value.hour < 12:
        return f"{clock_face} am"
    return f"{clock_face} pm"


def money(amount: Decimal) -> str:
    dollars = f"${abs(amount):,.2f}"
    if amount < 0:
        return f"-{dollars}"
    return dollars


def number(value: Decimal) -> str:
    return f"{value.normalize():,f}"


def measure(value: Decimal, unit: str) -> str:
    """A figure with its unit, which a pack writes in the plural: "2 years", "1 year", "80%"."""
    figure = number(round(value, 4))
    if unit in ("", "%"):
        return f"{figure}{unit}"
    if figure == "1":
        return f"1 {_singular_unit(unit)}"
    return f"{figure} {unit}"


def _singular_unit(unit: str) -> str:
    parts = unit.split()
    for place, word in enumerate(parts):
        if word in _JOINING_WORDS:
            break
        parts[place] = _singular(word)
    return " ".join(parts)


def _singular(word: str) -> str:
    if word in _IRREGULAR_SINGULARS:
        return _IRREGULAR_SINGULARS[word]
    if not _REGULAR_PLURAL.fullmatch(word):
        return word
    if word.endswith("ies"):
        return word.removesuffix("ies") + "y"
    if word.endswith(("ches", "shes", "sses", "xes")):
        return word.removesuffix("es")
    return word.removesuffix("s")


def area(sqft: Decimal) -> str:
    """Square feet, followed by acres from a quarter of an acre up."""
    acres = round(sqft / SQFT_PER_ACRE, 2)
    if acres % 1 == 0 and acres * SQFT_PER_ACRE > sqft:
        acres -= Decimal("0.01")  # A site just short of an acre must never read as one.
    in_square_feet = f"{number(round(sqft, 2))} sq ft"
    if acres < Decimal("0.25"):
        return in_square_feet
    return f"{in_square_feet} ({counted(acres, 'acre')})"


def counted(count: int | Decimal, noun: str) -> str:
    """A count with its noun, which is given in the singular: "1 day", "3 days"."""
    if count == 1:
        return f"1 {noun}"
    return f"{number(Decimal(count))} {noun}s"


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    """A list inside a sentence: "a, b and c"."""
    *earlier, last = list(items) or [""]
    if not earlier:
        return last
    return f"{', '.join(earlier)} {conjunction} {last}"


def numbered(items: Iterable[str]) -> str:
    return "\n".join(f"{number}. {item}" for number, item in enumerate(items, 1))

"""Filters that every template has."""

from collections.abc import Callable
from datetime import date
from decimal import Decimal
from typing import Any

from django import template
from django.utils import timezone

from ordinances import words
from ordinances.wisconsin import local_day

register = template.Library()


def _blank_for_nothing(spell: Callable[[Any], str]) -> Callable[[Any], str]:
    return lambda value: "" if value is None or value == "" else spell(value)


for _spell in words.day, words.weekday, words.short_day, words.moment, words.time_of_day, words.money, words.listed:
    register.filter(_spell.__name__, _blank_for_nothing(_spell))


@register.filter
def from_today(value: date) -> str:
    days = (local_day(value) - timezone.localdate()).days
    if abs(days) <= 1:
        return ("yesterday", "today", "tomorrow")[days + 1]
    return f"in {days} days" if days > 0 else f"{-days} days ago"


@register.filter
def is_for(duty: Any, user: Any) -> bool:
    return bool(duty.is_for(user))


@register.filter
def year_if_far(value: date) -> str:
    return f", {value.year}" if abs((value - timezone.localdate()).days) > 150 else ""


@register.filter
def spelled(value: object) -> str:
    """A cell of a list. As in its spreadsheet, a Decimal is money."""
    if isinstance(value, date):
        return words.day(value)
    if isinstance(value, Decimal):
        return words.money(value)
    return "" if value is None else f"{value:,.10g}" if isinstance(value, int | float) else str(value)

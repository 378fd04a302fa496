"""Filters that every template has."""

from collections.abc import Callable
from datetime import date
from decimal import Decimal
from typing import Any

from django import template
from django.utils import timezone
from django.utils.safestring import mark_safe

from ordinances import words
from ordinances.wisconsin import local_day
from ui.paths import path_of, path_to

register = template.Library()


def _blank_for_nothing(spell: Callable[[Any], str]) -> Callable[[Any], str]:
    def spell_if_given(value: Any) -> str:
        if value is None or value == "":
            return ""
        return spell(value)

    return spell_if_given


for _spell in words.day, words.weekday, words.short_day, words.moment, words.time_of_day, words.money, words.listed:
    register.filter(_spell.__name__, _blank_for_nothing(_spell))

# Quicker than `url`, for the header and for a link in every row.
register.simple_tag(path_of)
register.simple_tag(path_to)


@register.filter
def from_today(value: date) -> str:
    days = (local_day(value) - local_day(timezone.now())).days
    if days < -1:
        return f"{-days} days ago"
    if days == -1:
        return "yesterday"
    if days == 0:
        return "today"
    if days == 1:
        return "tomorrow"
    return f"in {days} days"


@register.filter
def is_for(duty: Any, user: Any) -> bool:
    return bool(duty.is_for(user))


@register.filter
def year_if_far(value: date) -> str:
    """The year, to follow a short date that is too far from today for its year to be obvious."""
    days_away = abs((value - local_day(timezone.now())).days)
    if days_away > 150:
        return f", {value.year}"
    return ""


@register.filter
def spelled(value: object) -> str:
    """A cell of a list. As in its spreadsheet, a Decimal is money."""
    if isinstance(value, date):
        return words.day(value)
    if isinstance(value, Decimal):
        return words.money(value)
    if isinstance(value, int | float):
        return f"{value:,.10g}"
    if value is None:
        return ""
    return str(value)


@register.filter
def calendar_cells(week: list[dict[str, Any]]) -> str:
    """One of `Deadline.weeks`, as cells of a table. A page can have hundreds, which a template is slow to write."""
    cells = []
    for day in week:
        tone = mark = ""
        if day.get("number"):
            tone, mark = "counted", f" <b>Day {day['number']:d}</b>"
        elif day.get("skipped"):
            tone, mark = "skipped", " <b>Closed</b>"
        if day.get("start"):
            mark = " <b>Start</b>"
        if day["due"]:
            tone = "due"
        cells.append(f'<td class="{tone}">{day["date"]:%b} {day["date"].day}{mark}</td>')
    return mark_safe("".join(cells))  # It holds only dates and numbers.

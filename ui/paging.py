"""Long lists are paged by key, so that the last page is as quick as the first."""

from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest

PAGE = 25


@dataclass(frozen=True)
class Listing:
    rows: list[Any]
    older: int | None
    is_first: bool


def newest_first(request: HttpRequest, rows: QuerySet[Any]) -> Listing:
    before = request.GET.get("before", "")
    if paged := before.isdecimal() and len(before) < 18:
        rows = rows.filter(pk__lt=before)
    found = list(rows.order_by("-pk")[: PAGE + 1])
    return Listing(found[:PAGE], found[PAGE - 1].pk if found[PAGE:] else None, is_first=not paged)

"""Long lists are paged by key, so that the last page is as quick as the first."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpRequest

PAGE, FEW = 25, 10


@dataclass(frozen=True)
class Listing:
    rows: list[Any]
    last: int | None  # The key after which the next page starts, if there is one.
    is_first: bool


class Section(list[Any]):
    """The first rows of one part of a page. `rest` names the part, if it has more."""

    rest = ""


Rows = Callable[[int | None], Iterable[Any]]  # Given how many are wanted, or None for all.


def section(request: HttpRequest, name: str, rows: Rows, most: int = FEW) -> Section:
    if request.GET.get("all") == name:
        return Section(rows(None))
    first = Section(rows(most + 1))
    if first[most:]:
        del first[most:]
        first.rest = name
    return first


def key_in(typed: str) -> int | None:
    return int(typed) if typed.isascii() and typed.isdecimal() and len(typed) < 18 else None


def ordered(rows: QuerySet[Any], order: str) -> QuerySet[Any]:
    return rows.order_by(order, "-pk" if order.startswith("-") else "pk")


def page_of(request: HttpRequest, rows: QuerySet[Any], order: str = "-pk") -> Listing:
    """`order` is a field that is never null."""
    after, field, past = key_in(request.GET.get("after", "")), order.lstrip("-"), "lt" if order[0] == "-" else "gt"
    if after is not None:
        beyond = Q(**{f"pk__{past}": after})
        if field != "pk" and (edge := list(rows.model._base_manager.filter(pk=after).values_list(field, flat=True))):
            beyond = Q(**{f"{field}__{past}": edge[0]}) | (beyond & Q(**{field: edge[0]}))
        rows = rows.filter(beyond)
    found = list(ordered(rows, order)[: PAGE + 1])
    return Listing(found[:PAGE], found[PAGE - 1].pk if found[PAGE:] else None, is_first=after is None)

"""Long lists are paged by key, so that the last page is as quick as the first."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpRequest

PAGE = 25
FEW = 10


@dataclass(frozen=True)
class Listing:
    """One page of a long list."""

    rows: list[Any]
    last: int | None  # The key after which the next page starts, if there is one.
    is_first: bool


class Section(list[Any]):
    """The first rows of one part of a page. `rest` names the part, if it has more."""

    rest = ""


Rows = Callable[[int | None], Iterable[Any]]  # Given how many are wanted, or None for all.


def section(request: HttpRequest, name: str, rows: Rows, most: int = FEW) -> Section:
    """The first few rows of one part of a page, or all of them if the address has `?all=` with its name."""
    if request.GET.get("all") == name:
        return Section(rows(None))
    shown = Section(rows(most + 1))  # The extra row tells whether there are more.
    if len(shown) > most:
        del shown[most:]
        shown.rest = name
    return shown


def key_in(typed: str) -> int | None:
    """The primary key in a piece of an address, or None if it is not a number that a database could hold."""
    if typed.isascii() and typed.isdecimal() and len(typed) < 18:
        return int(typed)
    return None


def ordered(rows: QuerySet[Any], order: str) -> QuerySet[Any]:
    """Order by a field, and break ties by primary key in the same direction."""
    if order.startswith("-"):
        return rows.order_by(order, "-pk")
    return rows.order_by(order, "pk")


def page_of(request: HttpRequest, rows: QuerySet[Any], order: str = "-pk") -> Listing:
    """The page that follows the row named by `?after=`, or the first page. `order` is a field that is never null."""
    after = key_in(request.GET.get("after", ""))
    if after is not None:
        rows = rows.filter(_following(after, rows, order))
    fetched = list(ordered(rows, order)[: PAGE + 1])  # The extra row tells whether there is a next page.
    shown = fetched[:PAGE]
    last = None
    if len(fetched) > PAGE:
        last = shown[-1].pk
    return Listing(shown, last, is_first=after is None)


def _following(key: int, rows: QuerySet[Any], order: str) -> Q:
    """A filter for the rows that come after the one with this key."""
    field = order.lstrip("-")
    beyond = "lt" if order.startswith("-") else "gt"
    later_key = Q(**{f"pk__{beyond}": key})
    if field == "pk":
        return later_key
    values = list(rows.model._base_manager.filter(pk=key).values_list(field, flat=True))
    if not values:  # That row no longer exists.
        return later_key
    later_value = Q(**{f"{field}__{beyond}": values[0]})
    same_value = Q(**{field: values[0]})
    return later_value | (later_key & same_value)

"""The paths of pages, for the links that a page has dozens of. `reverse` would work each one out afresh."""

from functools import cache

from django.urls import reverse

ANY_KEY = "987654321"


@cache
def path_of(route: str) -> str:
    """For a route that takes no argument."""
    return reverse(route)


def path_to(route: str, pk: int) -> str:
    """For a route that takes one key."""
    return _pattern(route).replace(ANY_KEY, f"{pk:d}")


@cache
def _pattern(route: str) -> str:
    return reverse(route, args=[ANY_KEY])

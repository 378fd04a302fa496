"""Finding a permit by a number that someone typed. An old log's numbers can have any punctuation."""

import re

from django.db.models import Q

from permits.issued.models import STANDING, Permit
from permits.review.models import Review

_PART = re.compile(r"[^\W_]+")


def tidied(typed: str) -> str:
    """The number as an import would store it."""
    return " ".join(typed.replace("\0", "").replace("\u2013", "-").upper().split())[:60]


def public_permits(number: str) -> list[Permit]:
    """Those with this number or, if there are none, with the same letters and digits in the same groups."""
    # One that has not gone out, or was taken back before it did, was never public.
    public = Permit.objects.filter(Q(deemed=True) | Q(state__in=STANDING)).order_by("id")
    # People quote the application's number too, which is the permit's without its letters.
    # Those are found first. Asked about two tables at once, a database reads every permit.
    applied_under = list(Review.objects.filter(application__number=number).values_list("pk", flat=True))
    exact = list(public.filter(Q(number=number) | Q(review__in=applied_under)))
    parts = _PART.findall(number)
    if exact or not parts:
        return exact
    candidates = public.filter(*[Q(number__contains=part) for part in parts]).values_list("pk", "number")
    return list(public.filter(pk__in=[pk for pk, stored in candidates if _PART.findall(stored) == parts]))

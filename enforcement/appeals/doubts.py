"""What to ask before an appeal is entered, or its hearing is set."""

from collections.abc import Iterator
from datetime import datetime

from django.utils import timezone

from enforcement.appeals.ending import why_moot
from enforcement.appeals.models import Appeal, State
from ordinances import words
from ordinances.wisconsin import local_day
from records.projects.details import Contact
from records.search.matching import likeness

WAKING_HOURS = range(7, 22)


def about_filing(against: int | str, contact: Contact) -> Iterator[str]:
    """For staff only, since it names other appellants."""
    for other in Appeal.objects.filter(against=against).exclude(state=State.WITHDRAWN).order_by("id"):
        if "name" in likeness(contact, other.appellant):
            yield f"{other.appellant} has already appealed this, in {other} ({other.get_state_display().lower()})."


def about_hearing(appeal: Appeal, hearing_at: datetime) -> Iterator[str]:
    if local_day(hearing_at) < timezone.localdate():
        yield f"{words.day(hearing_at)} has passed. The parties would get a letter about a hearing that is over."
    if timezone.localtime(hearing_at).hour not in WAKING_HOURS:
        yield f"The hearing would be at {words.time_of_day(hearing_at)}."
    moot = why_moot(appeal)
    if moot and not appeal.goes_on:
        yield f"{moot} Nobody has recorded that the appellant still wants a hearing."

"""Site logs opened to see what they owe: three queries for any number, and no entry's text is read."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime

from django.db.models import Q, QuerySet
from django.utils import timezone

from inspections.site_log.book import Book
from inspections.site_log.models import LogEntry, Rainfall
from permits.issued.models import Permit
from records.village.models import Village
from ui.prebuilt import Gap, Prebuilt


def open_books(village: Village, permits: Iterable[Permit]) -> dict[Permit, Book]:
    """The log of each of these permits that keeps one, and whose work has a start."""
    books = {permit: Book(village, permit) for permit in permits if permit.life.log and permit.started_at}
    if not books:
        return {}
    inspected, excuses = defaultdict(list), defaultdict(list)
    for permit_id, at in _inspections(list(books)):
        inspected[permit_id].append(at)
    for entry in _excuses(list(books)):
        excuses[entry.permit_id].append(entry)
    first_start = min(permit.started_at or timezone.now() for permit in books)
    rainfalls = _rainfalls([permit.project_id for permit in books], first_start)

    for permit, book in books.items():
        # These are the book's cached properties, which it would otherwise read for itself.
        vars(book).update(
            inspected=inspected[permit.pk], excuses=excuses[permit.pk], rainfalls=_fallen_on(book, rainfalls)
        )
    return books


def _fallen_on(book: Book, rainfalls: list[Rainfall]) -> list[Rainfall]:
    """As `Book.rainfalls`: the site's own, and the village's during its work."""
    site, opens_at, ends_at = book.permit.project_id, book.opens_at, book.ends_at
    assert opens_at
    fallen = []
    for rain in rainfalls:
        if rain.project_id == site or (rain.project_id is None and opens_at <= rain.ended_at <= ends_at):
            fallen.append(rain)
    return fallen


@Prebuilt
def _inspections(permits: Gap) -> QuerySet[LogEntry, tuple[int, datetime]]:
    entries = LogEntry.objects.filter(permit__in=permits, strike=None, kind__in=LogEntry.INSPECTIONS)
    return entries.order_by("at").values_list("permit", "at")


@Prebuilt
def _excuses(permits: Gap) -> QuerySet[LogEntry]:
    entries = LogEntry.objects.filter(permit__in=permits, strike=None, rainfall__isnull=False)
    return entries.select_related("rainfall").order_by("at", "id")


@Prebuilt
def _rainfalls(sites: Gap, since: Gap) -> QuerySet[Rainfall]:
    fallen = Q(project__in=sites) | Q(project=None, ended_at__gte=since)
    return Rainfall.objects.filter(fallen, struck=False).order_by("ended_at", "id")

"""A member of staff's deadlines and the board's hearings, as an iCalendar feed."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta

import icalendar
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpResponse
from django.utils import timezone

from accounts.models import Key, User
from desk import work
from enforcement.appeals.models import Appeal, State
from records.deadlines.duties import owed
from records.deadlines.models import Deadline
from records.deadlines.sweep import sweep
from records.request import Request
from records.village.models import Village


def _deadlines(village: Village, user: User) -> Iterator[tuple[Deadline, str]]:
    for due in work.due(village, work.reviews_of(user, village)):
        for deadline in dict.fromkeys([due.target, due.deemed]):
            if deadline:
                what = "last day before it is deemed approved" if deadline == due.deemed else due.task.lower()
                yield deadline, f"{due.review}: {what}"
    for duty in owed(work.duties_of(user)):
        if isinstance(duty, Deadline):
            yield duty, f"{duty.about}: {duty.label}"


@login_not_required
def feed(request: Request, secret: str) -> HttpResponse:
    user, village = Key.holder(Key.Kind.CALENDAR, secret), request.village
    if not (user and user.is_staff):
        raise Http404
    sweep()
    calendar = icalendar.Calendar({"prodid": "-//Siltline//EN", "version": "2.0"})
    calendar.add("x-wr-calname", f"{village} permits")

    def add(name: str, start: date, summary: str, path: str, **more: str) -> None:
        event, is_timed = icalendar.Event(), isinstance(start, datetime)
        start = start.astimezone(UTC) if isinstance(start, datetime) else start
        said = {"uid": f"{name}@{request.get_host()}", "dtstamp": timezone.now(), "dtstart": start, "summary": summary}
        said |= {"dtend": start + (timedelta(hours=1) if is_timed else timedelta(1)), "transp": "TRANSPARENT"}
        for key, value in (said | more | {"url": village.link(path) or request.build_absolute_uri(path)}).items():
            event.add(key, value)
        calendar.add_component(event)

    for deadline, summary in _deadlines(village, user):
        start, site = deadline.due_at if deadline.in_hours else deadline.due_on, deadline.project
        add(
            f"deadline-{deadline.pk}",
            start,
            summary,
            site.get_absolute_url(),
            location=site.place,
            description=deadline.cite,
        )
    for appeal in Appeal.objects.filter(state=State.SCHEDULED):
        summary = f"Hearing on appeal {appeal}, {appeal.project}"
        add(
            f"hearing-{appeal.pk}", appeal.hearing_at, summary, appeal.get_absolute_url(), location=appeal.hearing_place
        )
    return HttpResponse(
        calendar.to_ical(), content_type="text/calendar; charset=utf-8", headers={"Cache-Control": "private"}
    )

"""What has happened on the village's projects since a member of staff last looked at their desk."""

import logging
from datetime import datetime, timedelta

from django.db import OperationalError
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import Sight, User
from records.access import FRONT_OFFICE
from records.events import PLACED
from records.history.models import Event
from records.locking import writing
from records.projects.models import find_places
from ui.prebuilt import Gap, Prebuilt

logger = logging.getLogger(__name__)

# A visit ends when the desk has not been opened for this long. Until then, reloading it keeps the same news.
VISIT_ENDS_AFTER = timedelta(minutes=30)
# Within a visit the time is written no more often than this. So an entry may be shown twice, but is never skipped.
NOTED_EVERY = timedelta(minutes=5)
FIRST_VISIT_LOOKS_BACK = timedelta(days=7)
# History has no index by time, so only this many of its newest entries are read.
NEWEST_ENTRIES = 500


def note_visit(user: User) -> datetime:
    """Note that this person is at their desk, and give the time from which history is new to them."""
    now = timezone.now()
    opened_at, since = user.desk_opened_at, user.desk_news_since
    if opened_at is None or since is None or opened_at > now:  # A time to come was noted by a wrong clock.
        since = now - FIRST_VISIT_LOOKS_BACK
    elif now - opened_at > VISIT_ENDS_AFTER:
        since = opened_at
    elif now - opened_at < NOTED_EVERY:
        return since

    try:
        with writing():
            User.objects.filter(pk=user.pk).update(desk_opened_at=now, desk_news_since=since)
    except OperationalError:
        # The desk carries the warning that the disk is full, so it must open even when nothing can be written.
        logger.warning("Could not note a visit to the desk", exc_info=True)
    return since


def news_for(user: User, since: datetime, most: int | None = None) -> list[Event]:
    """What other people, or the passing of time, have added to the history of projects. The newest comes first."""
    before = max(_key_before_newest(count=NEWEST_ENTRIES), default=0)
    events = _news(user, since, before, sight=user.sight, sees_money=FRONT_OFFICE.includes(user), most=most)
    find_places(event.project for event in events if event.project)
    return events


@Prebuilt
def _key_before_newest(*, count: int) -> QuerySet[Event, int]:
    """It is read apart. As a subquery, PostgreSQL could not tell how few entries follow, and would start workers."""
    return Event.objects.order_by("-id").values_list("id", flat=True)[count : count + 1]


@Prebuilt
def _news(user: Gap, since: Gap, before: Gap, *, sight: Sight, sees_money: bool, most: int | None) -> QuerySet[Event]:
    history = Event.objects.filter(pk__gt=before, entered_at__gt=since, project__on_file=True)
    # One import can place hundreds of old permits on their parcels, which is no news.
    history = history.filter(Q(by=None) | ~Q(by=user)).visible_to(sight).exclude(code=PLACED.code)
    if not sees_money:
        history = history.exclude(code__startswith="money.")
    # By when it happened, so that an import of the old log does not push today's news down.
    return history.select_related("by", "project").defer("project__facts").order_by("-at", "-id")[:most]

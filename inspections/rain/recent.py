"""The last rain on the whole village, for pages that plan the work after it."""

from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

from django.db.models import QuerySet

from inspections.rain.models import Rainfall, Storm
from inspections.rain.readings import LATEST
from records.village.models import Village
from ui.prebuilt import Gap, Prebuilt


@dataclass(frozen=True)
class RecentRain:
    """It `is_estimate` if it comes from the rain feed, and nobody has confirmed it."""

    ended_at: datetime
    inches: Decimal
    is_estimate: bool = False


def start_of_storm(ended_at: datetime) -> datetime | None:
    """When the rain for which a gauge was read began, if the feed saw it."""
    storms = Storm.objects.filter(is_gone=False, began_at__lt=ended_at, ended_at__gte=ended_at - LATEST)
    return storms.order_by("began_at").values_list("began_at", flat=True).last()


def latest_rain(village: Village, now: datetime) -> RecentRain | None:
    """The newest rain that had ended by `now`, however long ago. The feed's light showers are left out."""
    rains = []
    for rain in _last_measured(now):
        rains.append(RecentRain(rain.ended_at, rain.inches, rain.source == Rainfall.Source.UNATTENDED))
    for storm in _last_unconfirmed(now):
        rains.append(RecentRain(storm.ended_at, storm.inches, is_estimate=True))
    return max(rains, key=lambda rain: rain.ended_at, default=None)


@Prebuilt
def _last_measured(now: Gap) -> QuerySet[Rainfall]:
    return Rainfall.objects.filter(project=None, struck=False, ended_at__lte=now).order_by("-ended_at")[:1]


@Prebuilt
def _last_unconfirmed(now: Gap) -> QuerySet[Storm]:
    unconfirmed = Storm.objects.filter(state__in=[Storm.State.WAITING, Storm.State.NOTED])
    return unconfirmed.filter(ended_at__lte=now).order_by("-ended_at")[:1]

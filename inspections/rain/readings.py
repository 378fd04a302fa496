"""Which figure is used, when one storm has several. It reads neither the database nor the clock."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from decimal import Decimal

from inspections.rain.models import Rainfall, Storm

# A person and the radar seldom agree on when a rain ended, and a gauge is often read the next morning.
EARLIEST, LATEST = timedelta(hours=3), timedelta(hours=12)


def is_at_the_end(moment: datetime, storm: Rainfall | Storm) -> bool:
    """Whether a reading for this time takes in the whole storm."""
    return storm.ended_at - EARLIEST <= moment <= storm.ended_at + LATEST


def is_during(moment: datetime, storm: Rainfall | Storm) -> bool:
    return storm.began_at is not None and storm.began_at <= moment <= storm.ended_at


def is_of(moment: datetime, storm: Rainfall | Storm) -> bool:
    return is_at_the_end(moment, storm) or is_during(moment, storm)


def took_the_place_of(rain: Rainfall, old: Rainfall) -> bool:
    """Whether this is the village's figure for a storm whose `old` figure no longer counts."""
    if rain.project_id or not old.struck:
        return False
    if rain.is_estimate:
        return is_at_the_end(old.ended_at, rain)
    return is_at_the_end(rain.ended_at, old)


def passed_over(rainfalls: Sequence[Rainfall], depth: Decimal) -> dict[Rainfall, Rainfall]:
    """Each of a site's rainfalls that is not used, with the one that is used in its place.

    The site's own gauge is used before the village's figure, whether it is lower or higher. But one that was read
    in the middle of a storm is not the whole of it, and gives way to a figure that calls for an inspection.
    """
    on_village = [rain for rain in rainfalls if rain.project_id is None]
    typed = [rain for rain in rainfalls if not rain.is_estimate]
    readings: dict[Rainfall | None, list[Rainfall]] = defaultdict(list)
    for rain in typed:
        if rain.source == Rainfall.Source.SITE_GAUGE:
            readings[storm_read(rain, on_village)].append(rain)
    unused = {}
    for storm in on_village:
        used = min(readings[storm], key=lambda rain: (abs(rain.ended_at - storm.ended_at), -rain.pk), default=storm)
        if used != storm:
            unused[storm] = used
        if not (storm.began_at and used.ran_off and used.inches >= depth):
            continue
        for rain in typed:
            if is_during(rain.ended_at, storm) and rain not in (storm, used):
                unused[rain] = used
    return unused


def storm_read(reading: Rainfall, storms: Iterable[Rainfall]) -> Rainfall | None:
    """The one of the village's rainfalls for which this is a reading. A later shower is not one."""
    near = [storm for storm in storms if is_at_the_end(reading.ended_at, storm)]
    if reading.began_at:
        near = [storm for storm in near if storm.ended_at > reading.began_at]
    return min(near, key=lambda storm: abs(storm.ended_at - reading.ended_at), default=None)

"""One permit's site log, checked against the ordinance: which inspection is due next, and which were missed."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cached_property
from itertools import pairwise

from django.db.models import Q
from django.utils import timezone

from inspections.rain import in_log, readings
from inspections.rain.models import Storm
from inspections.site_log.models import LogEntry, Rainfall
from ordinances import life, words
from ordinances.clocks import Count
from ordinances.wisconsin import local_day
from permits.issued.models import Permit
from records.deadlines.setting import counted
from records.village.models import Village


@dataclass(frozen=True)
class Gap:
    """A missed inspection.

    "Once each week" can mean every seven days, or once in each calendar week. A gap is `plain` if it is a miss
    under either interpretation.
    """

    since: datetime
    text: str
    plain: bool = True


@dataclass(frozen=True)
class Book:
    """The entries and rainfalls of one permit, from the start of work until its finish or today."""

    village: Village
    permit: Permit

    @property
    def rule(self) -> life.Log:
        assert self.permit.life.log
        return self.permit.life.log

    @cached_property
    def entries(self) -> list[LogEntry]:
        return list(self.permit.log.filter(strike=None).select_related("rainfall").order_by("at", "id"))

    @cached_property
    def excuses(self) -> list[LogEntry]:
        """The entries which say that a rain did not run off."""
        return [entry for entry in self.entries if entry.rainfall]

    @cached_property
    def struck(self) -> list[LogEntry]:
        """The entries that were removed as mistakes. They are still shown, and count for nothing."""
        return list(self.permit.log.filter(strike__isnull=False).select_related("strike").order_by("at", "id"))

    @cached_property
    def inspected(self) -> list[datetime]:
        """When the permittee inspected, earliest first."""
        return [entry.at for entry in self.entries if entry.kind in LogEntry.INSPECTIONS]

    @property
    def opens_at(self) -> datetime | None:
        return self.permit.started_at

    @property
    def ends_at(self) -> datetime:
        permit = self.permit
        if permit.closed_on:
            return permit.upkeep_ended_at or permit.finished_at or timezone.now()
        return permit.upkeep_ended_at or timezone.now()

    @cached_property
    def rainfalls(self) -> list[Rainfall]:
        here = Q(project=self.permit.project_id)
        if self.opens_at:
            here |= Q(project=None, ended_at__range=(self.opens_at, self.ends_at))
        return list(Rainfall.objects.filter(here, struck=False).order_by("ended_at", "id"))

    @cached_property
    def passed_over(self) -> dict[Rainfall, Rainfall]:
        """Each rainfall that gives way to another figure for the same storm."""
        ends_at = self.ends_at
        during_work = [rain for rain in self.rainfalls if rain.ended_at <= ends_at]
        return readings.passed_over(during_work, self.rule.rain_inches)

    @cached_property
    def rain_notes(self) -> dict[Rainfall, str]:
        return in_log.notes(self.rainfalls, self.passed_over)

    @cached_property
    def awaited_storms(self) -> list[Storm]:
        return in_log.awaited_on(self.permit)

    def calls_for_inspection(self, rain: Rainfall) -> bool:
        return rain in self._calling([rain])

    def _calling(self, rainfalls: list[Rainfall]) -> Iterator[Rainfall]:
        """Those that call for an inspection. The dates of work are slow to work out, so that is done once."""
        opens_at, ends_at, depth = self.opens_at, self.ends_at, self.rule.rain_inches
        for rain in rainfalls:
            during_work = opens_at is not None and opens_at <= rain.ended_at <= ends_at
            is_enough = rain.ran_off and rain.inches >= depth and rain not in self.passed_over
            if during_work and is_enough and not any(_excuses(entry, rain) for entry in self.excuses):
                yield rain

    @cached_property
    def rains(self) -> dict[Rainfall, datetime | None]:
        """Each rain that called for an inspection, with the first one that followed it."""
        return {rain: self._first_inspection_since(rain.ended_at) for rain in self._calling(self.rainfalls)}

    def _first_inspection_since(self, moment: datetime) -> datetime | None:
        place = bisect_left(self.inspected, moment)
        return self.inspected[place] if place < len(self.inspected) else None

    @property
    def uninspected_rains(self) -> list[Rainfall]:
        return [rain for rain, inspected in self.rains.items() if inspected is None]

    @property
    def week_runs_from(self) -> datetime | None:
        """The last inspection, or else the start of work. None until work has started."""
        if not self.opens_at:
            return None
        return max([self.opens_at, *self.inspected])

    def _count(self, clock: str, since: datetime) -> Count:
        return counted(self.village, self.permit.pack, clock, since)

    @cached_property
    def gaps(self) -> list[Gap]:
        if not self.opens_at:
            return []
        gaps = self._gaps_after_rain() + self._gaps_between_inspections(self.opens_at)
        return sorted(gaps, key=lambda gap: gap.since)

    def _gaps_after_rain(self) -> list[Gap]:
        gaps = []
        for rain, inspected_at in self.rains.items():
            period = self._count(self.rule.after_rain, rain.ended_at)
            if (inspected_at or self.ends_at) > period.grace_until:
                gaps.append(Gap(rain.ended_at, f"No inspection within {period.period} of {rain}."))
        return gaps

    def _gaps_between_inspections(self, opens_at: datetime) -> list[Gap]:
        gaps = []
        during_work = [at for at in self.inspected if opens_at < at < self.ends_at]
        for since, until in pairwise([opens_at, *during_work, self.ends_at]):
            if until > self._count(self.rule.every, since).grace_until:
                first, last = local_day(since), local_day(until)
                text = f"No inspection for {(last - first).days} days, from {words.day(first)} to {words.day(last)}."
                gaps.append(Gap(since, text, plain=_has_whole_week_between(first, last)))
        return gaps


def _excuses(entry: LogEntry, rain: Rainfall) -> bool:
    """Whether the entry says that this rain did not run off, even if the village has since changed its figure."""
    # An estimate's end can move, and nobody can speak for rain that fell after they wrote.
    if entry.rainfall is None or entry.at < rain.ended_at:
        return False
    return entry.rainfall == rain or readings.took_the_place_of(rain, entry.rainfall)


def _has_whole_week_between(first: date, last: date) -> bool:
    """Whether a calendar week, from Sunday to Saturday, lies wholly between the two days."""
    next_sunday = first + timedelta(7 - first.isoweekday() % 7)
    saturday = next_sunday + timedelta(6)
    return saturday < last

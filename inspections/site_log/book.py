"""One permit's log, read against the ordinance: what is owed next, and where the gaps are."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from itertools import pairwise

from django.db.models import Q
from django.utils import timezone

from inspections.site_log.models import LogEntry, Rainfall
from ordinances import life, words
from ordinances.clocks import Count
from ordinances.wisconsin import local_day
from permits.issued.models import Permit
from records.deadlines.setting import counted
from records.village.models import Village


@dataclass(frozen=True)
class Gap:
    """An interval that only ran over is not `plain`: "once each week" can be read by the calendar."""

    since: datetime
    text: str
    plain: bool = True


@dataclass(frozen=True)
class Book:
    village: Village
    permit: Permit

    @property
    def rule(self) -> life.Log:
        assert self.permit.life.log
        return self.permit.life.log

    @cached_property
    def entries(self) -> list[LogEntry]:
        return list(self.permit.log.select_related("rainfall").order_by("at", "id"))

    @cached_property
    def inspected(self) -> list[datetime]:
        return [entry.at for entry in self.entries if entry.kind in LogEntry.INSPECTIONS]

    @property
    def opens_at(self) -> datetime | None:
        return self.permit.started_at

    @property
    def ends_at(self) -> datetime:
        return self.permit.finished_at or timezone.now()

    @cached_property
    def rainfalls(self) -> list[Rainfall]:
        here = Q(project=self.permit.project_id)
        if self.opens_at:
            here |= Q(project=None, ended_at__range=(self.opens_at, self.ends_at))
        return list(Rainfall.objects.filter(here, struck=False).order_by("ended_at", "id"))

    def calls_for_inspection(self, rain: Rainfall) -> bool:
        during_work = self.opens_at is not None and self.opens_at <= rain.ended_at <= self.ends_at
        excused = any(entry.rainfall_id == rain.pk for entry in self.entries)
        return during_work and rain.ran_off and rain.inches >= self.rule.rain_inches and not excused

    @cached_property
    def rains(self) -> dict[Rainfall, datetime | None]:
        """Each rain that called for an inspection, with the first one that followed it."""
        calling = filter(self.calls_for_inspection, self.rainfalls)
        return {rain: next((at for at in self.inspected if at >= rain.ended_at), None) for rain in calling}

    @property
    def uninspected_rains(self) -> list[Rainfall]:
        return [rain for rain, inspected in self.rains.items() if inspected is None]

    @property
    def week_runs_from(self) -> datetime | None:
        return max([self.opens_at, *self.inspected]) if self.opens_at else None

    def _count(self, clock: str, since: datetime) -> Count:
        return counted(self.village, self.permit.pack, clock, since)

    @cached_property
    def gaps(self) -> list[Gap]:
        if not self.opens_at:
            return []
        found = []
        for rain, inspected in self.rains.items():
            period = self._count(self.rule.after_rain, rain.ended_at)
            if (inspected or self.ends_at) > period.grace_until:
                found.append(Gap(rain.ended_at, f"No inspection within {period.period} of {rain}."))
        during = [at for at in self.inspected if self.opens_at < at < self.ends_at]
        for since, until in pairwise([self.opens_at, *during, self.ends_at]):
            if until > self._count(self.rule.every, since).grace_until:
                first, last = local_day(since), local_day(until)
                sunday = first + timedelta(7 - first.isoweekday() % 7)
                text = f"No inspection for {(last - first).days} days, from {words.day(first)} to {words.day(last)}."
                found.append(Gap(since, text, plain=sunday + timedelta(6) < last))
        return sorted(found, key=lambda gap: gap.since)

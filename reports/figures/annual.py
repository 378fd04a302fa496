"""The year's figures for the DNR's MS4 report."""

from collections.abc import Iterable
from datetime import date
from decimal import Decimal

from django.db.models import Q

from enforcement.measures.models import Measure
from inspections.visits.models import Visit
from ordinances.wisconsin import local_day
from ordinances.words import SQFT_PER_ACRE
from permits.issued.models import Permit
from permits.practices.models import Practice
from records.village.models import Village
from reports.figures import activity
from reports.figures.activity import Kinds
from reports.figures.report import Line, Period, Record, Report, by_month

Kind = Measure.Kind
DURING, AFTER = "Construction sites", "After construction"
ABOUT = (
    "A worksheet from which to key in the DNR's annual report (Form 3400-224), due on March 31. It is not the form, "
    "so check that the form asks for the same things. Inspections and enforcement from before Siltline are not counted."
)


def _is_large(permit: Permit) -> bool:
    return Decimal(permit.project.facts.get("disturbed_sqft", 0)) >= SQFT_PER_ACRE


def _was_active(permit: Permit, period: Period) -> bool:
    """From its issue until it is finished or closed. If work is not known to have begun, it ends with its term."""
    finished = permit.finished_at if permit.tracked else None
    ends = [
        permit.closed_on,
        finished and local_day(finished),
        None if permit.tracked and permit.has_begun else permit.last_day,
    ]
    ends.append(permit.issued_on if permit.is_lost and not (permit.tracked or permit.last_day) else None)
    return min(filter(None, ends), default=date.max) >= period.first


def _sites(permits: Iterable[Permit]) -> list[Record]:
    return activity.of_permits({permit.project: permit for permit in permits}.values())


def _enforcement(prefix: str, section: str, period: Period, kinds: Kinds) -> list[Line]:
    found = {
        ("verbal", "Verbal warnings"): activity.measures(period, kinds, Kind.VERBAL_WARNING),
        ("written", "Written warnings"): activity.measures(period, kinds, Kind.WARNING),
        ("notices", "Notices of violation or noncompliance"): activity.measures(
            period, kinds, Kind.NOTICE, Kind.NOTIFICATION
        ),
        ("citations", "Citations"): activity.citations(period, kinds),
        ("stops", "Stop-work orders"): activity.measures(period, kinds, Kind.STOP_WORK),
        ("forfeited", "Deposits forfeited: guarantees drawn on"): activity.draws(period, kinds),
        ("billed", "Work done by the village, and billed"): activity.work_billed(period, kinds),
    }
    return [Line(f"{prefix}-{key}", section, label, records) for (key, label), records in found.items()]


def report(village: Village, period: Period) -> Report:
    permits = village.pack().permits
    lasting = [key for key, rules in permits.items() if rules.life.maintenance]
    passing = [key for key in permits if key not in lasting]
    so_far = Permit.objects.standing().filter(review__permit_kind__in=passing, issued_on__lte=period.last)
    active = [one for one in so_far.exclude(closed_on__lt=period.first) if _is_large(one) and _was_active(one, period)]
    issued, visits = list(activity.issued(period, passing)), activity.visits(period, passing)
    approved = activity.issued(period, lasting).filter(
        Q(practices__isnull=False) | Q(review__application__imported=True)
    )

    private = Practice.objects.standing().filter(is_private=True)
    seen = set(Visit.objects.standing().filter(at__range=period.moments).values_list("practice", flat=True))
    facilities = {
        one.pk: Record(day, one.permit.number, one.project, one.name, one.get_absolute_url())
        for one in private
        if (day := one.built_on) and day <= period.last
    }
    lines = [
        Line("active", DURING, "Active sites of an acre or more", _sites(active)),
        Line("issued", DURING, "Permits issued", activity.of_permits(issued)),
        Line("issued-large", DURING, "Of those, for an acre or more", activity.of_permits(filter(_is_large, issued))),
        Line("inspections", DURING, "Inspections", visits),
        *_enforcement("during", DURING, period, passing),
        Line("approved", AFTER, "Sites with new facilities approved", _sites(approved)),
        Line("private", AFTER, "Private facilities in service by the year's end", list(facilities.values())),
        Line(
            "inspected",
            AFTER,
            "Of those, inspected for maintenance",
            [one for pk, one in facilities.items() if pk in seen],
        ),
        Line(
            "building",
            AFTER,
            "Inspections while facilities were being built",
            activity.visits(period, lasting, practice=None),
        ),
        *_enforcement("after", AFTER, period, lasting),
    ]
    months = [date(period.first.year, month, 1) for month in range(1, 13)]
    chart = by_month(
        "Construction sites, by month", months, ("Inspections", visits), ("Permits issued", activity.of_permits(issued))
    )
    return Report(f"MS4 worksheet for {period.first.year}", ABOUT, lines, chart)

"""The month's report for the village board."""

from dataclasses import replace

from dateutil.relativedelta import relativedelta

from enforcement.measures.models import Measure
from ordinances.pack import Pack
from records.village.models import Village
from reports.figures import activity
from reports.figures.report import Line, Period, Report, by_month

Kind = Measure.Kind
ABOUT = (
    "An application for two permits counts twice. Days to decide are calendar days from its first receipt, "
    "with any wait for the applicant."
)
ITEMIZED = ("issued", "deemed", "stops", "sanctions")


def _possible(pack: Pack) -> dict[str, bool]:
    """By the key of each line that an ordinance can be without."""
    permits = pack.permits.values()
    powers = [rules.enforcement for rules in permits if rules.enforcement]
    return {
        "deemed": any(one.first_round.deemed_approval or one.after_information.deemed_approval for one in permits),
        "disapproved": any(one.cites.disapproval for one in permits),
        "practices": any(one.life.maintenance for one in permits),
        "violations": bool(powers),
        "notices": bool(powers),
        "stops": any(one.stop_work for one in powers),
        "sanctions": any(one.suspension or one.revocation for one in powers),
        "citations": any(one.forfeiture for one in powers),
        "billed": any(one.abatement for one in powers),
        "appeals": bool(pack.appeals),
    }


def report(village: Village, period: Period) -> Report:
    kinds = list(village.pack().permits)
    issued, notices = (
        activity.issued(period, kinds),
        (Kind.VERBAL_WARNING, Kind.WARNING, Kind.NOTICE, Kind.NOTIFICATION),
    )
    lines = [
        Line("received", "Applications", "Received", activity.received(period)),
        Line(
            "issued", "Applications", "Permits issued by a decision", activity.of_permits(issued.filter(deemed=False))
        ),
        Line(
            "deemed",
            "Applications",
            "Deemed approved, with no decision in time",
            activity.of_permits(issued.filter(deemed=True)),
        ),
        Line("disapproved", "Applications", "Disapproved", activity.disapproved(period)),
        Line("days", "Applications", "Days to decide, the median", activity.decided(period, kinds), "median"),
        Line("sites", "Inspections", "Of sites", activity.visits(period, kinds, practice=None)),
        Line(
            "practices",
            "Inspections",
            "Of ponds and other practices",
            activity.visits(period, kinds, practice__isnull=False),
        ),
        Line(
            "deficient",
            "Inspections",
            "That left something to correct",
            activity.visits(period, kinds, left_open__gt=0),
        ),
        Line("violations", "Enforcement", "Violations that began", activity.violations(period)),
        Line("notices", "Enforcement", "Warnings and notices", activity.measures(period, kinds, *notices)),
        Line("stops", "Enforcement", "Stop-work orders", activity.measures(period, kinds, Kind.STOP_WORK)),
        Line(
            "sanctions",
            "Enforcement",
            "Permits suspended or revoked",
            activity.measures(period, kinds, Kind.SUSPENSION, Kind.REVOCATION),
        ),
        Line("citations", "Enforcement", "Citations", activity.citations(period, kinds)),
        Line("billed", "Enforcement", "Work done by the village, and billed", activity.work_billed(period, kinds)),
        Line("appeals", "Enforcement", "Appeals filed", activity.appeals(period)),
    ]
    # What an earlier version of the ordinance allowed is still counted.
    possible = _possible(village.pack())
    lines = [replace(one, itemized=one.key in ITEMIZED) for one in lines if one.records or possible.get(one.key, True)]
    months = [period.first - relativedelta(months=ago) for ago in reversed(range(12))]
    year = Period(months[0], period.last)
    granted = activity.of_permits(activity.issued(year, kinds))
    chart = by_month(
        "The last 12 months",
        months,
        ("Received", activity.received(year)),
        ("Issued or deemed" if possible["deemed"] else "Issued", granted),
    )
    return Report(f"Report to the board for {period.first:%B %Y}", ABOUT, lines, chart)

"""What happened in a period, as lists of records for a report to count. Entries removed as mistakes are left out."""

from collections.abc import Collection, Iterable
from datetime import date

from django.db.models import QuerySet

from enforcement.abatement.models import Abatement
from enforcement.appeals.models import Appeal
from enforcement.court.models import Citation
from enforcement.measures.models import Measure
from enforcement.violations.models import Violation
from inspections.visits.models import Visit
from ordinances.wisconsin import local_day
from permits.guarantees.models import GuaranteeLine
from permits.issued.models import Permit
from permits.review.models import Notice, Review
from permits.review.states import State
from reports.figures.report import Period, Record

Kinds = Collection[str]


def of_permits(permits: Iterable[Permit]) -> list[Record]:
    records = []
    for permit in permits:
        project = permit.project
        what = project.description
        if not (permit.tracked or permit.in_force):
            what += f" ({permit.status.lower()})"  # An old permit that was cancelled must not pass for work done.
        records.append(Record(permit.issued_on, permit.number, project, what, permit.get_absolute_url()))
    return records


def issued(period: Period, kinds: Kinds) -> QuerySet[Permit]:
    permits: QuerySet[Permit] = Permit.objects.standing()
    return permits.filter(issued_on__range=period.days, review__permit_kind__in=kinds)


def received(period: Period) -> list[Record]:
    """A record for each permit applied for."""
    reviews = Review.objects.filter(application__received_at__range=period.moments)
    records = []
    for review in reviews.select_related("application__project"):
        project = review.project
        day = local_day(review.application.received_at)
        records.append(Record(day, review.number, project, project.description, project.get_absolute_url()))
    return records


def disapproved(period: Period) -> list[Record]:
    """A disapproval counts on the day that the applicant was told of it."""
    notices = Notice.objects.filter(
        kind=Notice.Kind.DISAPPROVAL, dropped=False, informed_at__range=period.moments, review__state=State.DISAPPROVED
    )
    records = []
    for notice in notices:
        if notice.informed_at:
            records.append(_decision(notice.review, local_day(notice.informed_at), "Disapproved"))
    return records


def decided(period: Period, kinds: Kinds) -> list[Record]:
    """Approvals and disapprovals. Each record's amount is the calendar days since the application was received."""
    records = []
    for permit in issued(period, kinds).filter(review__application__imported=False):
        what = "Deemed approved" if permit.deemed else "Issued"
        records.append(_decision(permit.review, permit.issued_on, what))
    return records + disapproved(period)


def _decision(review: Review, day: date, what: str) -> Record:
    assert review.application.received_at
    days = (day - local_day(review.application.received_at)).days
    return Record(day, review.number, review.project, what, review.project.get_absolute_url(), days)


def visits(period: Period, kinds: Kinds, **filters: object) -> list[Record]:
    """The village's inspections. `filters` are further lookups on `Visit`."""
    made = Visit.objects.standing().filter(at__range=period.moments, permit__review__permit_kind__in=kinds, **filters)
    records = []
    for visit in made.select_related("practice", "permit__review__application__project"):
        what = f"{visit}: {visit.result}"
        records.append(Record(visit.day, visit.permit.number, visit.project, what, visit.get_absolute_url()))
    return records


def _of_violation(violation: Violation, day: date, what: object) -> Record:
    return Record(local_day(day), violation.number, violation.project, str(what), violation.get_absolute_url())


def violations(period: Period) -> list[Record]:
    begun = Violation.objects.filter(first_day__range=period.days)
    return [_of_violation(violation, violation.first_day, violation.get_state_display()) for violation in begun]


def measures(period: Period, kinds: Kinds, *which: str) -> list[Record]:
    """Warnings, notices and orders. `kinds` are kinds of permit, and `which` are kinds of measure."""
    taken = Measure.objects.filter(taken_at__range=period.moments, kind__in=which, violation__permit_kind__in=kinds)
    return [_of_violation(measure.violation, measure.taken_at, measure) for measure in taken.exclude(state="struck")]


def citations(period: Period, kinds: Kinds) -> list[Record]:
    written = Citation.objects.filter(issued_on__range=period.days, violation__permit_kind__in=kinds)
    return [
        _of_violation(citation.violation, citation.issued_on, citation) for citation in written.exclude(state="struck")
    ]


def work_billed(period: Period, kinds: Kinds) -> list[Record]:
    """Work that the village did itself to correct a violation, and billed for."""
    completed = Abatement.objects.filter(completed_on__range=period.days, violation__permit_kind__in=kinds)
    return [_of_violation(work.violation, work.completed_on, work) for work in completed.exclude(bill=None)]


def draws(period: Period, kinds: Kinds) -> list[Record]:
    """A record for each guarantee that was drawn on, dated at its first draw in the period."""
    lines = GuaranteeLine.objects.filter(
        kind=GuaranteeLine.Kind.DRAW,
        day__range=period.days,
        guarantee__review__permit_kind__in=kinds,
        undoes=None,
        undone_by=None,
    )
    # Newest first, so that each guarantee's earliest draw is the one that stays.
    first_days = {line.guarantee: line.day for line in lines.order_by("-id")}
    records = []
    for guarantee, day in first_days.items():
        url = guarantee.get_absolute_url()
        records.append(Record(day, guarantee.review.number, guarantee.project, "Guarantee drawn on", url))
    return records


def appeals(period: Period) -> list[Record]:
    records = []
    for appeal in Appeal.objects.filter(filed_at__range=period.moments):
        day = local_day(appeal.filed_at)
        records.append(Record(day, appeal.number, appeal.project, appeal.matter, appeal.get_absolute_url()))
    return records

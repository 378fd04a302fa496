"""What happened in a period, as records. What was struck or undone as a mistake is left out."""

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
    return [
        Record(one.issued_on, one.number, one.project, one.project.description, one.get_absolute_url())
        for one in permits
    ]


def issued(period: Period, kinds: Kinds) -> QuerySet[Permit]:
    found: QuerySet[Permit] = Permit.objects.standing()
    return found.filter(issued_on__range=period.days, review__permit_kind__in=kinds)


def received(period: Period) -> list[Record]:
    found = Review.objects.filter(application__received_at__range=period.moments).select_related("application__project")
    return [
        Record(
            local_day(one.application.received_at),
            one.number,
            one.project,
            one.project.description,
            one.project.get_absolute_url(),
        )
        for one in found
    ]


def disapproved(period: Period) -> list[Record]:
    found = Notice.objects.filter(
        kind=Notice.Kind.DISAPPROVAL, dropped=False, informed_at__range=period.moments, review__state=State.DISAPPROVED
    )
    return [_decision(one.review, local_day(one.informed_at), "Disapproved") for one in found if one.informed_at]


def decided(period: Period, kinds: Kinds) -> list[Record]:
    """Each with the calendar days since the application was first received."""
    granted = issued(period, kinds).filter(review__application__imported=False)
    return [
        _decision(one.review, one.issued_on, "Deemed approved" if one.deemed else "Issued") for one in granted
    ] + disapproved(period)


def _decision(review: Review, day: date, what: str) -> Record:
    assert review.application.received_at
    days = (day - local_day(review.application.received_at)).days
    return Record(day, review.number, review.project, what, review.project.get_absolute_url(), days)


def visits(period: Period, kinds: Kinds, **filters: object) -> list[Record]:
    found = Visit.objects.standing().filter(at__range=period.moments, permit__review__permit_kind__in=kinds, **filters)
    return [
        Record(one.day, one.permit.number, one.project, f"{one}: {one.result}", one.get_absolute_url())
        for one in found.select_related("practice", "permit__review__application__project")
    ]


def _of_violation(violation: Violation, day: date, what: object) -> Record:
    return Record(local_day(day), violation.number, violation.project, str(what), violation.get_absolute_url())


def violations(period: Period) -> list[Record]:
    found = Violation.objects.filter(first_day__range=period.days)
    return [_of_violation(one, one.first_day, one.get_state_display()) for one in found]


def measures(period: Period, kinds: Kinds, *which: str) -> list[Record]:
    found = Measure.objects.filter(taken_at__range=period.moments, kind__in=which, violation__permit_kind__in=kinds)
    return [_of_violation(one.violation, one.taken_at, one) for one in found]


def citations(period: Period, kinds: Kinds) -> list[Record]:
    found = Citation.objects.filter(issued_on__range=period.days, violation__permit_kind__in=kinds)
    return [_of_violation(one.violation, one.issued_on, one) for one in found]


def work_billed(period: Period, kinds: Kinds) -> list[Record]:
    found = Abatement.objects.filter(completed_on__range=period.days, violation__permit_kind__in=kinds).exclude(
        bill=None
    )
    return [_of_violation(one.violation, one.completed_on, one) for one in found]


def draws(period: Period, kinds: Kinds) -> list[Record]:
    """One for each guarantee, however many times it was drawn on."""
    found = GuaranteeLine.objects.filter(
        kind=GuaranteeLine.Kind.DRAW,
        day__range=period.days,
        guarantee__review__permit_kind__in=kinds,
        undoes=None,
        undone_by=None,
    )
    first = {one.guarantee: one.day for one in found.order_by("-id")}
    return [
        Record(day, one.review.number, one.project, "Guarantee drawn on", one.get_absolute_url())
        for one, day in first.items()
    ]


def appeals(period: Period) -> list[Record]:
    found = Appeal.objects.filter(filed_at__range=period.moments)
    return [
        Record(local_day(one.filed_at), one.number, one.project, one.matter, one.get_absolute_url()) for one in found
    ]

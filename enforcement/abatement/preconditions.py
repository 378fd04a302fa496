"""What must be so, and what must be found, before the village works at a party's cost."""

from collections.abc import Callable, Iterator
from datetime import date

from django.utils import timezone

from enforcement.appeals.models import pending_against
from enforcement.measures.cure import cure_of
from enforcement.measures.models import Measure
from enforcement.measures.moves import has_posted_order
from enforcement.violations.models import Violation
from inspections.visits.models import Observation
from ordinances import enforcement, words
from ordinances.clocks import last_day_with_grace
from ordinances.wisconsin import local_day
from records.village.models import Village

Kind = Measure.Kind


def _permit(village: Village, violation: Violation) -> str:
    return "" if violation.permit else "It reaches only a site that has a permit."


def _notice_of_intent(village: Village, violation: Violation) -> str:
    orders = violation.standing(Kind.STOP_WORK)
    notices = [one for one in violation.standing(Kind.INTENT) if orders and one.pk > orders[-1].pk]
    if not notices:
        return "No notice of intent has been issued."
    return "" if any(one.good_services for one in notices) else "The notice of intent has not been served."


def _time_is_left(village: Village, due_on: date | None, what: str) -> str:
    last_day = last_day_with_grace(due_on, village.calendar) if due_on else date.min
    return f"{what} has until {words.weekday(last_day)}." if timezone.localdate() <= last_day else ""


def _notice_overdue(village: Village, violation: Violation) -> str:
    notices = violation.standing(Kind.NOTICE)
    if not notices:
        return "No notice of violation has been issued."
    if not notices[-1].is_served:
        return "The notice of violation is not on record as delivered."
    received = min(local_day(one.effective_at) for one in notices[-1].good_services if one.effective_at)
    if notices[-1].due_on and received > notices[-1].due_on:
        return "The notice arrived after its own date, and so gave no time to correct. Issue another."
    return _time_is_left(village, notices[-1].due_on, "Under the notice, the party")


def _cure_over(village: Village, violation: Violation) -> str:
    cure = cure_of(village, violation)
    if not (cure and cure.over_at):
        return cure.waits_for if cure else ""
    return f"The time to correct runs until {words.moment(cure.over_at)}." if timezone.now() <= cure.over_at else ""


def _upkeep_overdue(village: Village, violation: Violation) -> str:
    found = Observation.objects.uncorrected().filter(visit__permit=violation.permit, visit__practice__isnull=False)
    first = found.order_by("correct_by").first()
    if not first:
        return "No maintenance inspection has left anything to correct."
    if first.visit.paper and first.visit.paper.letters.waiting().exists():
        return "The inspection report has not been recorded as sent."
    return _time_is_left(village, first.correct_by, "The responsible party")


CHECKS: dict[enforcement.Precondition, Callable[[Village, Violation], str]] = {
    "permit": _permit,
    "posted_order": lambda village, violation: has_posted_order(violation),
    "notice_of_intent": _notice_of_intent,
    "notice_overdue": _notice_overdue,
    "cure_over": _cure_over,
    "upkeep_overdue": _upkeep_overdue,
}


def unmet(village: Village, violation: Violation, power: enforcement.Abatement) -> str:
    return " ".join(filter(None, (CHECKS[need](village, violation) for need in power.needs)))


def work_is_limited(village: Village, violation: Violation) -> str:
    """What must be found because of a pending appeal, if anything."""
    limit = violation.pack.appeals.limits_work if violation.pack.appeals else None
    appeals = list(pending_against(violation))
    if limit and limit.only_by_permittee_within_cure:
        cure = cure_of(village, violation)
        over_at = cure.over_at if cure else None
        appeals = [one for one in appeals if one.by_permittee and (over_at is None or one.filed_at <= over_at)]
    return f"{limit.finding} ({limit.cite})" if limit and appeals else ""


def findings_needed(village: Village, violation: Violation, power: enforcement.Abatement) -> Iterator[str]:
    without_permit = None if violation.permit else power.finding_without_permit
    yield from filter(None, [power.finding, without_permit, work_is_limited(village, violation)])

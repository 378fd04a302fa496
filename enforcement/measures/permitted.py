"""Whether work that is to be stopped for want of a permit may have one after all."""

from collections.abc import Iterator

from django.db.models import Q

from enforcement.violations.models import Violation
from ordinances import words
from permits.review import clock
from permits.review.models import Review
from permits.review.states import OPEN
from records.deadlines.models import Deadline

NO_PERMIT = "no_permit"  # A pack's key for that ground.


def doubts(violation: Violation, ground: str) -> Iterator[str]:
    """A violation can be opened apart from its site's file, so other projects on the same land count too."""
    if ground != NO_PERMIT:
        return
    project = violation.project
    here = Q(application__project=project) | Q(application__project__parcels__in=project.parcels.all())
    for review in Review.objects.filter(here, permit_kind=violation.permit_kind).distinct().order_by("id"):
        permit = review.permit
        if permit and permit.in_force:
            how = "was deemed approved" if permit.deemed else "was issued"
            yield f"{permit} {how} for this land on {words.day(permit.issued_on)}, and is in force."
        elif review.state in OPEN:
            arguable = clock.running(review).get(clock.ARGUABLE)
            if arguable and arguable.outcome == Deadline.Outcome.PASSED:
                yield (
                    f"{review.number} had no decision by {words.weekday(arguable.due_on)}, so the applicant "
                    f"could claim that it is approved ({arguable.cite})."
                )

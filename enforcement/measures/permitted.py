"""Checks whether work that is about to be stopped for having no permit may have a permit after all."""

from collections.abc import Iterator

from django.db.models import Q

from enforcement.violations.models import Violation
from ordinances import words
from permits.review import clock
from permits.review.models import Review
from permits.review.states import OPEN
from records.deadlines.models import Deadline

NO_PERMIT = "no_permit"  # A pack's key for the ground that the work has no permit.


def doubts(violation: Violation, ground: str) -> Iterator[str]:
    """Each reason to think that the work is permitted, as a sentence.

    A violation can be opened apart from its site's project, so other projects on the same parcels count too.
    """
    if ground != NO_PERMIT:
        return
    project = violation.project
    on_this_land = Q(application__project=project) | Q(application__project__parcels__in=project.parcels.all())
    for review in Review.objects.filter(on_this_land, permit_kind=violation.permit_kind).distinct().order_by("id"):
        permit = review.permit
        if permit and permit.in_force:
            how = "was issued"
            if permit.deemed:
                how = "was deemed approved"
            yield f"{permit} {how} for this land on {words.day(permit.issued_on)}, and is in force."
        elif review.state in OPEN:
            arguable = clock.running(review).get(clock.ARGUABLE)
            if arguable and arguable.outcome == Deadline.Outcome.PASSED:
                yield (
                    f"{review.number} had no decision by {words.weekday(arguable.due_on)}, so the applicant "
                    f"could argue that the plan is approved by default ({arguable.cite})."
                )

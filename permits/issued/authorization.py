"""The building permit's last day, to which some ordinances stretch a permit's term (`term.or_until`)."""

from datetime import date, timedelta

from ordinances.wisconsin import local_day, start_of
from permits.issued.models import Permit
from permits.review.models import Review
from records.deadlines.setting import counted
from records.village.models import Village


def stated_authorization_end(review: Review) -> date | None:
    """The last day of the building permit, as the project's details give it."""
    term = review.rules.term
    if not (term and term.or_until):
        return None
    stated = review.site.value(term.or_until)
    if isinstance(stated, date):
        return stated
    return None


def other_last_day(village: Village, permit: Permit) -> date | None:
    """The last day that the date on file would give the permit. It is None if that is the day that it has."""
    term = permit.rules.term
    if not (term and term.or_until and permit.last_day):
        return None
    own_end = local_day(counted(village, permit.pack, term.clock, start_of(permit.issued_on)).due)
    last_day = max(own_end, stated_authorization_end(permit.review) or date.min) + timedelta(permit.extended_days)
    if last_day == permit.last_day:
        return None
    return last_day

"""When a guarantee's money can move, and when it must."""

from collections.abc import Callable, Iterator
from datetime import date
from decimal import Decimal

from ordinances.life import Milestone
from ordinances.wisconsin import local_day
from permits.guarantees.models import Guarantee, Portion
from permits.practices.listing import planned_practices
from permits.review.models import Review
from permits.review.states import CAME_TO_NOTHING
from records.money.models import ZERO

# A higher app says what the village's own work may still need of a guarantee.
CLAIMS: list[Callable[[Guarantee], str]] = []


def claims_on(guarantee: Guarantee) -> str:
    return " ".join(filter(None, (claim(guarantee) for claim in CLAIMS)))


def estimates(review: Review) -> Iterator[Decimal]:
    """The plan's cost to build its practices, and then their yearly upkeep."""
    rows = planned_practices(review)
    for column in "construction_cost", "yearly_cost":
        yield round(sum((cost for row in rows if isinstance(cost := row.value(column), Decimal)), ZERO), 2)


def is_moot(guarantee: Guarantee) -> bool:
    """Nothing was built, and nothing will be."""
    permit = guarantee.review.permit
    return guarantee.review.state in CAME_TO_NOTHING or bool(permit and permit.closed_on and not permit.finished_at)


def release_is_due(guarantee: Guarantee, portion: Portion) -> str:
    """Why the whole of this portion is to be released now, if it is."""
    permit = guarantee.review.permit
    if is_moot(guarantee):
        return "The work will not be done."
    if not permit:
        return ""
    if not guarantee.rule.portions:
        return "The permit is closed." if permit.closed_on else ""
    if portion == Portion.CONSTRUCTION:
        return "The as-built plans are filed." if permit.notice_of(Milestone.AS_BUILT) else ""
    approved = permit.handovers.filter(struck=False, is_approved=True)
    has_passed = (
        approved.exists() and not permit.practices.filter(retired=False).exclude(handovers__in=approved).exists()
    )
    return "Maintenance has passed to another." if has_passed else ""


def notice_served_on(guarantee: Guarantee) -> date | None:
    """The day on which the notice that must come before a draw went out."""
    paper = guarantee.default_notice
    sent = paper.letters.filter(to=paper.addressee).values_list("sent_at", flat=True) if paper else ()
    return min((local_day(at) for at in sent if at), default=None)


def still_to_give(guarantee: Guarantee) -> Decimal:
    return sum((guarantee.ungiven(portion) for portion in Portion if not release_is_due(guarantee, portion)), ZERO)


def may_keep_costs(guarantee: Guarantee) -> bool:
    return bool(guarantee.rule.portions) and not is_moot(guarantee)

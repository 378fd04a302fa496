"""The grounds for moving a guarantee's money: when it may be drawn, and when it must be released."""

from collections.abc import Callable, Iterator
from datetime import date
from decimal import Decimal

from ordinances.life import Milestone
from ordinances.wisconsin import local_day
from permits.guarantees.models import Guarantee, Portion
from permits.issued.models import Permit
from permits.practices.listing import planned_practices
from permits.review.models import Review
from permits.review.states import CAME_TO_NOTHING
from records.money.models import ZERO

# The enforcement app adds a function here that describes any village work which the guarantee may have to pay for.
CLAIMS: list[Callable[[Guarantee], str]] = []


def claims_on(guarantee: Guarantee) -> str:
    """Sentences that describe what the guarantee may still have to pay for. Empty if there is nothing."""
    sentences = [describe_claim(guarantee) for describe_claim in CLAIMS]
    return " ".join(filter(None, sentences))


def estimates(review: Review) -> Iterator[Decimal]:
    """Yield two totals from the plan: the cost of building its practices, then the yearly cost of maintaining them."""
    rows = planned_practices(review)
    for column in "construction_cost", "yearly_cost":
        total = ZERO
        for row in rows:
            cost = row.value(column)
            if isinstance(cost, Decimal):
                total += cost
        yield round(total, 2)


def is_moot(guarantee: Guarantee) -> bool:
    """Whether the guarantee has no purpose left, because nothing was built and nothing will be."""
    if guarantee.review.state in CAME_TO_NOTHING:
        return True
    permit = guarantee.review.permit
    return bool(permit and permit.closed_on and not permit.finished_at)


def release_is_due(guarantee: Guarantee, portion: Portion) -> str:
    """The reason why all of this portion must be released now. Empty if the release is not yet due."""
    permit = guarantee.review.permit
    if is_moot(guarantee):
        return "The work will not be done."
    if not permit:
        return ""
    if not guarantee.rule.portions:
        if permit.closed_on:
            return "The permit is closed."
    elif portion == Portion.CONSTRUCTION:
        if permit.notice_of(Milestone.AS_BUILT):
            return "The as-built plans are filed."
    elif _maintenance_is_transferred(permit):
        return "Someone else is now responsible for maintaining the stormwater practices."
    return ""


def _maintenance_is_transferred(permit: Permit) -> bool:
    """Whether every existing practice has been taken over under an agreement that the village approved."""
    approved = permit.handovers.filter(struck=False, is_approved=True)
    left_behind = permit.practices.filter(retired=False).exclude(handovers__in=approved)
    return approved.exists() and not left_behind.exists()


def notice_served_on(guarantee: Guarantee) -> date | None:
    """The day on which the village first sent the written notice that must come before a draw."""
    notice = guarantee.default_notice
    if not notice:
        return None
    times_sent = notice.letters.filter(to=notice.addressee).values_list("sent_at", flat=True)
    return min((local_day(sent_at) for sent_at in times_sent if sent_at), default=None)


def still_to_give(guarantee: Guarantee) -> Decimal:
    """What the permittee has yet to provide, leaving out any portion that is already due for release."""
    amount = ZERO
    for portion in Portion:
        if not release_is_due(guarantee, portion):
            amount += guarantee.ungiven(portion)
    return amount


def may_keep_costs(guarantee: Guarantee) -> bool:
    """Whether the village may deduct its costs from a release. The rule that sets the two portions allows this."""
    return bool(guarantee.rule.portions) and not is_moot(guarantee)

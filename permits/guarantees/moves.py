"""Who may require, receive, release or draw on a guarantee, and what stands in the way of each."""

from ordinances.permit_rules import PermitRules
from permits.guarantees import grounds
from permits.guarantees.models import Guarantee, GuaranteeLine, Portion, total
from permits.review.models import Review
from permits.review.states import GRANTED, OPEN, State
from records.moves import Move


def _allows_guarantee(rules: PermitRules) -> object:
    return rules.life.guarantee


def _can_demand(review: Review) -> str:
    if review.state == State.NOT_YET_INFORMED:
        return "A decision letter is waiting to go out. Send that letter, or take it back, first."
    if not review.permit or hasattr(review, "guarantee"):
        return ""
    if review.permit.closed_on:
        return "The permit is closed."
    rule = review.rules.life.guarantee
    if rule and not rule.after_issue:
        return f"A guarantee can be required only before the permit is issued ({rule.cite})."
    return ""


def _is_ungiven(guarantee: Guarantee) -> str:
    if not grounds.still_to_give(guarantee):
        return "Nothing more is required for this guarantee."
    return ""


def _holds_something(guarantee: Guarantee) -> str:
    if not guarantee.held:
        return "The village holds no guarantee for this permit."
    return ""


def _can_draw(guarantee: Guarantee) -> str:
    if not guarantee.held:
        return _holds_something(guarantee)
    if not guarantee.default_notice:
        return "The village must give prior written notice before it draws on a guarantee. Issue the notice first."
    if not grounds.notice_served_on(guarantee):
        return "The village cannot draw on the guarantee until the notice is recorded as sent in the print queue."
    return ""


def _can_undo(line: GuaranteeLine) -> str:
    if not line.stands:
        return "This entry has already been undone, or itself undoes another entry."
    same_portion = line.guarantee.of(Portion(line.portion))
    same_share = [other for other in same_portion if other.instrument == line.instrument]
    if line.change > total(same_share):
        return "Some of this money has since been released or drawn. Undo those entries first."
    return ""


DEMAND = Move[Review](
    "demand_guarantee",
    "Require a guarantee",
    ["secure"],
    [*OPEN, *GRANTED],
    guard=_can_demand,
    offered=_allows_guarantee,
)
RECEIVE = Move[Guarantee](
    "receive_instrument", "Record a bond or other guarantee", ["secure", "intake"], guard=_is_ungiven
)
PLEDGE = Move[Guarantee](
    "pledge_instrument", "Use a guarantee already on file", ["secure", "intake"], guard=_is_ungiven
)
AMEND = Move[Guarantee]("amend_instrument", "Renew or correct", ["secure", "intake"])
RELEASE = Move[Guarantee]("release_guarantee", "Release money", ["secure"], guard=_holds_something)
NOTIFY = Move[Guarantee]("notice_of_draw", "Give notice before a draw", ["secure"], guard=_holds_something)
DRAW = Move[Guarantee]("draw_guarantee", "Draw on the guarantee", ["secure"], guard=_can_draw)
UNDO = Move[GuaranteeLine]("undo_movement", "Undo this ledger entry", ["secure"], guard=_can_undo)

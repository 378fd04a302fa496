from ordinances.permit_rules import PermitRules
from permits.guarantees import grounds
from permits.guarantees.models import Guarantee, GuaranteeLine, Portion, total
from permits.review.models import Review
from permits.review.states import GRANTED, OPEN, State
from records.moves import Move


def _secured(rules: PermitRules) -> object:
    return rules.life.guarantee


def _can_demand(review: Review) -> str:
    permit, rule = review.permit, review.rules.life.guarantee
    if review.state == State.NOT_YET_INFORMED:
        return "A letter is waiting to go out. Send it, or take it back, first."
    if permit and permit.closed_on and not hasattr(review, "guarantee"):
        return "The permit is closed."
    if permit and rule and not (rule.after_issue or hasattr(review, "guarantee")):
        return f"It can be required only as a condition of issue ({rule.cite})."
    return ""


def _is_ungiven(guarantee: Guarantee) -> str:
    return "" if grounds.still_to_give(guarantee) else "Nothing more is required."


def _holds_something(guarantee: Guarantee) -> str:
    return "" if guarantee.held else "The village holds nothing for this permit."


def _can_draw(guarantee: Guarantee) -> str:
    if not guarantee.default_notice:
        return _holds_something(guarantee) or "A draw needs prior written notice. Issue the notice first."
    unsent = "" if grounds.notice_served_on(guarantee) else "A draw must wait until its notice is recorded as sent."
    return _holds_something(guarantee) or unsent


def _can_undo(line: GuaranteeLine) -> str:
    share = [one for one in line.guarantee.of(Portion(line.portion)) if one.instrument == line.instrument]
    if line.stands and line.change > total(share):
        return "Some of it has been released or drawn. Undo those lines first."
    return "" if line.stands else "That line does not stand."


DEMAND = Move[Review]("demand_guarantee", "Require a guarantee", ["secure"], [*OPEN, *GRANTED], _can_demand, _secured)
RECEIVE = Move[Guarantee]("receive_instrument", "Record an instrument", ["secure", "intake"], guard=_is_ungiven)
PLEDGE = Move[Guarantee]("pledge_instrument", "Use one already on file", ["secure", "intake"], guard=_is_ungiven)
AMEND = Move[Guarantee]("amend_instrument", "Renew or correct", ["secure", "intake"])
RELEASE = Move[Guarantee]("release_guarantee", "Release", ["secure"], guard=_holds_something)
NOTIFY = Move[Guarantee]("notice_of_draw", "Give notice of a draw", ["secure"], guard=_holds_something)
DRAW = Move[Guarantee]("draw_guarantee", "Draw", ["secure"], guard=_can_draw)
UNDO = Move[GuaranteeLine]("undo_movement", "Undo this line", ["secure"], guard=_can_undo)

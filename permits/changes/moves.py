from permits.changes.models import Change, State
from permits.issued.models import UNCLOSED, Permit
from permits.issued.models import State as PermitState
from records.moves import Move

Kind = Change.Kind
ACTIVE = [PermitState.ACTIVE]


def days_left(permit: Permit) -> int:
    """How many more days of extension the ordinance allows."""
    assert permit.life.extension
    return permit.pack.clocks[permit.life.extension.clock].length_under({}) - permit.extended_days


def _can_extend(permit: Permit) -> str:
    assert permit.life.extension
    if days_left(permit) <= 0:
        return f"It has been extended by all {permit.extended_days} days that {permit.life.extension.cite} allows."
    waiting = permit.changes.filter(kind=Kind.EXTENSION, state=State.OPEN).exists()
    return "An extension has been asked for, and waits for the village." if waiting else ""


def _is_request(change: Change) -> str:
    if change.is_order:
        return "That is the village's order, not a request."
    return "" if change.permit.state in UNCLOSED else change.permit.out_of_step


AMEND = Move[Permit](
    "request_amendment",
    "Change the plan",
    ["intake"],
    UNCLOSED,
    offered=lambda rules: rules.life.amendment,
    members=True,
)
EXTEND = Move[Permit](
    "request_extension",
    "Ask for an extension",
    ["intake"],
    ACTIVE,
    _can_extend,
    lambda rules: rules.life.extension,
    True,
)
TRANSFER = Move[Permit](
    "request_transfer",
    "Ask to transfer it",
    ["intake"],
    UNCLOSED,
    offered=lambda rules: rules.life.transfer,
    members=True,
)
ORDER = Move[Permit](
    "order_amendment",
    "Order the plan amended",
    ["review"],
    UNCLOSED,
    offered=lambda rules: rules.life.amendment and rules.life.amendment.order,
)
DECIDE = Move[Change]("decide_change", "Decide", ["review"], transition=Change.approve, guard=_is_request)
WITHDRAW = Move[Change](
    "withdraw_change", "Withdraw the request", ["intake"], transition=Change.withdraw, guard=_is_request, members=True
)
LIFT = Move[Change](
    "lift_order",
    "Lift the order",
    ["review"],
    transition=Change.withdraw,
    guard=lambda change: "" if change.is_order else "That is no order.",
)

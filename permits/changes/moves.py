"""Who may ask for, order or decide on a change to a permit, and what stands in the way of each."""

from ordinances.permit_rules import PermitRules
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
        cite = permit.life.extension.cite
        return f"The permit has already been extended by all {permit.extended_days} days that {cite} allows."
    if permit.changes.filter(kind=Kind.EXTENSION, state=State.OPEN).exists():
        return "An extension has already been requested, and is waiting for the village's decision."
    return ""


def _is_request(change: Change) -> str:
    if change.is_order:
        return "That is the village's order, not a request."
    if change.permit.state not in UNCLOSED:
        return change.permit.out_of_step
    return ""


def _is_order(change: Change) -> str:
    if not change.is_order:
        return "That is the permittee's request, not an order."
    return ""


def _can_take_back(change: Change) -> str:
    if change.permit.state not in UNCLOSED:
        return change.permit.out_of_step
    if change.kind == Kind.AMENDMENT and change.state != State.DENIED:
        return "The amendment is part of the approved plan now. To undo it, enter another amendment."
    return ""


def _is_transfer(change: Change) -> str:
    if change.kind != Kind.TRANSFER:
        return "That is not a transfer."
    return ""


def _allows_orders(rules: PermitRules) -> object:
    return rules.life.amendment and rules.life.amendment.order


AMEND = Move[Permit](
    "request_amendment",
    "Change the plan",
    ["intake"],
    UNCLOSED,
    offered=lambda rules: rules.life.amendment,
    whoever_is_responsible=True,
)
EXTEND = Move[Permit](
    "request_extension",
    "Ask for an extension",
    ["intake"],
    ACTIVE,
    guard=_can_extend,
    offered=lambda rules: rules.life.extension,
    whoever_is_responsible=True,
)
TRANSFER = Move[Permit](
    "request_transfer",
    "Ask to transfer the permit",
    ["intake"],
    UNCLOSED,
    offered=lambda rules: rules.life.transfer,
    whoever_is_responsible=True,
)
ORDER = Move[Permit](
    "order_amendment",
    "Order the plan amended",
    ["review"],
    UNCLOSED,
    offered=_allows_orders,
)
DECIDE = Move[Change](
    "decide_change", "Decide on the request", ["review"], transition=Change.approve, guard=_is_request
)
WITHDRAW = Move[Change](
    "withdraw_change",
    "Withdraw the request",
    ["intake"],
    transition=Change.withdraw,
    guard=_is_request,
    whoever_is_responsible=True,
)
LIFT = Move[Change](
    "lift_order",
    "Lift the order",
    ["review"],
    transition=Change.withdraw,
    guard=_is_order,
)
TAKE_BACK = Move[Change](
    "take_back_change", "Remove this decision as a mistake", ["review"], transition=Change.reopen, guard=_can_take_back
)
CORRECT_TRANSFER = Move[Change](
    "correct_transfer", "Correct this transfer", ["review"], [State.OPEN, State.APPROVED], guard=_is_transfer
)

from collections.abc import Callable
from typing import Any

from enforcement.measures.models import Measure, Service, State
from enforcement.violations.models import State as ViolationState
from enforcement.violations.models import Violation
from ordinances.enforcement import Enforcement
from ordinances.permit_rules import PermitRules, Step
from permits.issued.models import State as PermitState
from records.moves import Move

Kind = Measure.Kind
OPEN = [ViolationState.OPEN]
IN_THE_FIELD: tuple[Step, ...] = ("enforce", "inspect")
SERVERS: tuple[Step, ...] = (*IN_THE_FIELD, "intake")


def given(power: Callable[[Enforcement], Any]) -> Callable[[PermitRules], object]:
    return lambda rules: rules.enforcement and power(rules.enforcement)


def has_party(violation: Violation) -> str:
    return "" if violation.responsible else "First name a responsible party."


def has_posted_order(violation: Violation) -> str:
    orders = violation.standing(Kind.STOP_WORK)
    if not orders:
        return "No stop-work order is in force."
    return "" if orders[-1].is_served else "The stop-work order has not been recorded as posted."


def _no_order_yet(violation: Violation) -> str:
    return "A stop-work order is in force." if violation.standing(Kind.STOP_WORK) else ""


def _follows_posting(violation: Violation) -> str:
    return has_posted_order(violation) or has_party(violation)


def _permit_in(*states: PermitState) -> Callable[[Violation], str]:
    def guard(violation: Violation) -> str:
        if not violation.permit:
            return "The site has no such permit."
        return (
            has_party(violation)
            if violation.permit.state in states
            else f"The permit is {violation.permit.status.lower()}."
        )

    return guard


def _forewarned(*states: PermitState) -> Callable[[Violation], str]:
    def guard(violation: Violation) -> str:
        permit, notices = violation.permit, violation.standing(Kind.FOREWARNING)
        if obstacle := _permit_in(*states)(violation):
            return obstacle
        if not notices:
            return "It must follow written notice that the permit is at risk."
        assert permit
        told = [one for notice in notices for one in notice.good_services if one.effective_at]
        return (
            ""
            if any(one.party == permit.project.applicant for one in told)
            else "The notice that the permit is at risk has not reached its holder."
        )

    return guard


HELD = (PermitState.ACTIVE, PermitState.SUSPENDED)

WARN_VERBALLY = Move[Violation]("warn_verbally", "Record a verbal warning", IN_THE_FIELD, OPEN)
WARN = Move[Violation]("warn", "Issue a written warning", IN_THE_FIELD, OPEN, has_party)
GIVE_NOTICE = Move[Violation](
    "violation_notice", "Issue a notice of violation", ["enforce"], OPEN, has_party, given(lambda one: one.notice)
)
STOP_WORK = Move[Violation](
    "stop_work", "Issue a stop-work order", IN_THE_FIELD, OPEN, _no_order_yet, given(lambda one: one.stop_work)
)
NOTIFY = Move[Violation](
    "notify",
    "Issue the clerk's notification",
    ["issue"],
    OPEN,
    _follows_posting,
    given(lambda one: one.stop_work and one.stop_work.notification),
)
STATE_INTENT = Move[Violation](
    "notice_of_intent",
    "Issue a notice of intent",
    ["enforce"],
    OPEN,
    _follows_posting,
    given(lambda one: one.stop_work and one.stop_work.notice_of_intent),
)
FOREWARN = Move[Violation](
    "forewarn",
    "Give notice that the permit is at risk",
    ["enforce"],
    OPEN,
    _permit_in(*HELD),
    given(lambda one: one.suspension or one.revocation),
)
SUSPEND = Move[Violation](
    "suspend",
    "Suspend the permit",
    ["enforce"],
    OPEN,
    _forewarned(PermitState.ACTIVE),
    given(lambda one: one.suspension),
)
REVOKE = Move[Violation](
    "revoke", "Revoke the permit", ["enforce"], OPEN, _forewarned(*HELD), given(lambda one: one.revocation)
)
TAKING = [WARN_VERBALLY, WARN, GIVE_NOTICE, STOP_WORK, NOTIFY, STATE_INTENT]
SANCTIONING = [FOREWARN, SUSPEND, REVOKE]


def _on_paper(measure: Measure) -> str:
    return "" if measure.paper_id else "It has no paper."


SERVE = Move[Measure]("serve", "Record service", SERVERS, [State.STANDING], _on_paper)
RETRACT = Move[Measure]("retract", "Retract it", ["enforce"], transition=Measure.lift, guard=_on_paper)
TRACK = Move[Service](
    "track",
    "Record delivery or return",
    SERVERS,
    guard=lambda one: "" if one.is_in_the_mail else "It is not in the mail.",
)
STRIKE = Move[Service]("strike_service", "Strike", SERVERS, guard=lambda one: "It has been struck." * one.struck)

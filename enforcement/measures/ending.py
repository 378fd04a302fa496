"""Retracting a notice or an order."""

from accounts.models import User
from enforcement import events, paper_kinds
from enforcement.letters import letter
from enforcement.measures import moves
from enforcement.measures.models import AFTER_AN_ORDER, SANCTIONS, Measure, State
from permits.issued.models import State as PermitState
from records.act import Act
from records.papers.issuing import send_to, void


def retract(measure: Measure, *, by: User, reason: str) -> None:
    with moves.RETRACT.making(measure, by=by) as act:
        lift(act, measure, reason)


def lift(act: Act, measure: Measure, reason: str) -> None:
    violation = measure.violation
    was_out = measure.is_order or measure.served
    measure.lift()
    end(act, measure, reason)
    paper = None
    if was_out:
        to = next(iter(measure.addressees), None)
        paper = letter(
            act, violation, paper_kinds.RETRACTION, f"{measure} lifted", to=to, measure=measure, reason=reason
        )
        for party in measure.addressees:
            send_to(act, paper, party, reason)
    act.record(
        events.ENDED, paper=paper, number=violation.number, what=str(measure).lower(), outcome="lifted", reason=reason
    )


def end(act: Act, measure: Measure, why: str) -> None:
    """What follows whether it was lifted or reversed."""
    assert measure.paper
    measure.ended_at = act.at
    measure.save()
    void(measure.paper, f"It is no longer in force. {why}")
    if measure.kind == Measure.Kind.STOP_WORK:
        _withdraw_unserved(act, measure)
    permit = measure.permit
    if not (measure.kind in SANCTIONS and permit and permit.state in (PermitState.SUSPENDED, PermitState.REVOKED)):
        return
    left = set(
        Measure.objects.filter(permit=permit, kind__in=SANCTIONS, state=State.STANDING).values_list("kind", flat=True)
    )
    if Measure.Kind.REVOCATION not in left:
        permit.reinstate()
        if left:
            permit.suspend()
        permit.save()


def _withdraw_unserved(act: Act, order: Measure) -> None:
    """What followed from the order must not go out now. What has gone out stays on the record as it is."""
    for measure in order.violation.standing(*AFTER_AN_ORDER):
        assert measure.paper
        measure.paper.letters.waiting().update(cancelled=True)
        if not measure.good_services:
            measure.lift()
            end(act, measure, "The stop-work order ended before this was served.")
            outcome = "withdrawn unserved, because the stop-work order has ended"
            act.record(events.ENDED, number=order.violation.number, what=str(measure).lower(), outcome=outcome)

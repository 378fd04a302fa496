"""Ends a notice or an order, because the village retracts it or the board reverses it."""

from accounts.models import User
from enforcement import events, paper_kinds
from enforcement.letters import letter
from enforcement.measures import moves
from enforcement.measures.models import AFTER_AN_ORDER, SANCTIONS, Measure, State, measures_in_force
from enforcement.parties import first_party
from ordinances.wisconsin import local_day
from permits.issued.models import Permit
from permits.issued.models import State as PermitState
from records.act import Act
from records.papers.issuing import send_to, void


def retract(measure: Measure, *, by: User, reason: str) -> None:
    """Retract a written warning, notice or order, so that it is no longer in force."""
    with moves.RETRACT.making(measure, by=by) as act:
        lift(act, measure, reason)


def strike_warning(measure: Measure, *, by: User, reason: str) -> None:
    """Remove a verbal warning that was entered by mistake. It stays on file, but no report counts it."""
    with moves.STRIKE_WARNING.making(measure, by=by) as act:
        measure.strike()
        measure.ended_at = act.at
        measure.save()
        day = local_day(measure.taken_at)
        act.record(events.WARNING_STRUCK, number=measure.violation.number, day=day, reason=reason)


def lift(act: Act, measure: Measure, reason: str) -> None:
    """Lift a measure inside an action. If it is an order or has been served, the parties are told by letter."""
    violation = measure.violation
    needs_letter = measure.is_order or measure.served
    measure.lift()
    end(act, measure, reason)
    paper = None
    if needs_letter:
        to = first_party(measure.addressees)
        title = f"{measure} lifted"
        paper = letter(act, violation, paper_kinds.RETRACTION, title, to=to, measure=measure, reason=reason)
        for party in measure.addressees:
            send_to(act, paper, party, reason)
    what = str(measure).lower()
    act.record(events.ENDED, paper=paper, number=violation.number, what=what, outcome="lifted", reason=reason)


def end(act: Act, measure: Measure, why: str) -> None:
    """Void the measure's letter and undo its effects, whether it was lifted or reversed on appeal."""
    assert measure.paper
    measure.ended_at = act.at
    measure.save()
    void(measure.paper, f"It is no longer in force. {why}")
    if measure.kind == Measure.Kind.STOP_WORK:
        _withdraw_unserved(act, measure)
    if measure.kind in SANCTIONS and measure.permit:
        _restore_permit(measure.permit)


def _restore_permit(permit: Permit) -> None:
    """Reinstate a permit, as far as any other suspension or revocation that is still in force allows."""
    if permit.state not in (PermitState.SUSPENDED, PermitState.REVOKED):
        return
    sanctions = Measure.objects.filter(permit=permit, kind__in=SANCTIONS, state=State.STANDING)
    kinds_in_force = set(sanctions.values_list("kind", flat=True))
    if Measure.Kind.REVOCATION in kinds_in_force:
        return
    permit.reinstate()
    if Measure.Kind.SUSPENSION in kinds_in_force:
        permit.suspend()
    permit.save()


def _withdraw_unserved(act: Act, order: Measure) -> None:
    """Stop any notice that followed from the order from going out. One already served stays on the record."""
    for measure in measures_in_force(order.violation, *AFTER_AN_ORDER):
        assert measure.paper
        measure.paper.letters.waiting().update(cancelled=True)
        if not measure.good_services:
            measure.lift()
            end(act, measure, "The stop-work order ended before this was served.")
            outcome = "withdrawn unserved, because the stop-work order has ended"
            act.record(events.ENDED, number=order.violation.number, what=str(measure).lower(), outcome=outcome)

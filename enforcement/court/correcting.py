"""Corrects the village's record of a citation or of a court's order. What the court did stays as it is."""

from datetime import date

from accounts.models import User
from enforcement import events
from enforcement.court.actions import RECORDERS, check_days
from enforcement.court.models import Citation, CourtOrder, State
from enforcement.parties import chosen_party
from ordinances import words
from records.act import Act
from records.moves import Move
from records.projects.corrections import changes_between
from records.refusals import Refusal


def _is_on_record(order: CourtOrder) -> str:
    if order.struck:
        return "This order has already been removed as a mistake."
    return ""


def _has_ended(order: CourtOrder) -> str:
    if not order.ended_on:
        return "This order is not recorded as ended."
    return _is_on_record(order)


CORRECT = Move[Citation](
    "correct_citation", "Correct the citation's details", RECORDERS, [State.PENDING, State.ADJUDGED, State.DISMISSED]
)
STRIKE = Move[Citation]("strike_citation", "Remove this citation as a mistake", RECORDERS, transition=Citation.strike)
CORRECT_ORDER = Move[CourtOrder]("correct_court_order", "Correct the order's details", RECORDERS, guard=_is_on_record)
STRIKE_ORDER = Move[CourtOrder]("strike_court_order", "Remove this order as a mistake", RECORDERS, guard=_is_on_record)
UNDO_END = Move[CourtOrder]("undo_court_order_end", "Undo the record that it ended", RECORDERS, guard=_has_ended)


def correct_citation(
    citation: Citation,
    *,
    by: User,
    party: int | str,
    number: str,
    issued_on: date,
    first_day: date,
    last_day: date,
    reason: str,
) -> None:
    """Correct a citation's party, number or dates. Its judgment and payments stay with it."""
    with CORRECT.making(citation, by=by) as act:
        before = _citation_in_words(citation)
        dated = (citation.party_id, citation.issued_on, citation.first_day, citation.last_day)
        cited = chosen_party([*citation.violation.responsible, citation.party], party)
        if cited is None:
            raise Refusal("Choose a responsible party.", "party")
        citation.party = cited
        citation.number = number
        citation.issued_on = issued_on
        citation.first_day = first_day
        citation.last_day = last_day
        if dated != (cited.pk, issued_on, first_day, last_day):
            check_days(citation, act.day)
        if citation.decided_on and issued_on > citation.decided_on:
            raise Refusal(
                f"The court decided it on {words.day(citation.decided_on)}. Enter no later date.", "issued_on"
            )
        changes = changes_between(before, _citation_in_words(citation))
        citation.save()
        act.record(events.CITATION_CORRECTED, citation=number, items=changes, reason=reason)


def _citation_in_words(citation: Citation) -> dict[str, str]:
    return {
        "Issued to": str(citation.party),
        "Number": citation.number,
        "Issued on": words.day(citation.issued_on),
        "Days cited": citation.span,
    }


def strike_citation(citation: Citation, *, by: User, reason: str) -> None:
    """Remove a citation that was never issued, or was entered under the wrong violation."""
    with STRIKE.making(citation, by=by) as act:
        citation.strike()
        citation.save()
        act.record(events.CITATION_STRUCK, citation=citation.number, reason=reason)


def correct_order(
    order: CourtOrder,
    *,
    by: User,
    court: str,
    issued_on: date,
    terms: str,
    reason: str,
    case_number: str = "",
    stops_work: bool = False,
) -> None:
    """Correct what was copied from a court's order. One of the wrong kind is removed and entered again."""
    with CORRECT_ORDER.making(order, by=by) as act:
        if issued_on > (order.ended_on or act.day):
            raise Refusal(f"Enter a date no later than {words.day(order.ended_on or act.day)}.", "issued_on")
        before = _order_in_words(order)
        order.court = court
        order.case_number = case_number
        order.issued_on = issued_on
        order.terms = terms
        if order.kind == CourtOrder.Kind.INJUNCTION:  # For the other kinds, the kind settles it.
            order.stops_work = stops_work
        _save(act, order, "corrected", reason, changes_between(before, _order_in_words(order)))


def _order_in_words(order: CourtOrder) -> dict[str, str]:
    return {
        "Court": order.court,
        "Case number": order.case_number,
        "Issued on": words.day(order.issued_on),
        "Terms": " ".join(order.terms.split()),
        "Stops work": "yes" if order.stops_work else "no",
    }


def strike_order(order: CourtOrder, *, by: User, reason: str) -> None:
    """Remove an order that the court never made for this violation. It then holds up nothing."""
    with STRIKE_ORDER.making(order, by=by) as act:
        order.struck = True
        _save(act, order, "removed as a mistake", reason, [])


def undo_end(order: CourtOrder, *, by: User, reason: str) -> None:
    """Put an order back in force, because its end was recorded by mistake."""
    with UNDO_END.making(order, by=by) as act:
        order.ended_on = None
        _save(act, order, "corrected: it has not ended", reason, [])


def _save(act: Act, order: CourtOrder, how: str, reason: str, changes: list[str]) -> None:
    order.save()
    event = events.WARRANT_CORRECTED if order.kind == CourtOrder.Kind.WARRANT else events.COURT_ORDER_CORRECTED
    what = order.get_kind_display()
    act.record(event, number=order.violation.number, what=what, how=how, items=changes, reason=reason)

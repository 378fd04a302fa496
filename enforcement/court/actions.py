"""Records citations, judgments, payments and orders. A court decides these, and the village only keeps the record."""

from datetime import date
from decimal import Decimal

from accounts.models import User
from enforcement import events
from enforcement.court.forfeitures import exposure_of
from enforcement.court.models import LIVE, Citation, CourtOrder, CourtPayment, State
from enforcement.measures.moves import given, has_party
from enforcement.parties import chosen_party
from enforcement.violations.models import FOUNDED, Violation
from ordinances import words
from ordinances.clauses import FileKind
from ordinances.permit_rules import Step
from records.documents.trays import Tray
from records.money.models import ZERO
from records.moves import Move
from records.refusals import AsksFirst, Refusal
from records.village.models import Counter

RECORDERS: tuple[Step, ...] = ("enforce", "intake")


def _has_no_payments(citation: Citation) -> str:
    if citation.paid:
        return "First remove the payments recorded on this citation."
    return ""


def _is_unpaid(citation: Citation) -> str:
    if not citation.unpaid:
        return "This citation is paid in full."
    return ""


def _not_yet_removed(payment: CourtPayment) -> str:
    if payment.struck:
        return "This payment has already been removed as a mistake."
    return ""


def _is_in_force(order: CourtOrder) -> str:
    if order.struck:
        return "This order was removed as a mistake."
    if order.ended_on:
        return "This order has already ended."
    return ""


CITE = Move[Violation](
    "cite", "Record a citation", RECORDERS, FOUNDED, has_party, given(lambda powers: powers.forfeiture)
)
ADJUDGE = Move[Citation]("adjudge", "Record the judgment", RECORDERS, transition=Citation.adjudge)
DISMISS = Move[Citation]("dismiss_citation", "Record a dismissal", RECORDERS, transition=Citation.dismiss)
REOPEN = Move[Citation](
    "reopen_citation",
    "Undo the judgment or dismissal",
    RECORDERS,
    transition=Citation.reopen,
    guard=_has_no_payments,
)
PAY = Move[Citation]("pay_forfeiture", "Record a payment", RECORDERS, [State.ADJUDGED], _is_unpaid)
STRIKE = Move[CourtPayment](
    "strike_court_payment", "Remove this payment as a mistake", RECORDERS, guard=_not_yet_removed
)
RECORD_ORDER = Move[Violation](
    "court_order", "Record a court's order or warrant", RECORDERS, FOUNDED, offered=given(lambda powers: powers.court)
)
RECORD_END = Move[CourtOrder](
    "court_order_ended",
    "Record that the court ended this order",
    RECORDERS,
    guard=_is_in_force,
)


def cite(
    violation: Violation, *, by: User, party: int | str, number: str, issued_on: date, first_day: date, last_day: date
) -> Citation:
    """Record a citation for some of the violation's days (`enforcement.forfeiture`).

    Each day is a separate offense, so a party cannot be cited twice for the same day.
    """
    with CITE.making(violation, by=by) as act:
        cited = chosen_party(violation.responsible, party)
        if cited is None:
            raise Refusal("Choose a responsible party.", "party")
        citation: Citation = Citation(
            violation=violation, party=cited, number=number, issued_on=issued_on, first_day=first_day, last_day=last_day
        )
        check_days(citation, act.day)
        citation.save()
        act.record(events.CITED, number=violation.number, citation=number, name=cited.name)
        return citation


def check_days(citation: Citation, today: date) -> None:
    """Refuse a citation whose days are outside its violation, out of order, or already cited."""
    violation = citation.violation
    last_day = violation.corrected_on or today
    if not violation.first_day <= citation.first_day <= citation.last_day <= last_day:
        span = f"{words.day(violation.first_day)} to {words.day(last_day)}"
        raise Refusal(f"Enter the first and last days in order, within the violation's dates: {span}.", "first_day")
    if not citation.last_day <= citation.issued_on <= today:
        raise Refusal("Enter a date from the last day cited to today.", "issued_on")
    refuse_if_cited_twice(citation)


def refuse_if_cited_twice(citation: Citation) -> None:
    same_days = citation.violation.citations.filter(
        party=citation.party, state__in=LIVE, first_day__lte=citation.last_day, last_day__gte=citation.first_day
    )
    other = same_days.exclude(pk=citation.pk).first()
    if other:
        raise Refusal(f"{other} already covers some of those days.", "first_day")


def adjudge(
    citation: Citation, *, by: User, day: date, amount: Decimal, costs: Decimal | None = None, confirmed: bool = False
) -> None:
    """Record the forfeiture and costs that the court imposed.

    What the court did is a fact, so an amount outside the ordinance's range is questioned, but not refused.
    """
    with ADJUDGE.making(citation, by=by) as act:
        _check_day(citation, day, act.day)
        allowed = exposure_of(citation.violation, citation.party, citation.first_day, citation.last_day, as_of=day)
        outside = ""
        if not allowed.least <= amount <= allowed.most:
            days = words.counted(len(allowed.offenses), "day")
            outside = (
                f"For {days} the ordinance gives from {words.money(allowed.least)} to {words.money(allowed.most)}."
            )
            if not confirmed:
                raise AsksFirst(f"{outside} Check the figure against the judgment.")
        citation.adjudge()
        citation.decided_on = day
        citation.judgment_serial = Counter.next("judgment")
        citation.amount = amount
        citation.costs = costs or ZERO
        citation.save()
        act.record(events.ADJUDGED, citation=citation.number, amount=amount, costs=citation.costs, reason=outside)


def dismiss(citation: Citation, *, by: User, day: date, reason: str) -> None:
    """Record that the citation was dismissed. Its days can then be cited again."""
    with DISMISS.making(citation, by=by) as act:
        _check_day(citation, day, act.day)
        citation.dismiss()
        citation.decided_on = day
        citation.save()
        act.record(events.CITATION_DISMISSED, citation=citation.number, reason=reason)


def reopen(citation: Citation, *, by: User, reason: str) -> None:
    """Undo a judgment or dismissal that the court set aside, or that was entered by mistake."""
    with REOPEN.making(citation, by=by) as act:
        if citation.state == State.DISMISSED:
            refuse_if_cited_twice(citation)
        citation.reopen()
        citation.save()
        act.record(events.CITATION_REOPENED, citation=citation.number, reason=reason)


def pay(citation: Citation, *, by: User, day: date, amount: Decimal) -> None:
    """Record a payment toward a judgment. It is kept apart from the village's own bills."""
    with PAY.making(citation, by=by) as act:
        _check_day(citation, day, act.day)
        if not 0 < amount <= citation.unpaid:
            raise Refusal(f"{words.money(citation.unpaid)} is unpaid. Enter an amount up to that.", "amount")
        CourtPayment.objects.create(citation=citation, day=day, amount=amount)
        act.record(events.FORFEITURE_PAID, citation=citation.number, amount=amount, day=day)


def strike_payment(payment: CourtPayment, *, by: User, reason: str) -> None:
    """Remove a payment that was entered by mistake. It stays on file, but no longer counts."""
    with STRIKE.making(payment, by=by) as act:
        payment.struck = True
        payment.save()
        act.record(events.PAYMENT_STRUCK, citation=payment.citation.number, amount=payment.amount, reason=reason)


def _check_day(row: Citation | CourtOrder, day: date, today: date) -> None:
    if not row.issued_on <= day <= today:
        raise Refusal(f"Enter a date from {words.day(row.issued_on)}, when it was issued, to today.", "day")


def court_tray(violation: Violation, by: User) -> Tray:
    kinds = {"court": FileKind(label="The court's document", required=True)}
    return Tray(violation.project, f"court-{violation.pk}-{by.pk}", kinds, in_office=True)


def record_order(
    violation: Violation,
    *,
    by: User,
    kind: str,
    court: str,
    issued_on: date,
    terms: str,
    case_number: str = "",
    stops_work: bool = False,
) -> CourtOrder:
    """Record a court's order or warrant (`enforcement.court`), with a copy of the court's document.

    A warrant is hidden from the parties, since it may not yet have been used.
    """
    with RECORD_ORDER.making(violation, by=by) as act:
        if kind not in violation.powers.court:
            raise Refusal("The ordinance has no such order.", "kind")
        is_warrant = kind == CourtOrder.Kind.WARRANT
        files = court_tray(violation, by).file(act, staff_only=is_warrant)
        if not files:
            raise Refusal("Add the court's document.")
        if is_warrant:
            stops_work = False
        elif kind == CourtOrder.Kind.CEASE_AND_DESIST:
            stops_work = True
        order = CourtOrder.objects.create(
            violation=violation,
            kind=kind,
            stops_work=stops_work,
            court=court,
            issued_on=issued_on,
            terms=terms,
            case_number=case_number,
        )
        order.documents.set(files)
        event = events.WARRANT if is_warrant else events.COURT_ORDERED
        act.record(
            event, number=violation.number, what=order.get_kind_display(), court=court, day=issued_on, reason=terms
        )
        return order


def record_end(order: CourtOrder, *, by: User, day: date, reason: str) -> None:
    """Record that the court ended its order. Staff cannot lift one, so the court's document is required."""
    with RECORD_END.making(order, by=by) as act:
        _check_day(order, day, act.day)
        is_warrant = order.kind == CourtOrder.Kind.WARRANT
        files = court_tray(order.violation, by).file(act, staff_only=is_warrant)
        if not files:
            raise Refusal("Staff cannot lift a court's order. Add the court's document that ends it.")
        order.documents.add(*files)
        order.ended_on = day
        order.save()
        event = events.WARRANT_ENDED if is_warrant else events.COURT_ORDER_ENDED
        act.record(event, number=order.violation.number, what=order.get_kind_display(), day=day, reason=reason)

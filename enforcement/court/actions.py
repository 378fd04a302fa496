from datetime import date
from decimal import Decimal

from accounts.models import User
from enforcement import events
from enforcement.court.forfeitures import exposure_of
from enforcement.court.models import Citation, CourtOrder, CourtPayment, State
from enforcement.measures.moves import given, has_party
from enforcement.violations.models import FOUNDED, Violation
from ordinances import words
from ordinances.clauses import FileKind
from ordinances.permit_rules import Step
from records.documents.trays import Tray
from records.money.models import ZERO
from records.moves import Move
from records.refusals import AsksFirst, Refusal

RECORDERS: tuple[Step, ...] = ("enforce", "intake")

CITE = Move[Violation]("cite", "Record a citation", RECORDERS, FOUNDED, has_party, given(lambda one: one.forfeiture))
ADJUDGE = Move[Citation]("adjudge", "Record the judgment", RECORDERS, transition=Citation.adjudge)
DISMISS = Move[Citation]("dismiss_citation", "Record a dismissal", RECORDERS, transition=Citation.dismiss)
REOPEN = Move[Citation](
    "reopen_citation",
    "Set the outcome aside",
    RECORDERS,
    transition=Citation.reopen,
    guard=lambda one: "Strike its payments first." * bool(one.paid),
)
PAY = Move[Citation](
    "pay_forfeiture", "Record a payment", RECORDERS, [State.ADJUDGED], lambda one: "It is paid." * (not one.unpaid)
)
STRIKE = Move[CourtPayment](
    "strike_court_payment", "Strike", RECORDERS, guard=lambda one: "It has been struck." * one.struck
)
RECORD_ORDER = Move[Violation](
    "court_order", "Record a court's order or warrant", RECORDERS, FOUNDED, offered=given(lambda one: one.court)
)
RECORD_END = Move[CourtOrder](
    "court_order_ended",
    "Record that the court ended it",
    RECORDERS,
    guard=lambda one: "It has ended." * bool(one.ended_on),
)


def cite(
    violation: Violation, *, by: User, party: int | str, number: str, issued_on: date, first_day: date, last_day: date
) -> Citation:
    with CITE.making(violation, by=by) as act:
        cited = next((one for one in violation.responsible if str(one.pk) == str(party)), None)
        if cited is None:
            raise Refusal("Choose a responsible party.", "party")
        if not violation.first_day <= first_day <= last_day <= violation.last_day:
            span = f"{words.day(violation.first_day)} to {words.day(violation.last_day)}"
            raise Refusal(f"The days must be in order, and within the violation's own: {span}.", "first_day")
        if not last_day <= issued_on <= act.day:
            raise Refusal("It must be from the last day cited to today.", "issued_on")
        same_days = violation.citations.filter(party=cited, first_day__lte=last_day, last_day__gte=first_day)
        if other := same_days.exclude(state=State.DISMISSED).first():
            raise Refusal(f"{other} already covers some of those days.", "first_day")
        days = {"issued_on": issued_on, "first_day": first_day, "last_day": last_day}
        citation: Citation = Citation.objects.create(violation=violation, party=cited, number=number, **days)
        act.record(events.CITED, number=violation.number, citation=number, name=cited.name)
        return citation


def adjudge(
    citation: Citation, *, by: User, day: date, amount: Decimal, costs: Decimal | None = None, confirmed: bool = False
) -> None:
    """What the court did is a fact, so a figure outside the range is queried, not refused."""
    with ADJUDGE.making(citation, by=by) as act:
        _since_issue(citation, day, act.day)
        allowed = exposure_of(citation.violation, citation.party, citation.first_day, citation.last_day)
        outside = ""
        if not allowed.least <= amount <= allowed.most:
            days = words.counted(len(allowed.offenses), "day")
            outside = (
                f"For {days} the ordinance gives from {words.money(allowed.least)} to {words.money(allowed.most)}."
            )
            if not confirmed:
                raise AsksFirst(f"{outside} Check the figure against the judgment.")
        citation.adjudge()
        citation.decided_on, citation.amount, citation.costs = day, amount, costs or ZERO
        citation.save()
        act.record(events.ADJUDGED, citation=citation.number, amount=amount, costs=citation.costs, reason=outside)


def dismiss(citation: Citation, *, by: User, day: date, reason: str) -> None:
    with DISMISS.making(citation, by=by) as act:
        _since_issue(citation, day, act.day)
        citation.dismiss()
        citation.decided_on = day
        citation.save()
        act.record(events.CITATION_DISMISSED, citation=citation.number, reason=reason)


def reopen(citation: Citation, *, by: User, reason: str) -> None:
    with REOPEN.making(citation, by=by) as act:
        citation.reopen()
        citation.save()
        act.record(events.CITATION_REOPENED, citation=citation.number, reason=reason)


def pay(citation: Citation, *, by: User, day: date, amount: Decimal) -> None:
    with PAY.making(citation, by=by) as act:
        _since_issue(citation, day, act.day)
        if not 0 < amount <= citation.unpaid:
            raise Refusal(f"{words.money(citation.unpaid)} is unpaid.", "amount")
        CourtPayment.objects.create(citation=citation, day=day, amount=amount)
        act.record(events.FORFEITURE_PAID, citation=citation.number, amount=amount, day=day)


def strike_payment(payment: CourtPayment, *, by: User, reason: str) -> None:
    with STRIKE.making(payment, by=by) as act:
        payment.struck = True
        payment.save()
        act.record(events.PAYMENT_STRUCK, citation=payment.citation.number, amount=payment.amount, reason=reason)


def _since_issue(row: Citation | CourtOrder, day: date, today: date) -> None:
    if not row.issued_on <= day <= today:
        raise Refusal(f"It must be from {words.day(row.issued_on)}, when it was issued, to today.", "day")


def court_tray(violation: Violation, by: User) -> Tray:
    kinds = {"court": FileKind(label="The court's own paper", required=True)}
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
    """A warrant is kept from the parties, since it may not yet have been used."""
    with RECORD_ORDER.making(violation, by=by) as act:
        if kind not in violation.powers.court:
            raise Refusal("The ordinance has no such order.", "kind")
        is_warrant = kind == CourtOrder.Kind.WARRANT
        files = court_tray(violation, by).file(act, staff_only=is_warrant)
        if not files:
            raise Refusal("Add the court's own paper.")
        stops_work = not is_warrant and (stops_work or kind == CourtOrder.Kind.CEASE_AND_DESIST)
        said = {"court": court, "issued_on": issued_on, "terms": terms, "case_number": case_number}
        order = CourtOrder.objects.create(violation=violation, kind=kind, stops_work=stops_work, **said)
        order.documents.set(files)
        event = events.WARRANT if is_warrant else events.COURT_ORDERED
        act.record(
            event, number=violation.number, what=order.get_kind_display(), court=court, day=issued_on, reason=terms
        )
        return order


def record_end(order: CourtOrder, *, by: User, day: date, reason: str) -> None:
    with RECORD_END.making(order, by=by) as act:
        _since_issue(order, day, act.day)
        is_warrant = order.kind == CourtOrder.Kind.WARRANT
        files = court_tray(order.violation, by).file(act, staff_only=is_warrant)
        if not files:
            raise Refusal("Staff cannot lift a court's order. Add the court's own paper that ends it.")
        order.documents.add(*files)
        order.ended_on = day
        order.save()
        event = events.WARRANT_ENDED if is_warrant else events.COURT_ORDER_ENDED
        act.record(event, number=order.violation.number, what=order.get_kind_display(), day=day, reason=reason)

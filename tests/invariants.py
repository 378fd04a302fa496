"""What must hold of the records whatever has happened. The drills and the random walk both ask."""

from collections import Counter
from decimal import Decimal
from itertools import accumulate

from permits import events
from permits.applications.models import Application
from permits.guarantees.models import Instrument
from permits.review import clock
from permits.review.models import Review
from permits.review.states import GRANTED, ON_THE_CLOCK, State
from records import events as money
from records.documents.verifying import verified
from records.history.models import Event
from records.money.models import Bill, Entry

OUTCOMES = {
    events.APPROVED.code: State.APPROVED,
    events.DEEMED_APPROVED.code: State.DEEMED_APPROVED,
    events.DISAPPROVED.code: State.DISAPPROVED,
    events.WITHDRAWN.code: State.WITHDRAWN,
}
UNDOING = {
    events.REINSTATED.code: [State.WITHDRAWN],
    events.DEEMED_APPROVAL_CORRECTED.code: [State.DEEMED_APPROVED],
    events.NOT_TOLD.code: [State.APPROVED, State.DISAPPROVED],
}
SIGNS = {"payment": 1, "void": -1, "return": -1, "refund": -1, "refund_void": 1, "return_void": 1}
TOLD_OF = {
    Entry.Kind.CHARGE: money.CHARGED,
    Entry.Kind.PAYMENT: money.PAID,
    Entry.Kind.VOID: money.VOIDED,
    Entry.Kind.RETURN: money.RETURNED,
    Entry.Kind.REFUND: money.REFUNDED,
    Entry.Kind.WAIVER: money.WAIVED,
    Entry.Kind.REFUND_VOID: money.REFUND_VOIDED,
    Entry.Kind.WAIVER_VOID: money.WAIVER_VOIDED,
    Entry.Kind.RETURN_VOID: money.RETURN_VOIDED,
    Entry.Kind.CHARGE_VOID: money.CHARGE_VOIDED,
}


def outcomes(review):
    """In its history, less those that were corrected. A withdrawal ends only the reviews that were still open."""
    told, own = [], (review.number, review.application.number)
    for event in review.project.history.filter(code__in=[*OUTCOMES, *UNDOING]).order_by("id"):
        if not (event.data.get("number") in own or review.number in event.data.get("title", "")):
            continue
        if event.code in UNDOING:
            told = [outcome for outcome in told if outcome not in UNDOING[event.code]]
        elif not (told and OUTCOMES[event.code] == State.WITHDRAWN):
            told.append(OUTCOMES[event.code])
    overruled = review.project.appeals.filter(against__about=review.number, outcome="reversed")
    for _ in overruled.filter(against__kind="disapproval"):
        told.remove(State.DISAPPROVED)
    return told


def broken():
    faults = list(filter(None, verified()))
    for review in Review.objects.select_related("application__project"):
        told, own = outcomes(review), [review.state] * (review.state in OUTCOMES.values())
        checks = {
            f"is {review.state}, but its history has {told}": told != own,
            "disagrees with its permit": bool(review.permit) != (review.state in GRANTED),
            "is in review with no clock": review.state in ON_THE_CLOCK and not clock.running(review),
            "has no plan": not review.plans.exists(),
        }
        faults += [f"{review} {fault}" for fault, holds in checks.items() if holds]

    applications = list(Application.objects.submitted().order_by("number"))
    faults += [f"{one} is half made" for one in applications if not (one.bill and one.receipt and one.reviews.exists())]
    years = Counter(one.number[:4] for one in applications)
    if [one.number for one in applications] != [f"{year}-{n + 1:04}" for year in years for n in range(years[year])]:
        faults.append("The applications' numbers have a gap")

    for kind, event in TOLD_OF.items():
        entered = Counter(Entry.objects.filter(kind=kind).values_list("bill__project", "amount"))
        told = Counter((one.project_id, Decimal(one.data["amount"])) for one in Event.objects.filter(code=event.code))
        faults += [f"The ledger and the history differ on a {kind}"] * (entered != told)
    faults += [f"A payment on {one.bill} has no receipt" for one in Entry.objects.filter(kind="payment", receipt=None)]
    for bill in Bill.objects.all():
        # A check can bounce after a refund, so it is the refund that must have been covered.
        moves = [(one.kind, SIGNS.get(one.kind, 0) * one.amount) for one in bill.ledger]
        held = zip(moves, accumulate(amount for _, amount in moves), strict=True)
        faults += [f"{bill} refunded more than it held" for (kind, _), left in held if kind == "refund" and left < 0]
        faults += [f"{bill} does not add up"] * (bill.held != sum(amount for _, amount in moves))
    return faults + [f"{one} is overdrawn" for one in Instrument.objects.all() if not 0 <= one.held <= one.amount]

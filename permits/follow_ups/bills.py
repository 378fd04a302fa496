"""Puts on the desk a fee that is owed again, or owed back, after an entry on its bill. Used inside actions."""

from django.db.models import Q

from ordinances import words
from permits.follow_ups import tasks
from permits.follow_ups.endings import WITHDRAWN
from permits.follow_ups.models import FollowUp
from permits.review.models import Review
from permits.review.states import State
from records.act import Act
from records.money.models import Bill, Entry

Kind = FollowUp.Kind
WHY_OWED = {
    Entry.Kind.VOID: "A payment was voided",
    Entry.Kind.RETURN: "A payment came back unpaid",
    Entry.Kind.WAIVER_VOID: "A waiver was voided",
    Entry.Kind.REFUND: "A refund was not waived",
    Entry.Kind.CHARGE: "A charge was added",
}


def follow_bill(act: Act, bill: Bill) -> None:
    """A bill for the village's own work has its own duties."""
    reviews = Review.objects.filter(application__project=act.project.pk).order_by("id")
    review = reviews.filter(Q(application__bill=bill) | Q(lieu_bill=bill)).first()
    if not review:
        return
    last = next(entry for entry in reversed(bill.ledger) if entry.memo != WITHDRAWN)
    close_if_paid(bill)
    if bill.overpaid:
        if last.change < 0:
            query_overpayment(act, review, bill)
    elif last.kind in WHY_OWED:
        query_debt(act, review, bill, WHY_OWED[Entry.Kind(last.kind)])


def close_if_paid(bill: Bill) -> None:
    """Or an old debt's task would come back, with its old words, the next time that anything is owed."""
    if bill.balance <= 0:
        debts = FollowUp.objects.filter(review__application__project=bill.project_id, kind=Kind.OWED)
        debts.filter(Q(bill=bill) | Q(bill=None, review__application__bill=bill)).update(is_open=False)


def query_debt(act: Act, review: Review, bill: Bill, why: str) -> None:
    """The desk already lists an application that waits for its fee, so that gets no task."""
    reviews = Review.objects.filter(application__bill=bill)
    if bill.balance <= 0 or reviews.filter(state=State.AWAITING_FEE).exists():
        return
    FollowUp.objects.filter(review__in=reviews, kind=Kind.COLLECT).update(is_open=False)
    text = f"{bill}. {why}: collect what is owed, or waive it"
    tasks.follow_up(act, review, Kind.OWED, text, [f"That left {words.money(bill.balance)} owing."], bill=bill)


def query_overpayment(act: Act, review: Review, bill: Bill) -> None:
    if bill.overpaid:
        tasks.follow_up(act, review, Kind.OVERPAID, f"{bill} is overpaid: refund the excess", bill=bill)

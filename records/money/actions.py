"""What the clerk does with money. Nothing is ever edited: a void or a refund is another entry."""

from collections.abc import Callable
from datetime import datetime, timedelta
from decimal import Decimal

from accounts.models import User
from ordinances import words
from records import events
from records.access import CASHIER
from records.act import Act
from records.acting import acting_on
from records.money.ledger import (
    Payment,
    charge,
    enter,
    notify_debtor,
    post_interest,
    receipt,
    take_off_unearned_interest,
    take_payment,
)
from records.money.models import ZERO, Bill, Entry
from records.money.refunded import is_refunded
from records.money.shares import by_permit
from records.papers.issuing import void
from records.papers.models import Paper, VoidMark
from records.refusals import AsksFirst, Refusal

LONG_BEFORE = timedelta(days=60)  # A payment dated this far before the charge probably has the wrong year.
NOT_VOIDABLE = "This is not a refund or a waiver, a return or an added charge, or it has already been voided."
NOT_A_PAYMENT = "This is not a payment, or it has already been voided or returned unpaid."
KEPT_BY_ITS_ACCOUNT = "This is the cost of review. Change what is due, or refund it, on the page of its account."

# Called after the clerk changes a bill. Higher apps add to it, as to start a review that was waiting for its fee.
WHEN_CHANGED: list[Callable[[Act, Bill], None]] = []


def record_payment(
    bill: Bill, payment: Payment, *, by: User, at: datetime | None = None, confirmed: bool = False
) -> Entry:
    """Record money received on a bill, and issue a receipt. `at` is when the village got it.

    It asks for confirmation if the date looks mistyped, or if the payment is more than is owed.
    """
    with acting_on(bill.project, bill, by=by, who=CASHIER, at=at, confirmed=confirmed) as act:
        if not confirmed and bill.ledger and act.day < bill.ledger[0].day - LONG_BEFORE:
            raise AsksFirst(f"{words.day(act.day)} is long before the fee was charged. Check the year.")
        owed = max(bill.owed_today, ZERO)
        entry = take_payment(act, bill, payment)
        if not confirmed and payment.amount > owed:
            raise AsksFirst(f"Only {words.money(owed)} is owed, so the village would owe a refund.")
        changed(act, bill)
        return entry


def waive(
    bill: Bill, amount: Decimal, *, by: User, reason: str, confirmed: bool = False, permit_kind: str = ""
) -> None:
    """Forgive some or all of what is owed. A review that was waiting for the fee can then begin."""
    with acting_on(bill.project, bill, by=by, who=CASHIER, confirmed=confirmed) as act:
        if bill.is_deposit:
            raise Refusal(KEPT_BY_ITS_ACCOUNT)
        post_interest(act, bill)
        if amount > bill.balance:
            raise Refusal(f"Only {words.money(max(bill.balance, Decimal(0)))} is owed.", "amount")
        share = by_permit(bill).get(permit_kind)
        if share and amount > share.owed:
            raise Refusal(f"Only {words.money(share.owed)} of that permit's fee is owed.", "amount")
        _waive(act, bill, amount, reason, permit_kind=permit_kind)
        changed(act, bill)


def void_payment(payment: Entry, *, by: User, reason: str) -> None:
    """Cancel a payment that was entered in error. It was never made, so whatever waited for it waits again."""
    with acting_on(payment.bill.project, payment, by=by, who=CASHIER) as act:
        _reverse(act, payment, Entry.Kind.VOID, reason)
        act.record(events.VOIDED, amount=payment.amount, reason=reason)
        changed(act, payment.bill)
        _tell_of_void(act, payment, reason)


def record_returned_payment(payment: Entry, *, by: User, reason: str, at: datetime | None = None) -> None:
    """Record a bounced check or a reversed card charge. The money is owed again, but no review is paused.

    `at` is when the bank took the money back.
    """
    with acting_on(payment.bill.project, payment, by=by, who=CASHIER, at=at) as act:
        if act.day < payment.day:
            raise Refusal(f"It cannot have come back before it was paid, on {words.day(payment.day)}.", "day")
        _reverse(act, payment, Entry.Kind.RETURN, reason)
        returned = payment.bill.ledger[-1]
        act.record(events.RETURNED, amount=payment.amount, reason=reason)
        changed(act, payment.bill)
        text = f"A payment of {words.money(payment.amount)} came back unpaid."
        if payment.bill.owed_today > 0:
            text += " Please contact the village office."
        notify_debtor(
            act, payment.bill, "Payment returned unpaid", f"{text}\n\n{_now_owed(payment.bill)}", topic=returned
        )


def refund(
    bill: Bill,
    amount: Decimal,
    *,
    by: User,
    reason: str,
    at: datetime | None = None,
    forgive: bool = True,
    permit_kind: str = "",
    method: str = "",
) -> Paper:
    """Record money paid back, and issue a receipt. A nonrefundable fee (the pack's `fee_is_refundable`) is kept.

    With `forgive`, whatever is given back beyond an overpayment is waived too, so that it is not owed again.
    """
    with acting_on(bill.project, bill, by=by, who=CASHIER, at=at) as act:
        if bill.is_deposit:
            raise Refusal(KEPT_BY_ITS_ACCOUNT)
        if amount > bill.held:
            raise Refusal(f"The village holds only {words.money(bill.held)} of this bill.", "amount")
        if amount > bill.refundable:
            raise Refusal(f"The ordinance lets only {words.money(bill.refundable)} of this bill be refunded.", "amount")
        if permit_kind and amount > (most := _refundable_for(bill, permit_kind)):
            raise Refusal(f"Only {words.money(most)} of that permit's fee can be refunded.", "amount")
        last_paid_on = max(payment.day for payment in bill.standing_payments)
        if act.day < last_paid_on:
            raise Refusal(f"A refund cannot come before the payment of {words.day(last_paid_on)}.", "day")
        return pay_back(act, bill, amount, reason, forgive=forgive, permit_kind=permit_kind, method=method)


def record_sent_back(payment: Entry, amount: Decimal, *, by: User, reason: str, at: datetime | None) -> None:
    """Record that a processor has sent some of a payment back. It is owed again, so even a nonrefundable fee can go."""
    with acting_on(payment.bill.project, payment, by=by, who=CASHIER, at=at) as act:
        bill = payment.bill
        if payment not in bill.standing_payments:
            raise Refusal(NOT_A_PAYMENT)
        if amount > bill.held:
            raise Refusal(f"The village holds only {words.money(bill.held)} of this bill.")
        send_back(act, payment, amount, reason, forgive=False)


def send_back(act: Act, payment: Entry, amount: Decimal, reason: str, *, forgive: bool) -> Entry:
    """Enter a refund that went to a payment's own payer, in the way that it came. Call it inside an action."""
    like_the_payment = {"permit_kind": payment.permit_kind, "method": payment.method, "payer": payment.payer}
    paper = pay_back(act, payment.bill, amount, reason, forgive=forgive, **like_the_payment)
    return payment.bill.entries.get(kind=Entry.Kind.REFUND, receipt=paper)


def pay_back(
    act: Act,
    bill: Bill,
    amount: Decimal,
    reason: str,
    *,
    forgive: bool = True,
    permit_kind: str = "",
    method: str = "",
    payer: str = "",
) -> Paper:
    """Enter a refund and issue its receipt, inside an action. With no `method`, it is the village's own check."""
    forgiven = ZERO
    if forgive and not bill.is_deposit:  # What is due on a deposit follows from its account.
        forgiven = max(min(amount, bill.held) - bill.overpaid, ZERO)  # Money that is paid back twice is owed.
    paper = receipt(act, bill, "Refund", amount=amount, reason=reason, balance=bill.balance + amount - forgiven)
    enter(
        act,
        bill,
        Entry.Kind.REFUND,
        amount,
        memo=reason,
        receipt=paper,
        permit_kind=permit_kind,
        method=method,
        payer=payer,
    )
    act.record(events.REFUNDED, paper=paper, amount=amount, reason=reason)
    if forgiven:
        _waive(act, bill, forgiven, "The refunded part of the fee", paper, permit_kind)
    else:
        changed(act, bill)
    return paper


def _refundable_for(bill: Bill, permit_kind: str) -> Decimal:
    share = by_permit(bill).get(permit_kind)
    is_kept = any(entry.permit_kind == permit_kind and not entry.refundable for entry in bill.ledger)
    if is_kept or not share:
        return bill.overpaid
    return share.paid + bill.overpaid


def void_entry(entry: Entry, *, by: User, reason: str, confirmed: bool = False) -> None:
    """Cancel a refund, a waiver, a return or an added charge that was entered in error.

    A refund takes its own waiver and its receipt with it. A review that began because of a voided waiver goes
    back to waiting for the fee.
    """
    with acting_on(entry.bill.project, entry, by=by, who=CASHIER, confirmed=confirmed) as act:
        bill = entry.bill
        if entry not in bill.voidable:
            raise Refusal(NOT_VOIDABLE)
        undo(act, entry, reason)
        _tell_of_void(act, entry, reason)


def undo(act: Act, entry: Entry, reason: str) -> None:
    """Void one of a bill's `voidable` entries, inside an action."""
    if entry.kind == Entry.Kind.REFUND:
        _void_refund(act, entry, reason)
    elif entry.kind == Entry.Kind.RETURN:
        _void_return(act, entry, reason)
    elif entry.kind == Entry.Kind.CHARGE:
        _void_charge(act, entry, reason)
    else:
        void_waiver(act, entry, reason)
    changed(act, entry.bill)


def void_waiver(act: Act, waiver: Entry, reason: str) -> None:
    """Make a waived amount owed again, inside an action."""
    enter(act, waiver.bill, Entry.Kind.WAIVER_VOID, waiver.amount, memo=reason, reverses=waiver)
    act.record(events.WAIVER_VOIDED, amount=waiver.amount, reason=reason)


def _void_refund(act: Act, refunded: Entry, reason: str) -> None:
    bill = refunded.bill
    assert refunded.receipt
    enter(act, bill, Entry.Kind.REFUND_VOID, refunded.amount, memo=reason, reverses=refunded)
    act.record(events.REFUND_VOIDED, amount=refunded.amount, reason=reason)
    for waiver in bill.standing_waivers:
        if waiver.receipt_id == refunded.receipt_id:
            void_waiver(act, waiver, "It went with the voided refund")
    void(refunded.receipt, f"The refund was entered in error: {reason}")


def _void_return(act: Act, returned: Entry, reason: str) -> None:
    """The payment counts again, from its own day, and its receipt is good."""
    assert returned.reverses
    enter(act, returned.bill, Entry.Kind.RETURN_VOID, returned.amount, memo=reason, reverses=returned)
    act.record(events.RETURN_VOIDED, amount=returned.amount, reason=reason)
    VoidMark.objects.filter(paper=returned.reverses.receipt_id).delete()


def _void_charge(act: Act, added: Entry, reason: str) -> None:
    bill = added.bill
    # The village must not come to owe back money that it never had.
    was_waived_since = any(waiver.pk > added.pk for waiver in bill.standing_waivers)
    if added.amount > bill.balance and (was_waived_since or added.amount > bill.balance + bill.held):
        raise Refusal("Some of this charge has been waived, or collected in another way. Undo that first.")
    enter(act, bill, Entry.Kind.CHARGE_VOID, added.amount, memo=reason, reverses=added)
    act.record(events.CHARGE_VOIDED, amount=added.amount, reason=reason)


def _now_owed(bill: Bill) -> str:
    if bill.overpaid:
        return f"{bill}: {words.money(bill.overpaid)} is overpaid."
    return f"{bill}: {words.money(max(bill.owed_today, ZERO))} is now owed."


def _tell_of_void(act: Act, entry: Entry, reason: str) -> None:
    """Whoever had the receipt, or saw the balance, must not go on relying on it."""
    what = entry.kind
    lines = [f"The {what} of {words.money(entry.amount)} on {words.day(entry.day)} was entered in error: {reason}"]
    if entry.receipt:
        lines.append(f"{entry.receipt} is void.")
    if entry.kind == Entry.Kind.RETURN:
        lines.append("The payment did not come back unpaid. It counts, and its receipt is good.")
    lines.append(_now_owed(entry.bill))
    notify_debtor(act, entry.bill, f"A {what} was voided", "\n\n".join(lines), topic=entry)


def add_charge(bill: Bill, amount: Decimal, *, by: User, reason: str, permit_kind: str = "") -> None:
    """Add to a bill whose fee was too low. No review is paused for it."""
    with acting_on(bill.project, bill, by=by, who=CASHIER) as act:
        if bill.is_deposit:
            raise Refusal(KEPT_BY_ITS_ACCOUNT)
        charge(act, bill, amount, reason, is_added=True, permit_kind=permit_kind)
        added = bill.ledger[-1]
        changed(act, bill)
        text = f"{words.money(amount)} was added to {bill.title.lower()}: {reason}"
        notify_debtor(act, bill, "A charge was added", text, topic=added)


def _waive(
    act: Act, bill: Bill, amount: Decimal, reason: str, with_refund: Paper | None = None, permit_kind: str = ""
) -> None:
    enter(act, bill, Entry.Kind.WAIVER, amount, memo=reason, receipt=with_refund, permit_kind=permit_kind)
    act.record(events.WAIVED, amount=amount, reason=reason)


def _reverse(act: Act, payment: Entry, kind: Entry.Kind, reason: str) -> None:
    bill = payment.bill
    if payment not in bill.standing_payments:
        raise Refusal(NOT_A_PAYMENT)
    if kind == Entry.Kind.VOID and is_refunded(payment):
        raise Refusal(
            "Some of this payment has been refunded, so it cannot be voided. "
            "First void the refund if it was never paid, or else record the true payment."
        )
    enter(act, bill, kind, payment.amount, memo=reason, reverses=payment)
    if payment.receipt:
        void(payment.receipt, f"The payment was voided or returned unpaid: {reason}")


def changed(act: Act, bill: Bill) -> None:
    """Carry a change in a bill to whatever hangs on it. Call it inside the action."""
    take_off_unearned_interest(act, bill)
    for follow in WHEN_CHANGED:
        follow(act, bill)

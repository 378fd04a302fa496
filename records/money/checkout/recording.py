"""Makes the ledger agree with Stripe's report of a checkout. Entering the same report again does nothing."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from django.utils import timezone

from ordinances import words
from records.access import CASHIER, Service, Who
from records.act import Act
from records.acting import acting_on, reload
from records.deadlines.models import Deadline
from records.deadlines.sweep import WouldPass, consequences
from records.events import PAID
from records.mail.outbox import tell_staff
from records.money.actions import changed
from records.money.checkout import clawbacks, events
from records.money.checkout.models import Checkout
from records.money.checkout.reports import Report
from records.money.checkout.telling import how_to_give_back, tell_both, tell_clerk, tell_payer
from records.money.ledger import Payment, charge, enter, take_payment
from records.money.models import Bill, Entry, Method, Purpose

State = Checkout.State
STRIPE = Service("stripe", "Online payments")
# The rest of a checkout is written without the lock, so it is never saved whole.
REPORTED = ("state", "intent_id", "made_at", "payer", "payer_email", "payment", "fee_payment")
NOTED = ("disputes", "notes", "is_on_desk")


def enter_report(checkout: Checkout, report: Report) -> None:
    """Money that has been taken is never refused.

    A clerk who enters a payment late is asked first if a deadline would pass at once. Here nobody can be asked, so
    the deadline passes, and the clerk is told what would have been asked.
    """
    try:
        _enter(checkout, report)
    except WouldPass as question:
        _enter(checkout, report, question.deadlines)


def _enter(checkout: Checkout, report: Report, passing: Sequence[Deadline] = ()) -> None:
    bill = checkout.bill
    with acting_on(bill.project, checkout, by=STRIPE, who=Who(services=[STRIPE]), confirmed=bool(passing)) as act:
        reload(checkout.bill)
        if report.state != checkout.state and _can_become(checkout, report.state):
            _move(act, checkout, report)
        if checkout.payment:
            clawbacks.follow(act, checkout, report)
        if passing:
            passed = consequences(passing, verb="was")
            tell_clerk(act, checkout, f"Word of this payment came late. Counting from its day, {passed}")
        checkout.save(update_fields=REPORTED + NOTED)


def _can_become(checkout: Checkout, state: State) -> bool:
    """An older report never undoes a later one."""
    if checkout.state == State.PAID:
        return False
    if state in (State.OPEN, State.EXPIRED):
        return checkout.state in (State.OPEN, State.UNMATCHED)
    return state != State.PENDING or checkout.state != State.FAILED


def _move(act: Act, checkout: Checkout, report: Report) -> None:
    checkout.state = report.state
    if report.state == State.UNMATCHED:
        text = "Nothing was recorded. Find the payment in Stripe, and refund it there or record it here."
        tell_clerk(act, checkout, f"{report.mismatch} {text}")
    if not report.made_at:
        return
    checkout.intent_id, checkout.made_at = report.intent_id, checkout.made_at or report.made_at
    checkout.payer, checkout.payer_email = report.payer, report.payer_email
    checkout.save(update_fields=REPORTED)  # What follows the bill asks which payments are pending.
    if report.state == State.PAID:
        _record_payment(replace(act, at=min(_counts_from(checkout, report), timezone.now())), checkout)
    elif report.state == State.PENDING:
        _record_pending(replace(act, at=min(report.made_at, timezone.now())), checkout)
    else:
        _record_failure(act, checkout, report.why_failed)


def _counts_from(checkout: Checkout, report: Report) -> datetime:
    """A bank payment counts when it clears, so that no review period runs while the review is closed to staff.

    No review hangs on a bill that bears interest, and its payer was asked for none beyond the day of paying.
    """
    assert checkout.made_at
    assert report.cleared_at
    if checkout.bill.interest_percent:
        return checkout.made_at
    return report.cleared_at


def _record_payment(act: Act, checkout: Checkout) -> None:
    bill = checkout.bill
    reference = checkout.intent_id if checkout.is_live else f"TEST {checkout.intent_id}"
    payer = checkout.payer or checkout.payer_email[:200]
    method, fee = Method(checkout.method), checkout.convenience_fee
    payment = Payment(checkout.amount, method, reference, payer, checkout.permit_kind, convenience_fee=fee)
    checkout.payment = paid = take_payment(act, bill, payment)
    if fee:
        checkout.fee_payment = _record_convenience_fee(act, checkout, paid)
    changed(act, bill)

    assert paid.receipt
    text = f"The village has received your payment of {words.money(checkout.total)}. The receipt is attached."
    tell_payer(act, checkout, paid.receipt.title, text, paid.receipt)
    if bill.overpaid:
        text = f"{bill} had been paid or changed meanwhile, so {words.money(bill.overpaid)} is overpaid."
        tell_both(act, checkout, "A bill is overpaid", f"{text} The village office has been asked to put that right.")
        tell_staff(act, CASHIER.roles, "An online payment is to be refunded", f"{text} {how_to_give_back(bill)}")
    if not checkout.is_live:
        tell_clerk(act, checkout, "This payment was made in test mode, and no money moved. Void it after the test.")


def _record_convenience_fee(act: Act, checkout: Checkout, paid: Entry) -> Entry:
    """On a bill of its own, so that it never counts toward a fee, or as the village's revenue from one."""
    title = f"Convenience fee on online payment {checkout.pk}"
    bill = Bill.objects.create(
        project=act.project, title=title, debtor=checkout.bill.debtor, purpose=Purpose.CONVENIENCE
    )
    charge(act, bill, checkout.convenience_fee, "Convenience fee")
    act.record(PAID, amount=checkout.convenience_fee, how="as a convenience fee")
    like_the_payment = {name: getattr(paid, name) for name in ("method", "memo", "payer", "receipt")}
    return enter(act, bill, Entry.Kind.PAYMENT, checkout.convenience_fee, **like_the_payment)


def _record_pending(act: Act, checkout: Checkout) -> None:
    act.record(events.PENDING, amount=checkout.amount)
    text = f"{checkout.bill}: a bank payment of {words.money(checkout.total)} is on its way. {checkout.when_it_counts}"
    tell_both(act, checkout, "A bank payment is on its way", f"{text} The receipt will follow. Do not pay again.")


def _record_failure(act: Act, checkout: Checkout, why: str) -> None:
    act.record(events.FAILED, amount=checkout.amount)
    text = f"{checkout.bill}: the bank payment of {words.money(checkout.total)} failed, and does not count."
    tell_both(act, checkout, "A bank payment failed", text)
    tell_clerk(act, checkout, f"{text} The payer has been told. {why}".strip())

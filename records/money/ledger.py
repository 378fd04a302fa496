"""Writing to the ledger, inside an action."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from ordinances import words
from records import events
from records.act import Act
from records.mail.outbox import tell_parties
from records.money.models import Bill, Entry, Method
from records.papers.issuing import issue
from records.papers.models import Paper
from records.refusals import Refusal
from records.remembering import forget
from records.village.models import Counter


@dataclass(frozen=True)
class Payment:
    amount: Decimal
    method: Method
    reference: str = ""
    payer: str = ""


def enter(act: Act, bill: Bill, kind: Entry.Kind, amount: Decimal, **details: Any) -> Entry:
    if amount <= 0:
        raise Refusal("The amount must be more than zero.", "amount")
    entry = Entry.objects.create(bill=bill, kind=kind, amount=amount, day=act.day, by=act.by, **details)
    forget(bill, "ledger")
    return entry


def charge(act: Act, bill: Bill, amount: Decimal, memo: str, *, refundable: bool = True) -> None:
    enter(
        act,
        bill,
        Entry.Kind.CHARGE,
        amount,
        memo=memo if refundable else f"{memo} (not refundable)",
        refundable=refundable,
    )
    act.record(events.CHARGED, amount=amount, memo=memo)


def take_payment(act: Act, bill: Bill, payment: Payment) -> Entry:
    if bill.on_tax_roll and payment.amount > bill.owed_today:
        raise Refusal(
            f"{words.money(bill.on_tax_roll)} of this is on the tax roll. Take it off before it is paid here."
        )
    if payment.amount > bill.owed_today and any(one.kind == Entry.Kind.GUARANTEE for one in bill.ledger):
        raise Refusal(f"The guarantee has paid all but {words.money(bill.owed_today)}. Undo that draw first.", "amount")
    post_interest(act, bill)
    paper = receipt(act, bill, "Payment", payment=payment, balance=bill.balance - payment.amount)
    entry = enter(
        act, bill, Entry.Kind.PAYMENT, payment.amount, method=payment.method, memo=payment.reference, receipt=paper
    )
    act.record(events.PAID, paper=paper, amount=payment.amount, how=payment.method.label)
    tell_parties(act, paper.title, "The village has received a payment. The receipt is attached.", paper=paper)
    return entry


def receipt(act: Act, bill: Bill, what: str, *, balance: Decimal, **context: Any) -> Paper:
    title = f"{what} receipt {Counter.next('receipt'):05}"
    return issue(
        act,
        f"{what.lower()}_receipt",
        title,
        to=bill.debtor,
        day=act.day,
        bill=bill,
        balance=balance,
        size=abs(balance),
        by=act.actor,
        **context,
    )


def post_interest(act: Act, bill: Bill) -> None:
    if (amount := bill.unposted_interest(act.day)) > 0:
        enter(act, bill, Entry.Kind.INTEREST, amount, memo=f"At {words.number(bill.interest_percent)}% a year")


def take_off_unearned_interest(act: Act, bill: Bill) -> None:
    """A payment that is entered late can show that some was never owed."""
    if bill.accrued < 0:
        enter(act, bill, Entry.Kind.INTEREST_OFF, -bill.accrued)


def restore(act: Act, entry: Entry, reason: str) -> None:
    """What was to be had from a guarantee or the tax roll is owed on the bill again."""
    enter(act, entry.bill, Entry.Kind.RESTORED, entry.amount, memo=reason, reverses=entry)

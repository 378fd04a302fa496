"""Who hears of an online payment. Used inside actions, whose caller saves the checkout."""

from records.access import CASHIER
from records.act import Act
from records.mail.outbox import tell, tell_staff
from records.money.checkout import events
from records.money.checkout.models import Checkout
from records.money.ledger import notify_debtor, own_debtor, where_to_pay
from records.money.models import Bill
from records.papers.models import Paper
from records.projects.responsible import applicants_addresses


def tell_clerk(act: Act, checkout: Checkout, text: str) -> None:
    """By mail, and by a task that stays on the desk until it is dealt with."""
    checkout.notes.append(text)
    checkout.is_on_desk = True
    act.record(events.NOTED, number=checkout.pk, reason=text)
    tell_staff(act, CASHIER.roles, f"{checkout} needs attention", text)


def how_to_give_back(bill: Bill) -> str:
    if bill.on_tax_roll:
        return "Take the charge off the tax roll, or else refund the payment in Stripe."
    return "Refund it in Stripe, and the refund is entered here by itself."


def tell_payer(act: Act, checkout: Checkout, subject: str, text: str, paper: Paper | None = None) -> None:
    """Only a payer who is not the one billed, and so would not hear otherwise."""
    debtor = own_debtor(checkout.bill)
    billed = [debtor.email] if debtor else applicants_addresses(act.project)
    if checkout.payer_email.lower() not in {address.lower() for address in billed}:
        tell(act, [checkout.payer_email], subject, text, paper=paper)


def tell_both(act: Act, checkout: Checkout, subject: str, text: str) -> None:
    """The payer and the one billed."""
    notify_debtor(act, checkout.bill, subject, text, topic=checkout)
    if not checkout.has_old_link:
        text += where_to_pay(act.village, checkout.bill)
    tell_payer(act, checkout, subject, text)

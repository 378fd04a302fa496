"""What the clerk does about online payments."""

from accounts.models import User
from records.access import CASHIER
from records.acting import acting_on
from records.money.checkout import events
from records.money.checkout.models import Checkout
from records.money.checkout.starting import call_off
from records.money.ledger import notify_debtor
from records.money.models import Bill, new_link_key


def replace_link(bill: Bill, *, by: User, reason: str) -> None:
    """End a bill's link, and every QR code that carries it. Whoever owes on the bill is sent the new one."""
    with acting_on(bill.project, bill, by=by, who=CASHIER) as act:
        bill.link_key = new_link_key()
        bill.save(update_fields=["link_key"])
        bill.checkouts.update(has_old_link=True)
        call_off(bill.checkouts.all())
        act.record(events.LINK_REPLACED, bill=bill.title, reason=reason)
        if bill.owed_today > 0:
            text = f"{bill}: the earlier link and QR code for paying it no longer work."
            notify_debtor(act, bill, "A new link for your bill", text, topic=bill)


def put_on_desk(checkout: Checkout, *, by: User, is_on_desk: bool, reason: str) -> None:
    """Take a payment off the desk once it has been dealt with, or put it back."""
    with acting_on(checkout.bill.project, checkout, by=by, who=CASHIER) as act:
        checkout.is_on_desk = is_on_desk
        checkout.save(update_fields=["is_on_desk"])
        act.record(events.PUT_BACK if is_on_desk else events.DEALT_WITH, number=checkout.pk, reason=reason)

"""Whether a refund came out of a payment, which then cannot be said never to have been made."""

from records.money.models import CARRIED, Entry


def is_refunded(payment: Entry) -> bool:
    """Whether, without it, more went back than came in: on the bill, to its payer, by its way, or for a permit."""
    ledger = payment.bill.without_voids
    refunds = [entry for entry in ledger if entry.kind == Entry.Kind.REFUND]
    if not refunds:
        return False
    others = [other for other in payment.bill.standing_payments if other != payment]
    last = refunds[-1]
    if payment.pk > last.pk:
        # A check that bounced after its refund leaves the bill short, which is no doing of a later payment.
        for entry in ledger:
            if entry.kind == Entry.Kind.RETURN and entry.reverses and entry.reverses.pk < last.pk < entry.pk:
                others.append(entry.reverses)

    def falls_short(name: str, value: str, *, or_unnamed: bool = False) -> bool:
        sources = (value, "") if or_unnamed else (value,)
        if not value or getattr(payment, name) not in sources:
            return False
        paid = sum(other.amount for other in others if getattr(other, name) in sources)
        return sum(refund.amount for refund in refunds if getattr(refund, name) == value) > paid

    return (
        sum(refund.amount for refund in refunds) > sum(other.amount for other in others)
        or falls_short("payer", payment.payer)
        # The village's own check can give back money that came in any way.
        or (payment.method not in CARRIED and falls_short("method", payment.method))
        or any(falls_short("permit_kind", refund.permit_kind, or_unnamed=True) for refund in refunds)
    )

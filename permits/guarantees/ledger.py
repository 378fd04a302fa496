"""Writing to a guarantee's ledger, inside an action."""

from decimal import Decimal
from typing import Any

from ordinances import words
from permits.guarantees.models import Guarantee, GuaranteeLine, Instrument, Portion, Share, total
from records.act import Act
from records.refusals import Refusal
from records.remembering import forget


def enter(
    act: Act, guarantee: Guarantee, instrument: Instrument, portion: Portion, kind: str, change: Decimal, **more: Any
) -> None:
    assert act.by
    held = total(guarantee.movements.filter(instrument=instrument, portion=portion))
    if held + change < 0:
        raise Refusal(f"Only {words.money(held)} of that is held.", "amount")
    if change:
        share = {"guarantee": guarantee, "instrument": instrument, "portion": portion}
        GuaranteeLine.objects.create(
            **share, kind=kind, change=change, leaves=held + change, day=act.day, by=act.by, **more
        )
    forget(guarantee, "ledger")


def share_of(act: Act, guarantee: Guarantee, key: str, amount: Decimal) -> Share:
    """The share from which that much is to be taken."""
    share = next((share for share in guarantee.shares if share.key == key), None)
    if share is None:
        raise Refusal("Nothing of that is held any more.", "share")
    if amount <= 0:
        raise Refusal("The amount must be more than zero.", "amount")
    if amount > share.held:
        raise Refusal(f"Only {words.money(share.held)} of that is held.", "amount")
    if act.day < (first := min(one.day for one in guarantee.ledger if one.instrument == share.instrument)):
        raise Refusal(f"The village did not have it until {words.day(first)}.", "at")
    return share

"""Each permit's share of an application's bill: what the schedule gives, and what has been charged."""

from collections.abc import Mapping, Sequence
from datetime import date
from decimal import Decimal

from ordinances import words
from ordinances.wisconsin import local_day
from permits.review.models import Review
from records import events
from records.act import Act
from records.money.ledger import charge, enter
from records.money.models import ZERO, Bill, Entry
from records.money.shares import by_permit, shares_of
from records.village.models import Fee, Village

# These words are stored in the ledger, where they tell one permit's fee from other entries. Do not reword them.
FEE = "application fee"
CORRECTED = ", corrected"


def memo(review: Review) -> str:
    return f"{review.rules.name} {FEE}"


def line_for(village: Village, review: Review) -> Fee | None:
    assert review.application.received_at
    return village.fee_line(review.permit_kind, local_day(review.application.received_at))


def scheduled(village: Village, review: Review) -> Decimal | None:
    """The fee for the site's present facts, by the schedule of the day of receipt. None if a fact is missing."""
    line = line_for(village, review)
    if not line:
        return ZERO
    return line.for_site(review.site)


def _total(bill: Bill, start_of_memo: str) -> Decimal:
    voided = {entry.reverses_id for entry in bill.ledger}
    total = ZERO
    for entry in bill.ledger:
        is_clerks = entry.is_added or entry.reverses_id is not None
        if entry.memo.startswith(start_of_memo) and entry.pk not in voided and not is_clerks:
            total += entry.change
    return total


def charged(bill: Bill, review: Review) -> Decimal:
    """What the schedule has put on the bill for this permit, leaving aside the clerk's own charges and waivers."""
    return _total(bill, memo(review))


def added(bill: Bill, review: Review) -> Decimal:
    """How much of that was added by corrections."""
    return max(_total(bill, memo(review) + CORRECTED), ZERO)


def was_free(bill: Bill, permit_kind: str = "") -> bool:
    """Whether nothing was charged on receipt. A later charge then has no bearing on when the review began."""
    charges = [entry for entry in bill.ledger if entry.kind == Entry.Kind.CHARGE and not entry.is_added]
    if permit_kind:
        charges = [entry for entry in charges if entry.permit_kind == permit_kind]
    return not any(FEE in entry.memo and CORRECTED not in entry.memo for entry in charges)


def stands_alone(bill: Bill, review: Review) -> bool:
    """Whether this permit's own fee is enough to start its review. Some ordinances take one application for all."""
    return bill.is_itemized and not review.pack.procedure.all_permits_together


def to_start(review: Review) -> Decimal:
    """What must still be paid before this review can start.

    It is not always what its share shows as owed: money that names no permit can fill a share, and start no review.
    """
    bill = review.application.bill
    assert bill
    if not stands_alone(bill, review):
        return max(bill.balance, ZERO)
    own = [entry for entry in bill.ledger if entry.permit_kind == review.permit_kind]
    owed = min(sum((entry.change for entry in own), ZERO), bill.balance)
    share = by_permit(bill).get(review.permit_kind)
    if share and share.owed:
        owed = min(owed, share.owed)
    return max(owed, ZERO)


def is_on_its_way(review: Review) -> bool:
    """Whether the bank payments that have yet to clear would start this review."""
    bill = review.application.bill
    assert bill
    pending = bill.pending_payments
    if not pending:
        return False
    own = sum(checkout.amount for checkout in pending if checkout.permit_kind == review.permit_kind)
    return own >= to_start(review) or not bill.left_to_pay


def paid_on(bill: Bill, review: Review, true_days: Mapping[int | None, date]) -> date | None:
    """The first day on which either the whole bill or this permit's own fee was covered."""
    days = [bill.tendered_in_full_on(true_days)]
    if stands_alone(bill, review):
        if was_free(bill, review.permit_kind):
            return date.min
        days.append(bill.tendered_in_full_on(true_days, review.permit_kind))
        days.append(_rest_paid_on(bill, review.permit_kind, true_days))
    return min(filter(None, days), default=None)


def _rest_paid_on(bill: Bill, permit_kind: str, true_days: Mapping[int | None, date]) -> date | None:
    """The day of paying, for this permit, all that the bill still showed as owed for it.

    Money that named no permit starts no review alone, but the payer is asked only for what it left.
    """
    so_far = []
    last_day = date.min
    for entry in bill.without_voids:
        so_far.append(entry)
        if entry.kind != Entry.Kind.PAYMENT or entry.permit_kind not in ("", permit_kind):
            continue
        last_day = max(last_day, true_days.get(entry.pk, entry.day))
        if entry.permit_kind:
            owing = [share.head.permit_kind for share in shares_of(bill, so_far) if share.owed]
            if permit_kind not in owing:
                return last_day
    return None


def awaits_own_fee(bill: Bill, review: Review) -> bool:
    return stands_alone(bill, review) and paid_on(bill, review, {}) is None


def correct(act: Act, bill: Bill, review: Review, fee: Decimal) -> None:
    """Bring this permit's share of the bill to `fee`."""
    difference = fee - charged(bill, review)
    line = line_for(act.village, review)
    quote = line.formula.quote(review.site) if line else None
    working = list(quote.working) if quote else []
    working.append(f"The fee is {words.money(fee)}, not {words.money(charged(bill, review))}")
    if difference > 0:
        charge(
            act,
            bill,
            difference,
            memo(review) + CORRECTED,
            refundable=review.rules.fee_is_refundable,
            permit_kind=review.permit_kind,
            working=working,
        )
        return
    # What was waived was never paid, so it cannot be owed back, or come off another permit's fee.
    unwaived = bill.balance + bill.held
    if share := by_permit(bill).get(review.permit_kind):
        unwaived = min(unwaived, share.due)
    take_off(act, bill, min(-difference, unwaived), memo(review) + CORRECTED, review.permit_kind, working)


def take_off(
    act: Act, bill: Bill, amount: Decimal, why: str, permit_kind: str = "", working: Sequence[str] = ()
) -> None:
    """Take an amount off a bill, if it is more than nothing."""
    if amount > 0:
        enter(act, bill, Entry.Kind.WAIVER, amount, memo=why, permit_kind=permit_kind, working=list(working))
        act.record(events.WAIVED, amount=amount, reason=why)

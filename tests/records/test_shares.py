"""One permit's fee can be paid, waived or refunded without the other's."""

from decimal import Decimal

import pytest

from permits.applications import fees
from permits.review.states import State
from records.money import actions
from records.money.ledger import Payment
from records.money.models import Method
from records.money.shares import by_permit
from records.refusals import Refusal
from tests.office import FEE, LARGE, Office, bill_of, fresh, text_of


def unpaid(office):
    return list(office.submitted(**LARGE).application.reviews.order_by("id"))


def states(reviews):
    return [fresh(review).state for review in reviews]


def owed(review):
    return [share.owed for share in by_permit(bill_of(review)).values()]


def test_a_payment_for_one_permit_starts_that_review_alone(office):
    erosion, stormwater = reviews = unpaid(office)
    clerk, path = office.browser(office.clerk), f"/bills/{bill_of(erosion).pk}/payment/"
    typed = {"amount": FEE, "method": "check", "reference": "1042", "payer": "Test Builders", "day": "3/1/2027"}
    assert "Choose that permit" in clerk.send(path, typed).text

    clerk.send(path, typed | {"permit_kind": "stormwater"})
    assert states(reviews) == [State.AWAITING_FEE, State.IN_REVIEW]
    assert owed(erosion) == [FEE, 0]
    [payment] = bill_of(erosion).standing_payments
    assert payment.payer == "Test Builders"
    assert f"The fee for the {stormwater.rules.name.lower()}" in text_of(payment.receipt)
    assert "pay $150.00" in office.browser(office.applicant).read(erosion.project.get_absolute_url())

    actions.void_payment(payment, by=office.clerk, reason="Wrong bill.")
    assert states(reviews) == [State.AWAITING_FEE] * 2

    # The books put money that names no permit to the first share. It starts no review, and none can be refunded.
    actions.record_payment(bill_of(erosion), Payment(FEE, Method.CASH), by=office.clerk)
    assert (owed(erosion), states(reviews)) == ([0, FEE], [State.AWAITING_FEE] * 2)
    assert (fees.to_start(fresh(erosion)), bill_of(erosion).refundable) == (FEE, 0)


def test_a_waiver_and_a_refund_can_name_their_permit(office):
    erosion, _ = reviews = unpaid(office)
    with pytest.raises(Refusal, match="of that permit's fee is owed"):
        actions.waive(bill_of(erosion), FEE + 1, by=office.clerk, reason="Board.", permit_kind="erosion")
    actions.waive(bill_of(erosion), Decimal(50), by=office.clerk, reason="Board.", permit_kind="erosion")
    actions.record_payment(bill_of(erosion), Payment(FEE - 50, Method.CASH, permit_kind="erosion"), by=office.clerk)
    assert states(reviews) == [State.IN_REVIEW, State.AWAITING_FEE]

    # The stormwater fee is not refundable, but none of this money was for it.
    with pytest.raises(Refusal, match="can be refunded"):
        actions.refund(bill_of(erosion), Decimal(10), by=office.clerk, reason="Asked.", permit_kind="stormwater")
    actions.refund(bill_of(erosion), FEE - 50, by=office.clerk, reason="Asked.", permit_kind="erosion")
    assert owed(erosion) == [0, FEE]

    [refunded] = bill_of(erosion).standing_payments
    actions.record_payment(bill_of(erosion), Payment(FEE, Method.CASH, permit_kind="stormwater"), by=office.clerk)
    with pytest.raises(Refusal, match="has been refunded"):
        actions.void_payment(refunded, by=office.clerk, reason="Wrong day.")
    again = Payment(FEE - 50, Method.CASH, permit_kind="erosion")
    actions.record_payment(bill_of(erosion), again, by=office.clerk, confirmed=True)
    actions.void_payment(refunded, by=office.clerk, reason="Wrong day.")
    assert (owed(erosion), bill_of(erosion).held) == ([0, 0], FEE)


def test_where_one_application_is_for_all_permits_both_wait_for_the_whole_fee(db, clock):
    office = Office("black-earth")
    erosion, _ = reviews = unpaid(office)
    actions.record_payment(bill_of(erosion), Payment(FEE, Method.CASH, permit_kind="erosion"), by=office.clerk)
    assert states(reviews) == [State.AWAITING_FEE] * 2
    assert fees.to_start(fresh(erosion)) == FEE

from decimal import Decimal
from functools import partial

import pytest
from django.db import IntegrityError, transaction
from django.urls import reverse

from permits.review.states import State
from records.models import Document, Entry, Event, Fee, Paper
from records.money import actions
from records.refusals import Refusal
from records.village.actions import set_fee
from tests.office import FEE, bill_of, day, fresh, text_of, together

pytestmark = pytest.mark.both_databases

PAID = {"amount": "150", "method": "check", "reference": "1042", "day": "3/1/2027"}


def test_pay_void_pay_again_leaves_nothing_owed_and_nothing_charged_twice(office):
    review, clerk = office.submitted(), office.browser(office.clerk)
    pay = reverse("record_payment", args=[review.application.bill_id])
    clerk.send(pay, PAID)
    clerk.send(reverse("void_payment", args=[Entry.objects.latest("id").pk]), {"what": "void", "reason": "Typo"})
    clerk.send(pay, PAID)
    bill = bill_of(review)
    assert [entry.kind for entry in bill.ledger] == ["charge", "payment", "void", "payment"]
    assert (bill.balance, bill.held, fresh(review).state) == (0, FEE, State.IN_REVIEW)
    papers = clerk.get(review.project.get_absolute_url()).context["papers"]
    assert [paper.pk for paper in papers if paper.is_void] == [bill.ledger[1].receipt_id]
    assert "Amount received $150.00 Paid March 1, 2027, by check, number 1042" in text_of(bill.ledger[3].receipt)


def test_a_payment_form_sent_twice_is_one_payment_but_going_back_to_enter_another_is_not_dropped(office):
    review, clerk = office.submitted(), office.browser(office.clerk)
    pay = reverse("record_payment", args=[review.application.bill_id])
    opened = clerk.get(pay)
    for _ in range(2):
        clerk.send(pay, PAID | {"amount": "100"}, opened)
    assert bill_of(review).balance == 50
    told = clerk.send(pay, PAID | {"amount": "50", "reference": "1043"}, opened)
    assert "Payment of $100.00 received" in told.text
    clerk.send(pay, PAID | {"amount": "50", "reference": "1043"}, told)
    assert bill_of(review).balance == 0


def test_a_refund_never_leaves_a_debt_or_exceeds_what_is_held(office):
    review = office.submitted()
    with pytest.raises(Refusal, match=r"Only \$150.00 is owed"):
        office.pay(review, "200")
    payment = office.pay(review, "200", confirmed=True)
    actions.refund(bill_of(review), Decimal(50), by=office.clerk, reason="Overpaid")
    assert [entry.kind for entry in bill_of(review).ledger] == ["charge", "payment", "refund"]
    receipt = actions.refund(bill_of(review), Decimal(100), by=office.clerk, reason="Withdrawn")
    assert (bill_of(review).balance, bill_of(review).held) == (0, 50)
    assert "Amount refunded $100.00" in text_of(receipt)
    with pytest.raises(Refusal, match=r"holds only \$50\.00"):
        actions.refund(bill_of(review), Decimal("50.01"), by=office.clerk, reason="x")
    with pytest.raises(Refusal, match="has been refunded"):
        actions.void_payment(payment, by=office.clerk, reason="x")


def test_a_payment_knows_the_entry_that_reversed_it(office):
    payment = office.pay(office.submitted())
    assert not hasattr(payment, "reversal")
    actions.void_payment(payment, by=office.clerk, reason="Another's check")
    assert payment.reversal.kind == "void"


def test_two_refunds_at_once_cannot_both_take_the_money(live_office):
    review = live_office.in_review()
    refunds = [partial(actions.refund, bill_of(review), FEE, by=live_office.clerk, reason="x") for _ in range(2)]
    assert sorted(type(result).__name__ for result in together(*refunds)) == ["Paper", "Refusal"]
    assert bill_of(review).held == 0


def test_the_fee_is_the_one_in_force_on_the_day_of_receipt(office):
    set_fee("erosion", Decimal(200), day("2027-03-01"), by=office.clerk)
    assert [bill_of(office.on_paper(received)).charged for received in ("2027-02-26", "2027-03-01")] == [150, 200]


@pytest.mark.parametrize(
    ("model", "change"),
    [
        (Event, {"code": "x"}),
        (Entry, {"memo": "x"}),
        (Paper, {"html": ""}),
        (Document, {"name": "x"}),
        (Fee, {"amount": 1}),
    ],
)
def test_the_database_itself_refuses_to_change_the_record(office, model, change):
    office.in_review()
    rows = model.objects.all()
    for attempt in lambda: rows.update(**change), lambda: rows._raw_delete("default"):
        with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
            attempt()


@pytest.mark.parametrize(
    ("terms", "expected"),
    [
        ({"amount": Decimal(0), "rate": Decimal(0)}, ""),
        ({"rate": Decimal(0)}, "$150.00"),
        ({"per_units": Decimal(1000)}, "$150.00, plus $5.00 for each 1,000 sq ft of area disturbed"),
        (
            {"per_units": 43560, "whole_units": True},
            "$150.00, plus $5.00 for each 43,560 sq ft (1 acre) of area disturbed, and $5.00 for any part left over",
        ),
        ({"amount": Decimal(0), "rate": Decimal("0.005")}, "$0.005 for each sq ft of area disturbed"),
    ],
)
def test_a_fee_is_put_in_words(office, terms, expected):
    usual = {"amount": Decimal(150), "rate": Decimal(5), "per_fact": "disturbed_sqft"}
    assert Fee(**usual | terms).in_words(office.village.pack()) == expected

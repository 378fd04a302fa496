"""Money that comes in one way and goes back in another: the checkout, the processor, deposits and the books."""

from decimal import Decimal

import pytest
from django.urls import reverse

from permits.applications import fees
from permits.review_costs import deposits, invoices, settling
from permits.review_costs.models import CostAccount
from permits.review_costs.statement import refunds_due
from records.deadlines.duties import owed
from records.money import actions as money
from records.money.checkout import stripe_api
from records.money.checkout.models import CheckoutSettings
from records.money.ledger import Payment
from records.money.models import Bill, Method
from records.refusals import Refusal
from reports.imports import cells
from reports.treasury.journal import Journal
from tests.invariants import broken
from tests.office import FEE, LARGE, bill_of, dates, day, fresh
from tests.permits.review_costs import adopted, invoice
from tests.reports import books
from tests.reports.test_processor import HEADINGS, run, waiting
from tests.stripe_server import KEY


def balances(office):
    return books.balances(Journal(office.village, books.EVER).lines)


def deposit_bill(office, application):
    adopted(office)
    deposits.ask(application, Decimal(1000), by=office.clerk)
    return CostAccount.objects.get().bill


def pay(office, bill, amount, method=Method.CHECK, **more):
    return money.record_payment(fresh(bill), Payment(Decimal(amount), method, **more), by=office.clerk, confirmed=True)


def test_paying_the_rest_of_one_permits_fee_starts_its_review(office, stripe, clock):
    erosion = office.submitted(**LARGE)
    stripe.turn_on(office)
    first = pay(office, bill_of(erosion), 100)
    clock("2027-03-05 09:00")
    to_start = fees.to_start(fresh(erosion))
    assert stripe.pay_bill(bill_of(erosion), permit_kind="erosion")["amount_total"] == 5000
    assert [review.state for review in erosion.application.reviews.order_by("id")] == ["in_review", "awaiting_fee"]
    assert (to_start, dates(erosion)["deemed_approval"]) == (50, "2027-03-19")
    money.void_payment(first, by=office.clerk, reason="Another bill's")
    assert fresh(erosion).state == "awaiting_fee"


@pytest.mark.both_databases
def test_one_payers_refund_of_a_deposit_is_never_taken_for_anothers(office, stripe):
    application = office.submitted().application
    bill = deposit_bill(office, application)
    stripe.turn_on(office)
    session = stripe.pay_bill(bill, name="Test Owner")
    pay(office, bill, 500, payer="Test Builder")
    invoices.charge(application, invoice(800), by=office.clerk)
    settling.settle(application, by=office.clerk)
    assert [duty.label for duty in owed(project=application.project) if "Stripe" in duty.label] == []

    stripe.dispute(session, "50")
    stripe.deliver()
    assert refunds_due(fresh(bill)) == {"Test Builder": 500, "Test Owner": 150}
    settling.refund(application, "Test Builder", Decimal(500), by=office.clerk)
    stripe.refund(session, "150")
    stripe.deliver()
    assert (refunds_due(fresh(bill)), broken()) == ({}, [])
    assert balances(office) == {"in_transit": 800, "review_cost": -800}


def test_a_refund_is_posted_where_the_clerk_made_it_and_her_check_is_not_stripes_refund(office, stripe):
    bill, clerk = bill_of(office.submitted()), office.browser(office.clerk)
    stripe.turn_on(office)
    session = stripe.pay_bill(bill)
    page, typed = reverse("refund", args=[bill.pk]), {"reason": "Too much", "day": "3/1/2027", "forgive": "on"}
    assert list(clerk.send(page, typed | {"amount": "30"}).context["form"].errors) == ["method"]
    clerk.send(page, typed | {"amount": "30", "method": "web_card"})
    clerk.send(page, typed | {"amount": "20", "method": "check"})
    stripe.refund(session, "30")
    stripe.refund(session, "20")
    stripe.deliver()
    assert balances(office) == {"in_transit": 100, "cash": -20, "application:erosion": -80}
    check = pay(office, bill, 500)
    with pytest.raises(Refusal, match="has been refunded"):  # A check never covers what went back to a card.
        money.void_payment(bill.checkouts.get().payment, by=office.clerk, reason="A test")
    money.void_payment(check, by=office.clerk, reason="Another bill's")
    stripe.refund(session, "100")
    stripe.deliver()
    assert (fresh(bill).balance, "$20.00 more than the village held" in bill.checkouts.get().notes[-1]) == (20, True)


def test_a_voided_online_payment_takes_its_convenience_fee_with_it(office, stripe):
    bill = bill_of(office.submitted())
    stripe.turn_on(office, card_flat=Decimal(2))
    stripe.pay_bill(bill)
    money.void_payment(fresh(bill).standing_payments[0], by=office.clerk, reason="A test")
    assert (balances(office), Bill.objects.get(purpose="convenience").balance, broken()) == ({}, 0, [])


@pytest.mark.parametrize("what", ["deposit", "nonrefundable fee"])
def test_whatever_the_processor_has_refunded_can_be_recorded(office, what):
    review, clerk = office.submitted(**LARGE), office.browser(office.clerk)
    bill = deposit_bill(office, review.application) if what == "deposit" else bill_of(review)
    paid = pay(office, bill, bill.balance, Method.ONLINE, reference="88", payer="Test Owner")
    run(clerk, f"{HEADINGS}3/1/2027,88,,,,{paid.amount - 10},,Refunded\n")
    clerk.send(waiting()[0].get_absolute_url(), {"choice": f"reverse-{paid.pk}"})
    assert (fresh(bill).held, fresh(bill).ledger[-1].payer, waiting()) == (10, "Test Owner", [])
    assert (balances(office)["in_transit"], "cash" in balances(office), broken()) == (10, False, [])


def test_the_clerk_is_asked_when_the_processor_has_another_day_than_the_one_she_keyed(office, clock):
    bill = bill_of(office.submitted())
    clock("2027-03-08 09:00")
    keyed, clerk = pay(office, bill, FEE, Method.ONLINE, reference="88"), office.browser(office.clerk)
    run(clerk, f"{HEADINGS}3/2/2027,88,,,,150,,Paid\n")
    page = waiting()[0].get_absolute_url()
    assert (
        "paid on March 2, 2027, but it is entered as March 8" in clerk.send(page, {"choice": f"keyed-{keyed.pk}"}).text
    )
    assert clerk.options(page).status_code == 200


@pytest.mark.parametrize(
    "typed", ["3/1/2027 2:05 PM CST", "3/1/27 Monday", "2027-03-01 14:05 CST", "20270301 2:05 UTC", "1 March 2027"]
)
def test_words_after_a_date_do_not_put_its_day_first(typed):
    assert cells.day(typed) == day("2027-03-01")


def test_stripe_is_never_asked_by_the_demo_or_without_a_key(office, stripe, monkeypatch):
    with pytest.raises(stripe_api.Fault):
        stripe_api.try_key(CheckoutSettings.get())
    monkeypatch.setattr("django.conf.settings.DEMO", True)
    with pytest.raises(stripe_api.Fault):
        stripe_api.try_key(CheckoutSettings(secret_key=KEY))
    assert stripe.requests == []


def test_the_fee_page_warns_of_the_cost_of_review(office):
    adopted(office, usual_deposit=Decimal(2000))
    assert "what its consultants bill" in office.browser().read(reverse("public_fees"))

"""Paying online, with the real library and a local server: from the bill's link to the ledger and the clock."""

import json
import time
from decimal import Decimal

import pytest
from django.db import connection
from django.test import Client

from accounts import strangers
from enforcement.abatement.collecting import levy
from permits.applications.actions import withdraw
from permits.plans.actions import agree_fee_in_lieu
from records.deadlines import date_check
from records.deadlines.duties import owed
from records.money import actions
from records.money.checkout import asking
from records.money.checkout.actions import replace_link
from records.money.checkout.models import Checkout, CheckoutSettings
from records.money.models import Bill, Entry
from records.projects.models import Project
from records.village.actions import confirm_date
from reports.archives import village as archive
from tests.enforcement import cases
from tests.invariants import broken
from tests.office import LARGE, bill_of, dates, day, fresh, mail, text_of, together
from tests.stripe_server import KEY, SIGNING_SECRET, TEST_KEY, WEBHOOK, Refused, signature

CARD_FEE = {"card_percent": Decimal("2.9"), "card_flat": Decimal("0.30")}  # $4.65 on $150.


@pytest.fixture
def review(office, stripe):
    submitted = office.submitted()
    stripe.turn_on(office, **CARD_FEE)
    return submitted


def ledger(bill):
    """After its first charge."""
    return [(entry.kind, str(entry.amount)) for entry in fresh(bill).ledger[1:]]


def fee_bill():
    return Bill.objects.get(purpose="convenience")


def tasks(review):
    return " ".join(duty.label for duty in owed(project=review.project))


def notes():
    return " ".join(note for checkout in Checkout.objects.order_by("id") for note in checkout.notes)


def test_it_is_off_until_keys_are_entered_and_tested_and_the_keys_are_never_shown(office, stripe, blank_pdfs):
    bill, admin, visitor = bill_of(office.submitted()), office.browser(office.admin), office.browser()
    page = visitor.read(bill.pay_path)
    assert ("By mail" in page, "$150.00" in page, "Continue to payment" in page) == (True, True, False)
    assert "not taking payments" in visitor.post(bill.pay_path, {"offer": ":web_card:150.00:0.00"}).text
    assert (asking.has_work(), visitor.post(WEBHOOK).status_code, stripe.requests) == (False, 409, [])

    def save(**typed):
        return admin.send("/settings/checkout/", {"takes_card": "on"} | typed)

    def press(button, **sent):
        return admin.post(f"/settings/checkout/{button}/", sent, follow=True).text

    assert "publishable key" in save(secret_key="pk_live_1").text
    assert "unusually high" in save(card_percent="12").text
    save(secret_key="sk_test_mistyped", webhook_secret=SIGNING_SECRET)
    assert "does not accept the secret key" in press("test")
    assert "on, for everyone" not in press("switch", to="everyone")
    save(secret_key=TEST_KEY)
    press("test")
    page = press("switch", to="staff")
    assert all(words in page for words in ["on, for staff", "Test mode", f"https://permits.example.org{WEBHOOK}"])
    assert "Continue to payment" not in visitor.read(bill.pay_path)
    assert "with no convenience fee" in admin.read(bill.pay_path)

    press("switch", to="everyone")
    assert "open to everyone in test mode" in admin.read("/desk/")
    stripe.pay_bill(bill)
    assert fresh(bill).standing_payments[0].memo.startswith("TEST ")
    assert "no money moved" in notes()

    with connection.cursor() as cursor:
        cursor.execute("SELECT secret_key, webhook_secret FROM records_checkoutsettings")
        stored = str(cursor.fetchall())
    exported = b"".join(b"".join(chunks) for name, chunks in archive.members() if "checkout" in name).decode()
    assert "takes_card" in exported
    everywhere = stored + exported + admin.read("/settings/checkout/") + admin.read("/settings/")
    for secret in TEST_KEY, SIGNING_SECRET:
        assert secret not in everywhere
    assert "sealed:" not in exported
    assert Checkout.objects.get().link_key not in exported
    assert visitor.get(f"/link/pretend-checkout/{Checkout.objects.get().link_key}/").status_code == 404


def test_a_card_counts_from_friday_night_however_late_and_often_it_is_reported(office, stripe, review, clock):
    bill, visitor = bill_of(review), office.browser()
    page = visitor.read(bill.pay_path)
    assert "By card: $154.65" in page
    assert "convenience fee of $4.65" in page
    assert [words for words in ("Test Applicant", "Detached garage", "615-0042") if words in page] == []
    assert bill.pay_path in mail("applicant", "Receipt for application")[0].body
    assert f'alt="QR code for https://permits.example.org{bill.pay_path}"' in review.application.receipt.html

    clock("2027-03-05 23:49")
    session = stripe.start(bill)
    back = session["success_url"].removeprefix("https://permits.example.org")
    assert "waiting for word" in visitor.read(back)
    stripe.run_job()
    stripe.pay(session, name="Olive <b>Owner\0")
    visitor.read(back)
    assert ledger(bill) == []

    clock("2027-03-08 09:00")
    stripe.deliver(times=2)
    stripe.deliver()
    paid = fresh(bill).standing_payments[0]
    assert (ledger(bill), paid.day, paid.payer) == ([("payment", "150.00")], day("2027-03-05"), "Olive <b>Owner")
    assert ledger(fee_bill()) == [("payment", "4.65")]
    assert dates(review)["deemed_approval"] == "2027-03-19"
    assert [message.paper for message in mail("owner") + mail("applicant", "Payment receipt")] == [paid.receipt] * 2
    assert "Convenience fee $4.65" in text_of(paid.receipt)
    assert "Test Applicant" not in text_of(paid.receipt)
    assert "has received $154.65" in visitor.read(back)
    assert "Nothing is owed" in visitor.read(bill.pay_path)
    assert "Olive &lt;b&gt;Owner" in office.browser(office.clerk).read("/online-payments/")
    assert (notes(), broken()) == ("", [])


def test_only_a_genuine_event_about_our_own_session_and_amount_is_believed(stripe, review):
    bill = bill_of(review)
    stripe.run_job()
    session = stripe.start(bill)
    stripe.pay(session)
    event = stripe.events[-1]
    body = json.dumps(event).encode()

    def send(body, signed=None):
        headers = {"Stripe-Signature": signature(body) if signed is None else signed}
        return Client().post(WEBHOOK, body, "application/json", headers=headers).status_code

    unsigned = ["", "t=x", "t=1,v1=é", signature(body, "whsec_other"), signature(body, age=400), signature(body + b" ")]
    assert {send(body, signed) for signed in unsigned} == {400}
    assert {send(junk) for junk in (b"\xff", b"[]", b"{}", json.dumps(event | {"livemode": False}).encode())} == {400}
    assert send(body + b" " * 2**18) == 413
    assert send(body.replace(session["id"].encode(), b"cs_other")) == 200
    assert not asking.has_work()

    session["amount_total"] = 100
    stripe.deliver()
    assert (ledger(bill), Checkout.objects.get().state) == ([], "unmatched")
    assert "Stripe took 1.00 USD, and not 154.65 USD" in tasks(review)


def test_an_open_session_is_reused_or_closed_and_never_outlives_what_was_owed(office, stripe, review, clock):
    bill, visitor = bill_of(review), office.browser()
    assert stripe.start(bill) is stripe.start(bill)
    stripe.start(bill, "web_bank")
    assert [session["status"] for session in stripe.sessions.values()] == ["expired", "open"]
    assert "The bill has changed" in visitor.post(bill.pay_path, {"offer": ":web_card:1.00:0.00"}).text

    old_link = bill.pay_path
    office.browser(office.clerk).send(f"/bills/{bill.pk}/link/", {"reason": "It was forwarded"})
    stripe.run_job()
    bill = fresh(bill)
    assert visitor.get(old_link).status_code == 404
    assert bill.pay_path in mail("applicant", "A new link")[0].body
    assert bill.pay_path not in visitor.read(f"{old_link}{Checkout.objects.last().link_key}/")

    stripe.start(bill)
    actions.waive(bill, Decimal(50), by=office.clerk, reason="Board")
    stripe.run_job()
    assert {session["status"] for session in stripe.sessions.values()} == {"expired"}
    stripe.start(bill)
    withdraw(review.application, by=office.applicant, reason="Put off")
    clock("2027-03-01 09:10")
    stripe.run_job()
    assert {session["status"] for session in stripe.sessions.values()} == {"expired"}
    assert stripe.start(bill) is None


def test_when_stripe_is_down_or_slow_the_payer_and_the_desk_are_told(
    office, stripe, review, monkeypatch, expected_errors
):
    expected_errors.append("Opening a payment page at Stripe failed")
    bill, offer = bill_of(review), {"offer": ":web_card:150.00:4.65"}
    monkeypatch.setattr("django.conf.settings.STRIPE_TIMEOUT_SECONDS", 0.05)

    def hang():
        time.sleep(0.1)
        raise Refused(500, "Broken")

    stripe.fault = hang
    assert "nothing was charged" in Client().post(bill.pay_path, offer).text
    assert "did not answer in time" in office.browser(office.admin).read("/settings/status/")
    monkeypatch.undo()
    stripe.fault = None
    stripe.pay(stripe.start(bill))
    assert "has just been made" in Client().post(bill.pay_path, {"offer": ":web_bank:150.00:0.00"}).text
    stripe.fault = hang
    stripe.deliver()
    assert "Online payments are not being checked. Stripe said: Broken" in office.browser(office.zoning).read("/desk/")
    stripe.fault = None
    stripe.run_job()
    assert (ledger(bill), CheckoutSettings.get().fault) == ([("payment", "150.00")], "")

    monkeypatch.setattr(strangers, "CHECKOUTS", strangers.DailyShare("checkouts", each=0, together=0))
    assert "Too many payments" in Client().post(bill.pay_path, offer).text


@pytest.mark.parametrize("meanwhile", ["counter", "waived", "withdrawn"])
def test_money_taken_after_the_bill_changed_is_a_credit_to_refund(office, stripe, review, meanwhile):
    bill = bill_of(review)
    stripe.pay(session := stripe.start(bill))
    if meanwhile == "counter":
        office.pay(review)
    elif meanwhile == "waived":
        actions.waive(bill, Decimal(150), by=office.clerk, reason="Board")
    else:
        withdraw(review.application, by=office.applicant, reason="Put off")
    stripe.deliver()
    assert fresh(bill).overpaid == 150
    assert "is overpaid: refund" in tasks(review)
    assert "Refund it in Stripe" in mail("clerk", "to be refunded")[0].body
    assert len(mail("owner", "overpaid")) == 1

    stripe.refund(session, "154.65")
    stripe.deliver(times=2)
    assert (fresh(bill).balance, fee_bill().balance, fee_bill().held, broken()) == (0, 0, 0, [])
    assert "overpaid" not in tasks(review)


def test_a_bank_payment_starts_no_clock_until_it_clears_even_once_switched_off(office, stripe, review, clock):
    bill, admin = bill_of(review), office.browser(office.admin)
    stripe.bounce(stripe.pay_bill(bill, "web_bank"))
    stripe.deliver(reversed(stripe.events))
    assert "bank payment of $150.00 failed" in tasks(review)
    assert bill.pay_path in mail("owner", "failed")[0].body
    assert len(mail("applicant", "failed")) == 1

    session = stripe.pay_bill(bill, "web_bank")
    assert stripe.start(bill) is None
    assert "no review period runs before then" in office.browser(office.applicant).read(f"/projects/{bill.project_id}/")
    desk = office.browser(office.clerk).read("/desk/")
    assert ("no review period runs before" in desk, "Record the fee" in desk) == (True, False)
    admin.post("/settings/checkout/switch/", {"to": "nobody"})
    assert "still under way" in admin.send("/settings/checkout/", {"takes_card": "on", "secret_key": TEST_KEY}).text

    clock("2027-03-18 04:00")  # Later than the review period would have ended.
    stripe.run_job()
    assert (fresh(review).state, ledger(bill)) == ("awaiting_fee", [])
    stripe.clear(session)
    clock("2027-03-22 09:00")
    stripe.run_job()  # No webhook comes.
    assert fresh(bill).standing_payments[0].day == day("2027-03-18")
    assert dates(review)["deemed_approval"] == "2027-04-01"


def test_a_payment_waits_out_a_date_in_doubt_and_a_deadline_that_it_passes_is_told(office, stripe, review, clock):
    date_check.start_watching()
    stripe.run_job()
    stripe.pay(stripe.start(bill_of(review)))
    Project.objects.update(address="What will be Lot 3")
    clock("2027-06-01 09:00")
    stripe.deliver()
    assert ledger(bill_of(review)) == []
    confirm_date(by=office.admin, today=day("2027-06-01"))
    stripe.run_job()
    assert (fresh(review).state, fresh(review).permit.issued_on) == ("deemed_approved", day("2027-03-15"))
    assert "was deemed approved at once" in mail("clerk", "needs attention")[0].body
    assert "its day, What will be Lot 3 was deemed approved at once, as of Monday, March 15, 2027, because" in notes()
    assert len(mail("zoning", "was deemed approved")) == 1


@pytest.mark.both_databases
def test_each_refund_is_counted_once_whoever_entered_it_first(office, stripe, review, clock):
    bill, clerk = bill_of(review), office.browser(office.clerk)
    session = stripe.pay_bill(bill)
    actions.refund(bill, Decimal(30), by=office.clerk, reason="Too much was charged")
    by_both = stripe.refund(session, "30.00")
    stripe.deliver(times=2)
    assert fresh(bill).held == 120
    assert "taken to be the same money" in notes()

    second = stripe.refund(session, "30.00")
    clock("2027-03-03 09:00")
    stripe.run_job()  # No webhook comes.
    assert (fresh(bill).held, fresh(bill).balance, fresh(bill).ledger[-1].day) == (90, 0, day("2027-03-01"))
    again = {"amount": "30", "reason": "x", "day": "3/3/2027", "method": "web_card"}
    assert "was entered by itself" in clerk.send(f"/bills/{bill.pk}/refund/", again).text

    stripe.fail(by_both)
    stripe.fail(second)
    stripe.fail(stripe.refund(session, "5.00"))  # It failed before it was heard of.
    stripe.deliver(reversed(stripe.events), times=2)
    assert (fresh(bill).held, fresh(bill).balance, len(mail("owner", "A refund failed"))) == (150, 0, 2)
    assert "did not reach the card" in tasks(review)
    checkout = Checkout.objects.get()
    assert "Pay it back in another way" in clerk.read(checkout.get_absolute_url())
    clerk.send(f"/online-payments/{checkout.pk}/desk/", {"reason": "A check was sent"})
    assert "did not reach the card" not in tasks(review)

    stripe.refund(session, "4.65")
    clock("2027-04-10 09:00")  # Stripe has forgotten the event.
    stripe.run_job()
    assert (fresh(bill).held, fee_bill().held, fee_bill().balance, broken()) == (150, 0, 0, [])


@pytest.mark.parametrize(("amount", "outcome", "held"), [(None, "won", 150), (None, "lost", 0), ("40", "won", 150)])
def test_a_dispute_takes_the_money_back_until_it_is_won(office, stripe, review, amount, outcome, held):
    bill = bill_of(review)
    dispute = stripe.dispute(stripe.pay_bill(bill), amount, status="warning_needs_response")
    stripe.deliver()
    assert (fresh(bill).held, "being questioned" in tasks(review)) == (150, True)
    stripe.decide(dispute, "needs_response")
    stripe.deliver(times=2)
    assert (fresh(bill).balance, fee_bill().balance, fresh(review).state) == (Decimal(amount or 150), 0, "in_review")
    assert "Answer it in Stripe by Monday, March 8" in notes()
    assert len(mail("owner", "taken back")) == 1
    assert bill.pay_path in mail("owner", "taken back")[0].body

    replace_link(bill, by=office.clerk, reason="She has sold the lot")
    stripe.decide(dispute, outcome)
    stripe.deliver(reversed(stripe.events))
    assert [message for message in mail("owner") if bill.pay_path in message.body] == []
    assert len(mail("owner", "taken back") + mail("owner", "counts again")) == 2
    assert (fresh(bill).held, fresh(bill).balance, fee_bill().balance) == (held, 150 - held, 0)
    assert (fee_bill().held, broken()) == (Decimal("4.65") if held else 0, [])


def test_one_permits_fee_and_a_fee_in_lieu_can_be_paid(office, stripe):
    erosion, stormwater = office.submitted(**LARGE).application.reviews.order_by("id")
    stripe.turn_on(office)
    bill = bill_of(erosion)
    stripe.pay_bill(bill, "web_bank", "erosion")
    assert stripe.start(bill) is None
    stripe.pay_bill(bill, permit_kind="stormwater")
    assert [fresh(erosion).state, fresh(stormwater).state] == ["awaiting_fee", "in_review"]

    agree_fee_in_lieu(fresh(stormwater), Decimal(900), by=office.zoning, reason="A regional pond")
    lieu, letter = fresh(stormwater).lieu_bill, mail("applicant", "Fee in lieu")[0]
    assert lieu.pay_path in letter.body
    assert f"QR code for https://permits.example.org{lieu.pay_path}" in letter.paper.html
    stripe.pay_bill(lieu)
    assert (fresh(lieu).balance, Bill.objects.filter(purpose="convenience").count()) == (0, 0)


def test_a_work_bill_is_paid_with_its_interest_and_even_if_it_went_on_the_tax_roll(office, stripe, clock):
    found = cases.violation(office, office.permit())
    cases.ready_for_work(office, found)
    job = cases.billed(office, found, 3650, due="2027-03-01")
    Bill.objects.filter(pk=job.bill_id).update(interest_percent=10, interest_from=day("2027-03-01"))
    bill = fresh(job.bill)
    assert f"QR code for https://permits.example.org{bill.pay_path}" in job.bill_paper.html
    stripe.turn_on(office)

    clock("2027-03-11 09:00")
    session = stripe.pay_bill(bill, "web_bank")
    assert session["amount_total"] == 366000
    clock("2027-03-16 09:00")
    assert stripe.start(bill) is None
    levy(job, by=office.zoning, parcel="615-0042-000", year=2027, amount=Decimal(3665), resolution="x", confirmed=True)
    assert "on the tax roll" in office.browser().read(bill.pay_path)
    stripe.clear(session)
    stripe.deliver()
    assert (fresh(bill).held, fresh(bill).overpaid) == (3660, 3665)
    assert "Take the charge off the tax roll" in tasks(job.violation)


def test_the_demos_pretend_checkout_asks_nobody(office, stripe, review, monkeypatch):
    monkeypatch.setattr("django.conf.settings.DEMO", True)
    bill, visitor = bill_of(review), office.browser()
    stripe.requests.clear()
    assert "This is a pretend checkout" in visitor.read(bill.pay_path)
    page = visitor.post(bill.pay_path, {"offer": ":web_bank:150.00:0.00"})["Refresh"].removeprefix("0; url=")
    assert "not a real payment page" in visitor.read(page)
    for outcome, held in ("to pay", 0), ("that it clears", 150), ("to refund it", 0):
        visitor.post(page, {"outcome": f"Pretend {outcome}"}, follow=True)
        assert fresh(bill).held == held
    assert (asking.has_work(), stripe.requests) == (False, [])


def test_presses_and_events_at_the_same_moment_make_one_session_and_one_payment(live_office, stripe):
    bill = bill_of(live_office.submitted())
    stripe.turn_on(live_office, KEY)

    def press():
        return Client().post(bill.pay_path, {"offer": ":web_card:150.00:0.00"})["Refresh"]

    assert len(set(together(press, press, press))) == 1
    [session] = stripe.sessions.values()
    stripe.pay(session)
    assert together(stripe.deliver, asking.ask_stripe, asking.ask_stripe) == [None] * 3
    assert Entry.objects.filter(kind="payment").count() == 1

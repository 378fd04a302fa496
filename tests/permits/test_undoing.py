"""What a withdrawal, a payment or a corrected fact set going is undone with it."""

from decimal import Decimal

import pytest
from django.urls import reverse

from permits.applications.actions import withdraw
from permits.plans.actions import require_more
from permits.review import actions
from permits.review.steps.reinstating import reinstate
from permits.review.steps.reissuing import reissue
from records.deadlines.sweep import sweep
from records.money import actions as money
from records.papers.actions import record_sent
from records.papers.models import Delivery, Letter
from records.refusals import Refusal
from siltline.demo import figures
from tests.enforcement.cases import appeal
from tests.enforcement.test_appeals import ask
from tests.enforcement.test_following import MISSES
from tests.office import FEE, PAPER_DETAILS, bill_of, dates, day, fresh, mail, owing, text_of
from tests.permits.test_following import by_area, correct, tasks
from tests.records.test_mending import REASON, is_void, press

UNTIL_DECEMBER = {"facts": PAPER_DETAILS.facts | {"building_permit_ends": "2027-12-01"}}


def held_and_owed(review):
    bill = bill_of(review)
    return bill.held, bill.balance


def payment_on(review):
    return bill_of(review).standing_payments[0]


def test_undoing_a_withdrawal_brings_back_the_variance_and_the_appeals_that_ended_with_it(office):
    _, review = office.large(**MISSES)
    variance = ask(office, review)
    require_more(review, by=office.zoning, text="More", reason="Floods")
    filed = appeal(office, review.project.papers.get(title__startswith="A stricter"))
    rows = variance, variance.appeal, filed
    before = [fresh(row).state for row in rows]
    withdraw(review.application, by=office.clerk)
    reinstate(review, by=office.clerk, **REASON)
    assert [fresh(row).state for row in rows] == before
    assert "Set the hearing" in owing(filed)
    assert "waiting for a decision again" in mail("applicant", "Variance request")[-1].body

    withdraw(review.application, by=office.clerk)
    assert [fresh(row).state for row in rows] == ["withdrawn", "withdrawn", "closed"]


def test_undoing_a_withdrawal_queues_its_letters_again_and_asks_for_a_refunded_fee(office):
    review, clerk = office.on_paper(), office.browser(office.clerk)
    actions.request_information(review, by=office.zoning, items=["The slope"])
    request, running = fresh(review).notice.paper, dates(review)
    queued = set(Letter.objects.waiting().values_list("paper", flat=True))
    withdraw(review.application, by=office.clerk)
    receipt = money.refund(bill_of(review), FEE, by=office.clerk, reason="Withdrawn")
    reinstate(review, by=office.clerk, **REASON)
    assert queued <= set(Letter.objects.waiting().values_list("paper", flat=True))
    assert (review.state, is_void(request), dates(review)) == ("not_yet_informed", False, running)
    assert held_and_owed(review) == (0, FEE)
    [task] = tasks(review, "collect what is owed")
    assert reverse("record_payment", args=[bill_of(review).pk]) in clerk.read(task.page)

    record_sent(request.letters.waiting().get(), by=office.clerk, how=Delivery.MAIL)
    assert (fresh(review).state, dates(review)) == ("awaiting_information", {})
    money.void_entry(bill_of(review).entries.get(kind="refund", receipt=receipt), by=office.clerk, **REASON)
    assert (held_and_owed(review), tasks(review)) == ((FEE, 0), [])


def test_a_correction_made_while_an_application_stood_withdrawn_is_followed_when_it_comes_back(office):
    by_area(office, 148)
    review = office.submitted(disturbed_sqft="1000")
    withdraw(review.application, by=office.clerk)
    correct(office, review, disturbed_sqft="2000")
    reinstate(review, by=office.clerk, **REASON)
    assert (bill_of(review).balance, len(tasks(review, "check the plan"))) == (152, 1)


def test_a_bounce_is_put_on_the_desk_and_a_mistaken_one_is_voided(office):
    review, clerk = office.in_review(), office.browser(office.clerk)
    payment, running, page = payment_on(review), dates(review), review.project.get_absolute_url()
    money.record_returned_payment(payment, by=office.clerk, reason="No funds")
    assert "came back unpaid: collect what is owed" in clerk.read(reverse("desk"))
    press(clerk, page, "Void this return", REASON)
    assert (held_and_owed(review), tasks(review), dates(review)) == ((FEE, 0), [], running)
    assert (payment_on(review), is_void(payment.receipt)) == (payment, False)
    assert "did not come back unpaid" in mail("applicant", "return was voided")[0].body
    assert "No funds" not in clerk.read(reverse("report", args=["deposits"]))

    money.void_payment(payment, by=office.clerk, **REASON)
    assert (held_and_owed(review), fresh(review).state, tasks(review)) == ((0, FEE), "awaiting_fee", [])


def test_a_bounce_after_a_withdrawal_is_owed_only_if_the_village_has_paid_it_back(office):
    review = office.in_review()
    withdraw(review.application, by=office.applicant)
    money.record_returned_payment(payment_on(review), by=office.clerk, reason="No funds")
    assert (held_and_owed(review), tasks(review)) == ((0, 0), [])
    money.void_entry(bill_of(review).entries.get(kind="return"), by=office.clerk, **REASON)
    assert (held_and_owed(review), len(tasks(review, "whether to refund"))) == ((FEE, 0), 1)

    money.refund(bill_of(review), Decimal(60), by=office.clerk, reason="Part")
    money.record_returned_payment(payment_on(review), by=office.clerk, reason="No funds")
    assert (held_and_owed(review), len(tasks(review, "collect what is owed"))) == ((-60, 60), 1)


def test_an_added_charge_is_voided_and_the_desk_follows_the_bill_of_an_issued_permit(office):
    review, clerk = office.permit().review, office.browser(office.clerk)
    money.add_charge(bill_of(review), Decimal(40), by=office.clerk, reason="A second visit")
    assert tasks(review, "A charge was added")
    money.waive(bill_of(review), Decimal(40), by=office.clerk, reason="Hardship")
    with pytest.raises(Refusal, match="has been waived"):
        money.void_entry(bill_of(review).entries.get(is_added=True), by=office.clerk, **REASON)
    money.void_entry(bill_of(review).entries.get(kind="waiver"), by=office.clerk, **REASON)
    second = office.pay(review, 40)
    press(clerk, review.project.get_absolute_url(), "Void this charge", REASON)
    assert (bill_of(review).charged, bill_of(review).overpaid, len(tasks(review, "refund the excess"))) == (FEE, 40, 1)

    for payment in second, payment_on(review):
        money.void_payment(payment, by=office.clerk, **REASON)
    assert [task.label for task in tasks(review, "Application")] == [
        f"{bill_of(review)}. A payment was voided: collect what is owed, or waive it"
    ]


def test_unsent_news_of_a_bounce_or_a_charge_leaves_the_queue_when_that_is_voided(office):
    review = office.on_paper()
    Letter.objects.update(cancelled=True)
    money.record_returned_payment(payment_on(review), by=office.clerk, reason="No funds")
    money.add_charge(bill_of(review), Decimal(40), by=office.clerk, reason="A second visit")
    for entry in bill_of(review).voidable:
        money.void_entry(entry, by=office.clerk, **REASON)
    titles = {letter.paper.title for letter in Letter.objects.waiting()}
    assert titles == {"A return was voided", "A charge was voided"}


def test_a_figure_that_is_corrected_back_leaves_no_task(office):
    review = office.permit().review
    facts, large = review.project.facts, figures.site(350_000) | {"site_sqft": "400000"}
    by_area(office, 150)
    correct(office, review, **large)
    assert tasks(review, "Other rules now apply")
    mailed = len(mail("zoning", "To decide"))
    correct(office, review, **facts)
    assert (tasks(review, "rules"), len(mail("zoning", "To decide"))) == ([], mailed)
    assert "again as they were" in mail("applicant", "your project's details")[-1].body

    correct(office, review, **large)
    office.browser(office.zoning).send(tasks(review, "Other rules")[0].page, REASON)
    correct(office, review, **facts)
    assert [task.label for task in tasks(review, "rules")] == [
        f"The rules for the site are again those under which {review} was issued: check what was decided since"
    ]


def test_a_letter_is_not_queried_once_the_facts_are_again_those_that_it_was_written_on(office):
    review = office.on_paper()
    actions.request_information(review, by=office.zoning, items=["The slope"])
    for area, queries in ("9500", 1), ("9600", 1), ("9000", 0):
        correct(office, review, site_sqft=area)
        assert len(tasks(review, "send it, or take it back")) == queries


def test_a_corrected_building_permit_date_asks_the_reviewer_to_reissue(office):
    review, zoning = office.on_paper(details=UNTIL_DECEMBER), office.browser(office.zoning)
    actions.approve(review, by=office.zoning, judged=True, authorization_ends=day("2027-12-01"))
    actions.record_informed(review, by=office.clerk, how="phone")
    correct(office, review, building_permit_ends="2027-10-01")
    printed = text_of(fresh(review).permit.paper)
    assert "December 1, 2027, as the village set it" in printed
    assert "was not set from the building permit's date that is now on file" in printed
    [task] = tasks(review, "runs through December 1, 2027, but the building permit's date on file gives October 1")
    assert reverse("reissue", args=[review.pk]) in zoning.read(task.page)

    reissue(review, by=office.zoning, authorization_ends=day("2027-10-01"), **REASON)
    printed = text_of(review.permit.paper)
    assert "October 1, 2027, the last day of the building permit" in printed
    assert ("now on file" in printed, tasks(review, "reissue")) == (False, [])


def test_a_building_permit_that_outlasts_the_term_is_queried_when_it_is_added_or_never_checked(office, clock):
    review = office.permit().review
    for ends, queries in ("2027-06-01", 0), ("2027-12-01", 1):
        correct(office, review, building_permit_ends=ends)
        assert len(tasks(review, "runs through August 28, 2027")) == queries
    office.browser(office.zoning).send(tasks(review, "reissue")[0].page, REASON)
    assert not tasks(review, "reissue")

    unchecked = office.on_paper(details=UNTIL_DECEMBER)
    clock("2027-04-01 09:00")
    sweep()
    assert tasks(unchecked, "gives December 1, 2027")

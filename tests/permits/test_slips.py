"""A step that was entered by mistake is taken back from its button, and what it set going stops."""

from decimal import Decimal

import pytest
from django.urls import reverse

from accounts.models import Designation
from inspections.site_log import actions as site_log
from permits.applications.actions import withdraw
from permits.changes import asking
from permits.guarantees import moves, spending, taking
from permits.issued.models import Permit
from permits.old_log.actions import track
from permits.plans import actions as plans
from permits.review import actions
from permits.review.steps import answering, reinstating, unanswering
from permits.work import actions as work
from records.deadlines.sweep import sweep
from records.money.actions import record_payment
from records.money.ledger import Payment
from records.money.models import Method
from records.papers import mending
from records.papers.actions import record_sent
from records.papers.models import Delivery, Letter
from records.people.actions import designate, end_designation
from records.projects.actions import write_letter
from records.refusals import AsksFirst, Refusal
from tests.enforcement import cases
from tests.office import FEE, bill_of, dates, day, due, fresh, mail, owing, pdf_file, text_of, when
from tests.records.test_mending import REASON, is_void, press
from tests.reports.files import LOG, imported


def test_a_letter_issued_in_error_is_withdrawn_from_exactly_those_who_were_sent_it(office):
    project, clerk = office.on_paper().project, office.browser(office.clerk)
    Letter.objects.update(cancelled=True)
    for is_mailed in False, True:
        write_letter(project, project.applicant, by=office.clerk, subject="Your pond", text="Drain it.")
        letter = Letter.objects.waiting().get()
        if is_mailed:
            record_sent(letter, by=office.clerk, how=Delivery.MAIL)
        press(clerk, project.get_absolute_url(), "Withdraw this letter", REASON)
        assert (is_void(letter.paper), Letter.objects.waiting().count()) == (True, is_mailed)
    assert "“Your pond”, of March 1, 2027, was issued in error" in text_of(Letter.objects.waiting().get().paper)
    assert clerk.get(reverse("withdraw_letter", args=[project.applications.get().receipt_id])).status_code == 403

    reviews = office.large()
    guarantee = office.secured(reviews[1], 5000)
    office.permits(reviews)
    spending.give_notice(guarantee, by=office.zoning, failures=["No pond"])
    cases.send_all(office)
    assert moves.DRAW.obstacle(guarantee) == ""
    press(office.browser(office.zoning), guarantee.project.get_absolute_url(), "Withdraw this letter", REASON)
    assert "Issue the notice first" in moves.DRAW.obstacle(fresh(guarantee))
    assert len(mail("applicant", "A letter is withdrawn")) == 1


def test_an_inspection_that_was_logged_by_mistake_is_owed_again(office, clock):
    permit = office.permit()
    office.tell(permit, "start", "2027-03-04 08:00")
    clock("2027-03-05 09:00")
    site_log.enter_village_rain(by=office.clerk, ended_at=when("2027-03-05 08:00"), inches=Decimal(1))
    owed_before = owing(permit)
    site_log.enter(permit, by=office.clerk, kind="rain", phase="Grading", findings="Another site's")
    assert due(permit, "of rain") == []
    clerk, log = office.browser(office.clerk), reverse("site_log", args=[permit.pk])
    press(clerk, log, "Remove this entry as a mistake", REASON)
    assert (owing(permit), len(mail("applicant", "removed from the site log"))) == (owed_before, 1)
    assert "Why it was removed:</strong> The wrong file" in clerk.read(log)


def test_an_old_permit_that_was_tracked_by_mistake_owes_nothing_and_gets_no_letter(office, clock, tmp_path):
    imported(tmp_path, "permits", LOG)
    permit = Permit.objects.get(number="E-26/7")
    clock("2027-06-20 09:00")
    track(permit, by=office.clerk)
    assert (bool(owing(permit)), Letter.objects.waiting().exists()) == (True, True)
    press(office.browser(office.clerk), permit.get_absolute_url(), "Stop tracking", REASON)
    assert (owing(permit), Letter.objects.waiting().exists()) == ({}, False)


def test_the_clerk_can_correct_the_days_that_a_reviewer_was_given(black_earth):
    review, _ = black_earth.forwarded()
    clerk, page = black_earth.browser(black_earth.clerk), reverse("correct_period", args=[review.pk])
    assert page in clerk.read(review.project.get_absolute_url())
    assert "number of days from 1 to" in clerk.send(page, {"days": "99"} | REASON).text
    clerk.send(page, {"days": "10"} | REASON)
    assert (dates(review), len(mail("works", "was corrected"))) == ({"decision": "2027-03-11"}, 1)


def test_a_withdrawal_entered_by_mistake_is_undone_with_its_fee_and_its_clock(office, clock):
    unpaid, paid, own = office.submitted(), office.on_paper(), office.in_review()
    running = dates(paid)
    for review, by in (unpaid, office.clerk), (paid, office.clerk), (own, office.applicant):
        withdraw(review.application, by=by)
    press(office.browser(office.clerk), unpaid.project.get_absolute_url(), "Undo the withdrawal", REASON)
    assert (fresh(unpaid).state, bill_of(unpaid).balance) == ("awaiting_fee", FEE)
    assert len(mail("applicant", "was not withdrawn")) == 1
    with pytest.raises(Refusal, match="withdrew this application themselves"):
        reinstating.reinstate(own, by=office.clerk, **REASON)

    reinstating.reinstate(paid, by=office.clerk, **REASON)
    assert (paid.state, dates(paid), paid.project.tasks.count()) == ("in_review", running, 0)
    withdraw(paid.application, by=office.clerk)
    clock("2027-03-20 09:00")
    with pytest.raises(AsksFirst, match="deemed approved at once"):
        reinstating.reinstate(paid, by=office.clerk, **REASON)


def test_an_answer_entered_on_the_wrong_application_is_removed_with_its_plan_and_its_deemed_approval(office, clock):
    review = office.in_review()
    actions.request_information(review, by=office.zoning, items=["The slope"])
    files = review.plan_files
    answering.answer_tray(review, office.clerk).add(pdf_file("other.pdf"), kind=files[0].kind, by=office.clerk)
    answering.answer(review, [""], by=office.clerk)
    assert [file.name for file in review.plan_files] == ["other.pdf"]
    press(office.browser(office.clerk), review.project.get_absolute_url(), "Remove the answer", REASON)
    assert (fresh(review).state, dates(review), fresh(review).plan_files) == ("awaiting_information", {}, files)
    assert len(mail("applicant", "still waiting for an answer")) == 1

    answering.answer(review, [""], by=office.clerk)
    clock("2027-04-01 09:00")
    sweep()
    assert fresh(review).state == "deemed_approved"
    unanswering.strike_answer(review, by=office.zoning, **REASON)
    assert (review.state, review.permit, review.request.answered_at) == ("awaiting_information", None, None)


def test_a_fee_in_lieu_is_withdrawn_and_what_was_paid_is_owed_back(office):
    _, review = office.large()
    plans.agree_fee_in_lieu(review, Decimal(9000), by=office.zoning, reason="The regional pond")
    bill = review.lieu_bill
    record_payment(bill, Payment(Decimal(900), Method.CHECK), by=office.clerk, confirmed=True)
    press(office.browser(office.zoning), review.project.get_absolute_url(), "Withdraw the fee in lieu", REASON)
    assert (fresh(review).lieu_bill, fresh(bill).overpaid) == (None, 900)
    assert is_void(review.project.papers.get(title__startswith="Fee in lieu"))
    assert "$900.00 of it was paid" in mail("clerk", "is withdrawn")[0].body


def test_an_unsent_notice_that_the_whole_application_is_incomplete_frees_every_permit(black_earth):
    office = black_earth
    reviews = office.large()
    type(reviews[0].application).objects.update(online=False)
    running = [dates(review) for review in reviews]
    actions.find_incomplete(fresh(reviews[0]), by=office.clerk, items=["The map"])
    cases.send_all(office)
    assert [fresh(review).state for review in reviews] == ["incomplete", "incomplete"]
    mending.unsend(Letter.objects.get(), by=office.clerk, **REASON)
    assert [fresh(review).state for review in reviews] == ["not_yet_informed", "awaiting_verification"]
    assert [dates(review) for review in reviews] == running


def test_whoever_was_told_of_an_entry_is_told_of_its_correction(office):
    reviews = office.large()
    guarantee = office.secured(reviews[1], 5000)
    permit, _ = office.permits(reviews)
    line = fresh(guarantee).ledger[0]
    asking.withdraw(asking.request_amendment(permit, by=office.applicant, text="More"), by=office.clerk, **REASON)
    work.strike(office.tell(permit, "start", "2027-03-04 08:00"), by=office.clerk, **REASON)
    taking.amend(guarantee, by=office.clerk, instrument=line.instrument, number="B-77", **REASON)
    spending.undo(line, by=office.zoning, **REASON)
    designate(office.zoning, office.works, first_day=day("2030-01-01"), last_day=None, authority="x", by=office.clerk)
    end_designation(Designation.objects.get(), by=office.clerk)
    told = {
        "applicant": ["is withdrawn", "did not accept a notice", "details were changed", "Correction to the guarantee"],
        "zoning": ["is withdrawn", "did not accept a notice", "no longer acts for you"],
    }
    assert {who: [words for words in told[who] if len(mail(who, words)) == 1] for who in told} == told

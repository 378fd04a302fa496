"""Mistakes in the office, and what must follow when they are put right."""

from dataclasses import replace
from decimal import Decimal

import pytest
from django.urls import reverse

from permits.applications import actions as applications
from permits.applications import drafting
from permits.review import actions, corrections
from permits.review.states import State
from records.deadlines.models import Deadline
from records.deadlines.sweep import sweep
from records.mail.models import Message
from records.money import actions as money
from records.papers.models import Letter
from records.people.actions import designate
from records.projects import actions as projects
from records.refusals import AsksFirst, Refusal
from records.village.actions import change_settings
from tests.office import FEE, PAPER_APPLICANT, PAPER_DETAILS, bill_of, dates, day, fresh, on, text_of


def queue():
    return [letter.paper.kind for letter in Letter.objects.waiting().order_by("id")]


def test_an_earlier_date_of_receipt_takes_the_enclosed_payment_with_it(office, clock):
    clock("2027-03-08 09:00")
    review = office.on_paper()
    corrections.correct_receipt(review, by=office.clerk, day=day("2027-03-01"), reason="See the stamp")
    assert dates(review)["decision"] == "2027-03-15"
    assert "by Monday, March 15, 2027" in text_of(Letter.objects.waiting().get().paper)


def test_a_deemed_approval_that_rests_on_a_mistaken_payment_can_be_set_aside(office, clock):
    review = office.submitted()
    payment = office.pay(review)
    clock("2027-03-17 09:00")
    with pytest.raises(Refusal, match="clerk must void it first"):
        corrections.correct_count(review, by=office.zoning, reason="x")
    money.void_payment(payment, by=office.clerk, reason="Another project's check")
    assert Message.objects.get(subject__startswith="Check the count").to == "zoning@example.org"
    record = fresh(review).permit.paper
    corrections.correct_count(review, by=office.zoning, reason="The fee was never paid")
    assert (review.state, review.permit) == (State.AWAITING_FEE, None)
    assert "is void" in office.browser(office.applicant).read(record.get_absolute_url())


def test_a_withdrawal_entered_late_can_be_corrected(office, clock):
    review = office.in_review()
    clock("2027-03-17 09:00")
    corrections.correct_late_withdrawal(review, by=office.zoning, day=day("2027-03-10"), reason="Letter mislaid")
    assert (review.state, review.permit) == (State.WITHDRAWN, None)


@pytest.mark.parametrize(("forgive", "rest"), [(True, 50), (False, 150)])
def test_a_short_payment_that_was_refunded_does_not_start_the_clock_in_the_past(office, clock, forgive, rest):
    review = office.submitted()
    office.pay(review, 100)
    money.refund(bill_of(review), Decimal(100), by=office.clerk, reason="Short", forgive=forgive)
    clock("2027-03-22 09:00")
    office.pay(review, rest)
    assert (bill_of(review).balance, dates(review)["decision"]) == (0, "2027-04-05")


def test_a_check_and_its_replacement_are_not_added_together(office):
    review = office.submitted()
    money.record_returned_payment(office.pay(review, 100), by=office.clerk, reason="No funds")
    office.pay(review, 100)
    assert fresh(review).state == State.AWAITING_FEE


def test_nothing_done_to_the_bill_after_it_was_covered_moves_the_clock(office, clock):
    review = office.submitted()
    clock("2027-03-12 09:00")
    money.record_returned_payment(office.pay(review), by=office.clerk, reason="No funds")
    money.waive(bill_of(review), FEE, by=office.clerk, reason="Hardship")
    money.add_charge(bill_of(review), Decimal(500), by=office.clerk, reason="Waived by mistake")
    office.pay(review, 10)
    assert dates(review)["decision"] == "2027-03-26"


def test_impossible_dates_are_kept_out_of_the_ledger(office):
    review = office.submitted()
    with pytest.raises(AsksFirst, match="Check the year"):
        office.pay(review, paid="2026-03-01")
    office.pay(review)
    with pytest.raises(Refusal, match="cannot come before the payment"):
        money.refund(bill_of(review), FEE, by=office.clerk, reason="x", at=on("2027-02-01"))


def test_a_payment_that_shows_an_incompleteness_notice_came_too_late_is_flagged(office, clock):
    review = office.submitted()
    clock("2027-03-22 09:00")
    actions.find_incomplete(review, by=office.zoning, items=["Map"])
    office.pay(review, paid="2027-03-01")
    assert "could argue that the plan is approved by default" in office.browser(office.zoning).read(
        review.project.get_absolute_url()
    )


@pytest.mark.parametrize(("since", "due"), [("3/15/2027", "2027-03-15"), ("", "2027-03-17")])
def test_new_weekdays_leave_days_already_counted_alone_unless_they_mend_a_mistake(office, clock, since, due):
    review = office.in_review()
    clock("2027-03-15 09:00")
    hours = {"open_weekdays": ["mon", "tue", "wed", "thu"], "weekdays_from": since}
    office.browser(office.clerk).send("/settings/calendar/", hours)
    assert dates(review)["decision"] == due
    assert not office.village.calendar.is_open(day("2027-03-19"))


def test_one_bad_deadline_does_not_block_a_change_of_calendar(office, clock, expected_errors):
    expected_errors += ["Carrying out the deadlines of"]
    Deadline.objects.of(office.in_review()).update(kind="unheard_of")
    clock("2027-03-16 09:00")
    change_settings("calendar", {"office_calendar": {"closed": ["2027-03-17"]}}, by=office.admin, described=["x"])
    assert not office.village.calendar.is_open(day("2027-03-17"))


def test_an_approval_is_public_only_once_the_applicant_is_told(office):
    review, anyone = office.on_paper(), office.browser()
    actions.approve(review, by=office.zoning, judged=True)
    assert anyone.get("/public/permits/EC-2027-0001/").status_code == 404
    actions.record_informed(review, by=office.clerk, how="hand")
    assert "EC-2027-0001 is in force" in anyone.read("/public/permits/2027-0001/")


def test_nobodys_unchecked_date_lengthens_a_permit(office, clock):
    deemed, approved = (office.in_review(building_permit_ends="5/1/2072") for _ in range(2))
    with pytest.raises(AsksFirst, match="until May 1, 2072"):
        actions.approve(approved, by=office.zoning, judged=True, authorization_ends=day("2072-05-01"))
    clock("2027-03-17 09:00")
    sweep()
    assert fresh(deemed).permit.last_day == day("2027-09-11")
    corrections.reissue(
        deemed, by=office.zoning, authorization_ends=day("2028-05-01"), reason="Saw the building permit"
    )
    assert (deemed.permit.issued_on, deemed.permit.last_day) == (day("2027-03-15"), day("2028-05-01"))
    assert "Monday, March 15, 2027 Day 10" in text_of(deemed.permit.paper)


def test_a_corrected_name_reaches_the_envelope_and_a_reissued_permit(office, clock):
    review = office.on_paper()
    actions.approve(review, by=office.zoning, judged=True, conditions=["Double the fence."])
    actions.record_informed(review, by=office.clerk, how=actions.BY_PHONE)
    clock("2027-03-03 09:00")
    mended = replace(PAPER_DETAILS, contacts=(replace(PAPER_APPLICANT, name="Right Name"),))
    projects.correct_details(review.project, mended, by=office.clerk, reason="Misread")
    # The permit has a new edition with the right name on it, and every other letter has a cover sheet.
    assert all("Right Name 9 Elm Row" in text_of(letter.cover or letter.paper) for letter in Letter.objects.waiting())
    assert [letter.paper.kind for letter in Letter.objects.waiting().filter(cover=None)] == ["permit"]
    corrections.reissue(review, by=office.zoning, reason="Wrong name")
    text = text_of(Letter.objects.waiting().get(paper__kind="permit").paper)
    assert all(words in text for words in ("Holder Right Name", "Issued March 1, 2027", "Double the fence."))


def test_a_clerk_who_acts_as_designee_signs_as_the_designee(office):
    designate(office.zoning, office.clerk, first_day=day("2027-03-01"), last_day=None, authority="x", by=office.admin)
    review = office.in_review()
    actions.approve(review, by=office.clerk, judged=True)
    assert "Test Clerk, Designee of the Zoning Administrator" in text_of(review.permit.paper)


def test_a_late_entry_back_dates_no_letter_and_an_answer_takes_the_notice_out_of_the_queue(office):
    review = office.on_paper("2027-02-10", missing=["erosion_plan"])
    assert "on March 1, 2027" in text_of(review.notice.paper)
    actions.answer(review, [""], by=office.clerk, at=on("2027-02-24"))
    assert queue() == ["application_receipt"]


def test_an_applicant_with_no_email_gets_other_news_by_letter_while_it_is_news(office, clock):
    review = office.on_paper()
    clock("2027-03-09 09:00")
    sweep()
    assert queue() == ["application_receipt", "no_decision_yet"]
    applications.withdraw(review.application, by=office.clerk)
    assert queue() == ["message"]
    office.browser(office.clerk).send(
        reverse("drop_letter", args=[Letter.objects.waiting().get().pk]), {"reason": "Told"}
    )
    assert queue() == []


def test_an_unsent_request_is_not_on_the_applicants_answer_page(office):
    review = office.on_paper()
    review.project.members.add(office.applicant)
    actions.request_information(review, by=office.zoning, items=["Secret until sent"])
    page = office.browser(office.applicant).post(reverse("answer", args=[review.pk])).text
    assert not [words for words in ("Secret until sent", "applicant not yet told") if words in page]


def test_an_invitee_cannot_shut_the_applicant_out(office):
    project = office.in_review().project
    projects.accept_invitation(
        projects.invite(project, "neighbor@example.org", by=office.applicant), by=office.neighbor
    )
    with pytest.raises(Refusal, match="had access before you"):
        projects.remove_member(project, office.applicant, by=office.neighbor)


def test_a_request_that_is_never_answered_can_end_in_a_decision(office):
    review = office.on_paper()
    actions.request_information(review, by=office.zoning, items=["Soil data"])
    actions.record_informed(review, by=office.clerk, how="mail")
    actions.disapprove(review, by=office.zoning, items=["No answer came"])
    office.pay(review, 1, confirmed=True)
    assert dates(review) == {}
    actions.take_back(review, by=office.zoning, reason="They rang")
    assert (review.state, dates(review)) == (State.AWAITING_INFORMATION, {})


def test_a_new_draft_outlives_a_paper_application_and_earlier_papers_keep_their_addressee(office):
    first = office.in_review()
    actions.disapprove(first, by=office.zoning, items=["No"])
    draft = drafting.reapply(first.project, by=office.applicant)
    applications.withdraw(office.on_paper(project=first.project).application, by=office.clerk)
    assert fresh(first).notice.paper.addressee.name == "Test Applicant"
    applications.submit(draft, by=office.applicant)
    assert draft.number == "2027-0003"

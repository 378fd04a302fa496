"""When the review clock starts, moves and stops."""

from datetime import date
from decimal import Decimal

import pytest

from permits.review import actions
from permits.review.states import State
from records.deadlines.sweep import sweep
from records.money import actions as money
from records.papers.actions import record_sent
from records.papers.models import Delivery, Letter
from records.refusals import AsksFirst, Refusal
from records.village.actions import change_settings, set_fee
from records.village.models import Village
from tests.office import FEE, bill_of, codes, dates, day, fresh, on


def test_both_the_ten_days_and_the_five_are_kept(office):
    assert dates(office.in_review()) == {
        "decision": "2027-03-15",
        "arguable_approval": "2027-03-08",
        "deemed_approval": "2027-03-15",
    }


def test_under_the_five_day_reading_the_applicant_hears_by_day_five(office):
    Village.objects.update(chosen_readings={"erosion_deemed_approval": "five_days"})
    review = office.in_review()
    assert dates(review) == {"decision": "2027-03-15", "deemed_approval": "2027-03-08"}
    page = office.browser(office.applicant).read(review.project.get_absolute_url())
    assert "You will hear by <strong>Monday, March 8, 2027" in page
    assert "Mon, Mar 15" in page


def test_an_application_at_half_past_eleven_on_friday_night_is_received_on_friday(office, clock):
    set_fee("erosion", Decimal(0), date(2026, 1, 1), by=office.admin)
    clock("2027-03-05 23:30")
    review = office.submitted()
    assert dates(review)["decision"] == "2027-03-19"
    first_day = next(one for one in review.project.deadlines.first().days if one["number"] == 1)
    assert first_day["date"] == "2027-03-08"


def test_a_fee_that_is_not_set_on_the_day_holds_nothing_up(office, clock):
    clock("2024-03-04 09:00")
    review = office.submitted()
    assert review.state == State.IN_REVIEW
    assert bill_of(review).ledger == []


def test_a_short_payment_leaves_the_application_waiting_until_the_rest_is_paid(office, clock):
    review = office.submitted()
    office.pay(review, "149.99")
    assert (fresh(review).state, dates(review)) == (State.AWAITING_FEE, {})
    with pytest.raises(Refusal, match="when the fee is paid"):
        actions.approve(review, by=office.zoning, judged=True)
    clock("2027-03-03 09:00")
    office.pay(review, "0.01")
    assert dates(review)["decision"] == "2027-03-17"


def test_a_payment_counts_from_the_day_it_was_made_not_the_day_it_was_entered(office, clock):
    review = office.submitted()
    clock("2027-03-10 09:00")
    office.pay(review, paid="2027-03-02")
    assert dates(review)["decision"] == "2027-03-16"


def test_a_payment_made_before_the_application_counts_from_the_application(office):
    review = office.submitted()
    office.pay(review, paid="2027-02-01")
    assert dates(review)["decision"] == "2027-03-15"


def test_a_waived_fee_never_held_anything_up(office, clock):
    review = office.submitted()
    clock("2027-03-04 09:00")
    money.waive(bill_of(review), FEE, by=office.clerk, reason="Village project")
    assert dates(review)["decision"] == "2027-03-15"


def test_a_bounced_check_is_money_owed_and_stops_no_clock(office, clock):
    review = office.submitted()
    payment = office.pay(review)
    clock("2027-03-05 09:00")
    money.record_returned_payment(payment, by=office.clerk, reason="No funds")
    assert bill_of(review).balance == FEE
    office.pay(review)
    assert dates(review)["decision"] == "2027-03-15"


def test_a_payment_entered_in_error_never_started_the_clock(office, clock):
    review = office.submitted()
    money.void_payment(office.pay(review), by=office.clerk, reason="Wrong project")
    clock("2027-04-01 09:00")
    sweep()
    assert fresh(review).state == State.AWAITING_FEE


@pytest.mark.parametrize("entry", ["payment", "waiver", "paper"])
def test_a_date_that_would_deem_approval_at_once_asks_first(office, clock, entry):
    review = office.submitted()
    clock("2027-03-22 09:00")
    enter = {
        "payment": lambda **sure: office.pay(review, paid="2027-03-01", **sure) and review,
        "waiver": lambda **sure: money.waive(bill_of(review), FEE, by=office.clerk, reason="x", **sure) or review,
        "paper": lambda **sure: office.on_paper("2027-03-01", **sure),
    }[entry]
    before = codes(review)
    with pytest.raises(AsksFirst, match="deemed approved at once, as of Monday, March 15, 2027"):
        enter()
    assert codes(review) == before
    assert fresh(enter(confirmed=True)).permit.issued_on == day("2027-03-15")


def test_requested_information_starts_five_days_afresh(office, clock):
    review = office.in_review()
    clock("2027-03-12 09:00")
    actions.request_information(review, by=office.zoning, items=["Soil data"])
    clock("2027-06-01 16:00")
    sweep()
    assert (fresh(review).state, dates(review)) == (State.AWAITING_INFORMATION, {})
    actions.answer(review, ["Attached"], by=office.applicant)
    assert dates(review) == {"decision": "2027-06-08", "deemed_approval": "2027-06-08"}
    with pytest.raises(Refusal, match="reviewed as complete"):
        actions.find_incomplete(review, by=office.zoning, items=["More"])


def test_completing_an_incomplete_application_starts_the_whole_ten_days(office, clock):
    review = office.in_review()
    actions.find_incomplete(review, by=office.zoning, items=["Site map"])
    clock("2027-03-22 09:00")
    actions.answer(review, [""], by=office.clerk, at=on("2027-03-18"))
    assert dates(review)["decision"] == "2027-04-01"


def test_an_answer_cannot_be_dated_before_the_question(office, clock):
    review = office.in_review()
    clock("2027-03-04 09:00")
    actions.request_information(review, by=office.zoning, items=["Soil data"])
    with pytest.raises(Refusal, match="did not ask until March 4"):
        actions.answer(review, [""], by=office.clerk, at=on("2027-03-03"))


def test_an_application_without_its_plan_starts_no_clock(office, clock):
    review = office.on_paper(missing=["erosion_plan"])
    assert (fresh(review).state, dates(review)) == (State.INCOMPLETE, {})
    assert Letter.objects.waiting().filter(paper__kind="incomplete").count() == 1
    clock("2027-03-03 09:00")
    actions.answer(review, [""], by=office.clerk)
    assert dates(review)["decision"] == "2027-03-17"


@pytest.mark.parametrize(
    ("decide", "state"),
    [
        (lambda review, by: actions.approve(review, by=by, judged=True), State.APPROVED),
        (lambda review, by: actions.disapprove(review, by=by, items=["No"]), State.DISAPPROVED),
        (lambda review, by: actions.request_information(review, by=by, items=["More"]), State.AWAITING_INFORMATION),
        (lambda review, by: actions.find_incomplete(review, by=by, items=["Map"]), State.INCOMPLETE),
    ],
)
def test_a_letter_informs_nobody_until_it_is_sent(office, decide, state):
    review = office.on_paper()
    decide(review, office.zoning)
    assert (review.state, dates(review)["deemed_approval"]) == (State.NOT_YET_INFORMED, "2027-03-15")
    record_sent(review.notice.paper.letters.get(), by=office.clerk, how=Delivery.MAIL)
    assert (fresh(review).state, dates(review)) == (state, {})


def test_a_call_informs_and_the_letter_must_still_go_out(office):
    review = office.on_paper()
    actions.disapprove(review, by=office.zoning, items=["No silt fence"])
    actions.record_informed(review, by=office.zoning, how=actions.BY_PHONE)
    assert review.state == State.DISAPPROVED
    record_sent(Letter.objects.waiting().get(paper__kind="disapproval"), by=office.clerk, how=Delivery.MAIL)
    assert codes(review).count("review.disapproved") == 1


def test_a_letter_taken_back_leaves_the_clock_running_and_no_permit(office):
    review = office.on_paper()
    actions.approve(review, by=office.zoning, judged=True)
    actions.take_back(review, by=office.zoning, reason="Wrong project")
    assert (review.state, review.permit, dates(review)["decision"]) == (State.IN_REVIEW, None, "2027-03-15")
    assert not Letter.objects.waiting().filter(paper__kind="permit").exists()


def close(office, *days, **options):
    change_settings("calendar", {"office_calendar": {"closed": days}}, by=office.admin, described=["x"], **options)


def test_closing_a_day_moves_a_running_deadline_but_not_one_that_has_passed(office, clock):
    Village.objects.update(chosen_readings={"erosion_deemed_approval": "five_days"})
    close(office, "2026-11-26")
    clock("2026-11-19 09:00")
    earlier = office.in_review()
    clock("2026-11-20 09:00")
    review = office.in_review()
    assert dates(review)["deemed_approval"] == "2026-11-30"

    clock("2026-11-28 09:00")  # The earlier one ran out on the 27th, and no timer has noticed.
    close(office, "2026-11-26", "2026-11-27")
    assert dates(review)["deemed_approval"] == "2026-12-01"
    assert (
        "Deemed approval moved from Monday, November 30, 2026 to Tuesday, December 1, 2026, "
        "because the office calendar changed."
    ) in map(str, review.project.history.all())
    assert fresh(earlier).permit.issued_on == day("2026-11-27")


def test_a_change_of_reading_that_would_deem_approval_asks_first(office, clock):
    review = office.in_review()
    clock("2027-03-10 09:00")
    five = {"chosen_readings": {"erosion_deemed_approval": "five_days"}}
    with pytest.raises(AsksFirst, match="12 Test Street will be deemed approved"):
        change_settings("readings", five, by=office.admin, described=["x"])
    assert office.village.chosen_readings == {}
    change_settings("readings", five, by=office.admin, described=["x"], confirmed=True)
    assert fresh(review).permit.issued_on == day("2027-03-08")

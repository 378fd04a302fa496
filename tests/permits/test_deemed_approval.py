import threading
import time
from datetime import date

import pytest

from permits.applications.actions import withdraw
from permits.issued.models import Permit
from permits.review import actions, corrections
from permits.review.models import Notice
from permits.review.states import State
from records.deadlines import timer
from records.deadlines.models import Deadline
from records.deadlines.sweep import sweep
from records.locking import locked
from records.mail.models import Message
from records.papers.actions import record_sent
from records.papers.models import Delivery, Letter
from records.people.actions import designate
from records.refusals import Refusal
from tests.office import codes, dates, day, fresh, text_of, together

ON_TIME = ["2027-03-09 00:01", "2027-03-16 00:01"]


@pytest.mark.parametrize("sweeps", [ON_TIME, ["2027-04-20 12:00"], ON_TIME[1:] * 2, []], ids=str)
def test_it_is_the_same_whether_the_timer_ran_on_time_late_twice_or_never(office, clock, sweeps):
    review = office.in_review()
    for moment in sweeps:
        clock(moment)
        sweep()
    clock("2027-04-21 09:00")
    assert "Deemed approved" in office.browser(office.applicant).read(review.project.get_absolute_url())
    assert [(event.code, event.when) for event in review.project.history.filter(by=None).order_by("id")] == [
        ("review.approval_arguable", "End of March 8, 2027"),
        ("review.deemed_approved", "End of March 15, 2027"),
    ]
    permit = Permit.objects.get()
    assert (permit.deemed, permit.issued_on, permit.last_day) == (True, day("2027-03-15"), day("2027-09-11"))
    assert Message.objects.filter(paper=permit.paper).count() == 1


def test_a_decision_in_the_last_minute_stands(office, clock):
    review = office.in_review()
    clock("2027-03-15 23:59")
    actions.disapprove(review, by=office.zoning, items=["No silt fence"])
    clock("2027-03-16 09:00")
    sweep()
    assert (fresh(review).state, Permit.objects.count()) == (State.DISAPPROVED, 0)


@pytest.mark.parametrize("decide", [actions.disapprove, actions.request_information, actions.find_incomplete])
def test_a_decision_after_the_deadline_is_refused_even_if_the_timer_never_ran(office, clock, decide):
    review = office.in_review()
    clock("2027-03-16 00:00")
    with pytest.raises(Refusal, match=r"Too late: .* deemed approved at the end of Monday, March 15"):
        decide(review, by=office.zoning, items=["No"])
    assert fresh(review).state == State.DEEMED_APPROVED


@pytest.mark.parametrize("first", ["decision", "sweep"])
def test_a_decision_that_races_the_deadline_leaves_one_outcome(live_office, clock, first):
    """Midnight falls while one of the two holds the lock, and the other is on its way to it."""
    review, has_the_lock, other_has_begun = live_office.in_review(), threading.Event(), threading.Event()
    clock("2027-03-15 23:59:00")

    def decide():
        actions.approve(fresh(review), by=live_office.zoning, judged=True)

    def decide_and_linger():
        with locked():
            decide()
            linger()

    def linger_and_sweep():
        with locked():
            linger()
            sweep()

    def linger():
        has_the_lock.set()
        assert other_has_begun.wait(30)
        time.sleep(0.2)

    def come_second():
        assert has_the_lock.wait(30)
        if first == "decision":
            clock("2027-03-16 00:00:01")
            other_has_begun.set()
            return sweep()  # It sees a deadline that is due, since the decision is not committed yet.
        threading.Timer(0.1, lambda: (clock("2027-03-16 00:00:01"), other_has_begun.set())).start()
        return decide()

    won, lost = together(decide_and_linger if first == "decision" else linger_and_sweep, come_second)
    outcomes = [code for code in codes(review) if code in ("review.approved", "review.deemed_approved")]
    if first == "decision":
        assert (won, lost, outcomes, Permit.objects.get().deemed) == (None, True, ["review.approved"], False)
    else:
        assert (won, type(lost), outcomes) == (None, Refusal, ["review.deemed_approved"])
        assert Permit.objects.get().deemed


def test_sweeps_in_parallel_deem_once(live_office, clock):
    review = live_office.in_review()
    clock("2027-03-16 00:01")
    together(*[sweep] * 5)
    assert codes(review).count("review.deemed_approved") == 1


def test_one_bad_row_stops_no_other_and_shows_on_the_desk(office, clock, expected_errors):
    expected_errors += ["Carrying out the deadlines of"]
    bad, good = office.in_review(), office.in_review()
    Deadline.objects.of(bad).update(kind="unheard_of")
    clock("2027-03-16 09:00")
    timer.timed_sweep()
    assert fresh(good).state == State.DEEMED_APPROVED
    assert {deadline.project for deadline in timer.stuck()} == {bad.project}


def test_an_unsent_letter_loses_to_the_deadline_and_stays_in_the_history(office, clock):
    review = office.on_paper()
    actions.disapprove(review, by=office.zoning, items=["No silt fence"])
    letter = Letter.objects.get(paper__kind="disapproval")
    clock("2027-03-16 09:00")
    with pytest.raises(Refusal, match="taken out of the queue"):
        record_sent(letter, by=office.clerk, how=Delivery.MAIL)
    assert fresh(review).state == State.DEEMED_APPROVED
    assert review.project.history.get(code="review.notice_written").listed == ["No silt fence"]
    assert {one.paper.kind for one in Letter.objects.waiting()} == {"application_receipt", "deemed_approval"}


def test_a_withdrawn_application_is_never_deemed_approved(office, clock):
    review = office.in_review()
    withdraw(review.application, by=office.applicant)
    clock("2027-04-01 09:00")
    sweep()
    assert fresh(review).state == State.WITHDRAWN


def warnings(address):
    return [one.subject for one in Message.objects.filter(to=address, subject__startswith="Deemed").order_by("id")]


def test_warnings_go_to_the_reviewer_and_their_designee_on_the_last_three_mornings(office, clock):
    office.in_review()
    designate(
        office.zoning, office.engineer, first_day=day("2027-03-12"), last_day=None, authority="x", by=office.clerk
    )
    for date_in_march in range(2, 16):
        for hour in "06:59", "07:01", "12:00":
            clock(f"2027-03-{date_in_march:02} {hour}")
            sweep()
    assert [subject.split(",")[0] for subject in warnings("zoning@example.org")] == [
        "Deemed approved in 4 days at midnight",
        "Deemed approved in 3 days at midnight",
        "Deemed approved today at midnight",
    ]
    assert warnings("engineer@example.org") == warnings("zoning@example.org")[1:]
    assert warnings("clerk@example.org") == []


def test_a_late_timer_sends_no_stale_warnings(office, clock):
    office.in_review()
    clock("2027-04-20 09:00")
    sweep()
    assert warnings("zoning@example.org") == []
    assert not Message.objects.filter(subject__startswith="No decision yet").exists()


def test_from_day_six_both_sides_are_told_that_approval_could_be_claimed(office, clock):
    review = office.in_review()
    for moment, told in ("2027-03-08 23:00", False), ("2027-03-09 08:00", True):
        clock(moment)
        for person in office.applicant, office.zoning:
            page = office.browser(person).read(review.project.get_absolute_url())
            assert ("can be read to mean that the application is now approved" in page) == told
    told = Message.objects.filter(subject__startswith="No decision yet").values_list("to", flat=True)
    assert sorted(told) == ["applicant@example.org", "zoning@example.org"]


def test_a_letter_mailed_in_time_but_recorded_late_can_be_corrected(office, clock):
    review = office.on_paper()
    clock("2027-03-10 09:00")
    actions.approve(review, by=office.zoning, judged=True, conditions=["Double the fence"])
    clock("2027-03-18 09:00")
    entry = {"by": office.zoning, "how": "mail", "reason": "The postage log shows it."}
    for impossible in "2027-03-09", "2027-03-16":
        with pytest.raises(Refusal, match="from March 10, 2027 to March 15, 2027"):
            corrections.correct_late_entry(review, day=day(impossible), **entry)
    corrections.correct_late_entry(review, day=day("2027-03-11"), **entry)

    assert (review.state, review.permit.deemed, review.permit.issued_on) == (State.APPROVED, False, day("2027-03-10"))
    assert "review.deemed_approved" in codes(review)
    approved = review.project.history.get(code="review.approved")
    assert (approved.when, approved.entered_later) == ("March 11, 2027", True)
    assert {one.paper.kind for one in Letter.objects.waiting()} == {"application_receipt", "correction"}
    assert "The postage log shows it." in text_of(review.project.papers.get(kind="correction"))


def test_a_decision_given_outside_the_system_can_be_entered_late(office, clock):
    review = office.in_review()
    clock("2027-03-18 09:00")
    corrections.correct_late_entry(
        review,
        by=office.zoning,
        day=date(2027, 3, 12),
        how="hand",
        reason="Diary",
        kind=Notice.Kind.DISAPPROVAL,
        items=["No map"],
    )
    assert (review.state, review.permit) == (State.DISAPPROVED, None)
    assert "confirms in writing what you were told on March 12, 2027" in text_of(review.notice.paper)
    assert "is not in force" in office.browser().read(f"/public/permits/{review.number}/")


def test_a_mistyped_date_of_receipt_can_be_corrected_before_or_after_it_deems_approval(office, clock):
    clock("2027-03-22 09:00")
    review = office.on_paper("2027-03-01", confirmed=True)
    corrections.correct_count(review, by=office.zoning, day=day("2027-03-10"), reason="The stamp says the 10th")
    assert (review.state, review.permit, dates(review)["decision"]) == (State.IN_REVIEW, None, "2027-03-24")
    corrections.correct_receipt(review, by=office.clerk, day=day("2027-03-11"), reason="Misread")
    assert dates(review)["decision"] == "2027-03-25"


def test_an_online_date_of_receipt_cannot_be_changed(office):
    with pytest.raises(Refusal, match="came in online"):
        corrections.correct_receipt(office.in_review(), by=office.clerk, day=day("2027-02-26"), reason="x")

"""A server whose clock is wrong changes nothing for good."""

import pytest
from django.urls import reverse

from permits.review import actions
from permits.review.states import State
from records import jobs
from records.backup import nightly
from records.backup.upgrading import upgrade
from records.deadlines.models import Heartbeat
from records.deadlines.sweep import sweep
from records.history.models import Event
from records.mail.delivery import deliver_waiting
from records.mail.models import Message
from records.people.actions import rename
from records.refusals import Refusal, TryLater
from records.village.actions import confirm_date
from records.village.models import Village
from tests.office import day, fresh, mail

QUESTION = "The server's date may be wrong"


def run_timer():
    for name in "sweep", "morning_mail", "mail", "tidy", "duties":
        assert jobs.run(jobs.JOBS[name])


@pytest.fixture
def cases(office):
    """A review whose time runs out on March 15, and a permit that expires in August, on a site that is running."""
    review, permit = office.in_review(), office.permit()
    run_timer()
    return review, permit


def test_a_year_ahead_holds_everything_and_a_corrected_clock_carries_on(office, cases, clock, expected_errors):
    expected_errors += ["Service Unavailable: /healthz/timer"]
    review, _ = cases
    history, messages = Event.objects.count(), Message.objects.count()
    clock("2028-03-01 09:00")
    run_timer()
    run_timer()
    for user, path in (office.zoning, "/desk/"), (office.applicant, review.project.get_absolute_url()), (None, "/"):
        assert QUESTION in office.browser(user).read(path)
    assert office.browser().get(reverse("timer_health")).status_code == 503
    assert (fresh(review).state, Event.objects.count()) == (State.IN_REVIEW, history)
    [question] = Message.objects.order_by("id")[messages:]
    assert (question.to, "366 days" in question.body or "365 days" in question.body) == ("admin@example.org", True)

    clock("2027-03-01 10:00")
    run_timer()
    assert QUESTION not in office.browser(office.zoning).read("/desk/")
    actions.disapprove(review, by=office.zoning, items=["No"])
    assert review.state == State.DISAPPROVED


def test_once_the_date_is_confirmed_each_outcome_has_its_own_day(office, cases, clock):
    review, permit = cases
    clock("2028-03-01 09:00")
    run_timer()
    admin = office.browser(office.admin)
    assert "will be deemed approved as of March 15, 2027" in admin.read(reverse("confirm_date"))
    assert "its clock is wrong" in admin.send(reverse("confirm_date"), {"today": "3/1/2027"}).text
    assert fresh(review).state == State.IN_REVIEW

    assert admin.send(reverse("confirm_date"), {"today": "3/1/2028"}).status_code == 302
    assert (fresh(review).state, fresh(review).permit.issued_on) == (State.DEEMED_APPROVED, day("2027-03-15"))
    assert permit.project.history.filter(code="permit.expired").exists()
    assert "Confirmed that the date is Wednesday, March 1, 2028" in admin.read(reverse("settings"))
    assert QUESTION not in admin.read("/desk/")


def test_a_month_without_power_needs_nobody(office, cases, clock):
    review, _ = cases
    clock("2027-04-02 09:00")
    run_timer()
    assert (fresh(review).state, mail("admin", "date")) == (State.DEEMED_APPROVED, [])


def test_a_site_in_use_is_not_doubted_because_its_timer_has_stopped(office, cases, clock):
    for today in "2027-04-01", "2027-05-01", "2027-06-01":
        clock(f"{today} 09:00")
        office.on_paper()
    assert QUESTION not in office.browser(office.clerk).read("/desk/")


@pytest.mark.parametrize("wrong_time", ["2028-03-01 09:00", "2026-03-01 09:00", "2027-03-01 06:00"])
def test_nothing_is_put_on_record_under_a_doubted_date_and_what_was_typed_is_kept(office, cases, clock, wrong_time):
    review, _ = cases
    history = Event.objects.count()
    clock(wrong_time)
    with pytest.raises(TryLater, match="date may be wrong"):
        actions.disapprove(review, by=office.zoning, items=["No"])
    answer = office.browser(office.clerk).send(reverse("add_note", args=[review.project_id]), {"text": "My words"})
    assert (answer.status_code, "My words" in answer.text) == (503, True)
    assert office.browser(office.clerk).post(reverse("order_packet", args=[review.project_id])).status_code == 503
    assert Event.objects.count() == history


def test_a_clock_that_is_put_back_a_few_minutes_is_not_doubted(office, cases, clock):
    clock("2027-03-01 08:40")
    assert QUESTION not in office.browser(office.clerk).read("/desk/")
    with pytest.raises(Refusal, match="not in doubt"):
        confirm_date(by=office.admin, today=day("2027-03-01"))


def test_history_from_a_wrong_clock_is_asked_about_once(office, cases, clock):
    clock("2027-03-10 09:00")
    office.on_paper()
    clock("2027-03-02 09:00")
    assert "earlier than the newest entry" in office.browser(office.clerk).read("/desk/")
    confirm_date(by=office.admin, today=day("2027-03-02"))
    run_timer()
    assert QUESTION not in office.browser(office.clerk).read("/desk/")


def test_a_folder_that_was_never_served_is_judged_by_its_newest_history(live_office, clock):
    review = live_office.in_review()
    clock("2028-03-01 09:00")
    upgrade()
    sweep()
    assert fresh(review).state == State.IN_REVIEW


def test_waiting_mail_is_not_thrown_away_as_stale_under_a_doubted_date(office, cases, smtp, clock):
    waiting = Message.objects.count()
    clock("2028-03-01 09:00")
    deliver_waiting()
    clock("2027-03-01 10:00")
    deliver_waiting()
    assert len(smtp.inbox) == waiting


def test_backups_go_on_after_a_wrong_clock_and_status_does_not_call_it_recent(live_office, clock, settings, tmp_path):
    settings.BACKUP_DIR = tmp_path
    Village.objects.update(backups_kept=1)
    clock("2027-03-20 09:00")
    nightly.back_up_nightly()
    clock("2027-03-02 09:00")
    assert Heartbeat.last(nightly.MADE) is None
    assert "Last backup:</strong> never" in live_office.browser(live_office.admin).read(reverse("status"))
    nightly.back_up_nightly()
    assert sorted(path.name[:18] for path in tmp_path.iterdir()) == ["nightly-2027-03-02", "nightly-2027-03-20"]


def test_a_change_to_an_account_does_not_end_the_doubt_about_a_clock_that_is_behind(office, cases, clock):
    clock("2026-03-01 09:00")
    rename(office.clerk, "Another Name")
    assert QUESTION in office.browser(office.clerk).read("/desk/")


def test_upgrading_a_quiet_site_whose_timer_was_running_raises_no_doubt(live_office, clock):
    clock("2027-06-01 09:00")
    Heartbeat.note("sweep")
    upgrade()
    assert live_office.village.date_trusted_at.date() == day("2027-06-01")

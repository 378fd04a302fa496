"""From the feed's hours to each site's duty, through every revision and decision."""

from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from desk.morning import send_morning_mail
from inspections.appointments.planning import plan_visit
from inspections.rain import actions
from inspections.rain.models import Rainfall, RainFeed, Storm
from inspections.rain.recent import RecentRain, latest_rain
from inspections.rounds.storm import recent_storm
from inspections.site_log import actions as log
from inspections.site_log.book import Book
from inspections.site_log.shelf import open_books
from inspections.site_log.views import printed
from ordinances import words
from records.deadlines.duties import owed
from records.mail.models import Message
from records.refusals import Refusal
from tests.office import day, fresh, mail, when, words_in

HEADS_UP, INSPECT = "Heads-up", "Inspect your site after the rain"
NEW_TIME, NOT_NEEDED = "A new time to inspect your site", "No inspection is needed for that rain"


@pytest.fixture
def site(office, weather, clock):
    """Work is under way, the feed is on, and it is two in the afternoon of March 2."""
    permit = office.permit()
    office.tell(permit, "start", "2027-03-01 09:00")
    weather.turn_on(office)
    clock("2027-03-02 14:00")
    Message.objects.all().delete()
    return permit


def told(to="applicant"):
    """The subjects of their mail since this was last asked, apart from reminders."""
    subjects = [message.subject.partition(":")[0] for message in mail(to)]
    Message.objects.filter(to=f"{to}@example.org").delete()
    return [subject for subject in subjects if not subject.startswith("Reminder")]


def duties(permit):
    """For each inspection that is owed after rain: the inches, and when it is due."""
    after_rain = permit.project.deadlines.open().filter(label__contains="of rain").order_by("due_at")
    return [(duty.label.partition(" in. of")[0].split()[-1], words.moment(duty.due_at)) for duty in after_rain]


def history(permit):
    return [str(event) for event in permit.project.history.filter(code__contains="rain").order_by("id")]


def storm_of(weather, first_hour, *inches):
    weather.rained(first_hour, *inches)
    weather.read()
    return Storm.objects.filter(is_gone=False).latest("ended_at")


def inspect(office, permit, at):
    log.enter(permit, by=office.applicant, kind="rain", made_at=when(at), person="A", phase="Grading", findings="Sound")


def test_a_storm_waits_for_one_tap_and_the_time_runs_from_the_rain(office, site, weather):
    storm = storm_of(weather, "2027-03-01 23:00", 0.4, 0.5, None, 0.3)
    weather.read()
    assert "by March 3, 2027, 2:00 am" in mail("applicant")[0].body
    assert (told(), told("inspector"), duties(site)) == ([HEADS_UP], ["A storm is waiting for you"], [])
    assert latest_rain(office.village, timezone.now()) == RecentRain(storm.ended_at, Decimal("1.2"), True)
    assert "has not confirmed it" in office.browser(office.applicant).read(reverse("site_log", args=[site.pk]))

    inspector, tap = office.browser(office.inspector), reverse("confirm_storm", args=[storm.pk])
    desk = inspector.read("/desk/")
    assert [text in desk for text in ("estimated 1.2 in.", "1 unknown hour", f'action="{tap}"')] == [True] * 3
    assert "1 more site must now be inspected" in inspector.post(tap, follow=True).text
    assert "status is “Confirmed”" in inspector.post(tap).text
    weather.read()
    assert (told(), duties(site), tap in inspector.read("/desk/")) == (
        [INSPECT],
        [("1.2", "March 3, 2027, 2:00 am")],
        0,
    )
    assert history(site)[0].endswith("The figure is from the radar estimate, confirmed by staff.")
    assert not latest_rain(office.village, timezone.now()).is_estimate

    inspector.send(reverse("reopen_storm", args=[storm.pk]), {"reason": "Tapped by mistake"})
    assert (told(), duties(site), fresh(storm).state) == ([NOT_NEEDED], [], "waiting")
    actions.confirm(storm, by=office.clerk)
    actions.strike_rain(Rainfall.objects.get(), by=office.clerk, reason="It was snow.")
    assert (told(), duties(site), fresh(storm).state) == ([INSPECT, NOT_NEEDED], [], "set_aside")


def test_a_storm_that_is_set_aside_or_shrinks_gives_the_all_clear(office, site, weather):
    storm = storm_of(weather, "2027-03-02 05:00", 0.5)
    office.browser(office.clerk).send(reverse("set_storm_aside", args=[storm.pk]), {"reason": "It fell as snow."})
    assert "It fell as snow." in mail("applicant", NOT_NEEDED)[0].body
    assert storm_of(weather, "2027-03-02 06:00", 0.49).state == "set_aside"
    assert storm_of(weather, "2027-03-02 06:00", 0.5).state == "waiting"
    assert (told(), told("clerk")[1:]) == ([HEADS_UP, NOT_NEEDED], ["A storm that was set aside has grown"])

    weather.rained("2027-03-01 18:00", 0.49)
    weather.read()
    assert told() == []
    for inches in 0.6, 0.2, 0.7:
        storm_of(weather, "2027-03-01 18:00", inches)
    assert (told(), Storm.objects.count()) == ([HEADS_UP, NOT_NEEDED], 2)


def test_revisions_mend_the_duty_and_tell_only_what_changes_it(office, site, weather):
    storm = storm_of(weather, "2027-03-02 03:00", 0.6)
    actions.confirm(storm, by=office.clerk)
    told()

    def revised(first_hour, *inches):
        assert storm_of(weather, first_hour, *inches) == storm
        return told(), duties(site)

    assert revised("2027-03-02 03:00", 0.9) == ([], [("0.9", "March 3, 2027, 3:00 am")])
    assert "takes the place of 0.6 in." in history(site)[-1]
    assert revised("2027-03-02 03:00", 0.4) == ([NOT_NEEDED], [])
    assert "no longer calls for an inspection" in history(site)[-1]
    assert revised("2027-03-02 03:00", 0, 0.6) == ([INSPECT], [("0.6", "March 3, 2027, 4:00 am")])
    assert revised("2027-03-02 05:00", 0.1) == ([NEW_TIME], [("0.7", "March 3, 2027, 5:00 am")])
    inspect(office, site, "2027-03-02 05:30")
    assert revised("2027-03-02 06:00", 0.1) == ([NEW_TIME], [("0.8", "March 3, 2027, 6:00 am")])
    assert revised("2027-03-02 06:00", 0) == ([NOT_NEEDED], [])
    assert revised("2027-03-02 05:00", 0.2) == ([], [])
    assert (Storm.objects.count(), Rainfall.objects.count()) == (1, 1)


def test_storms_join_and_split_without_a_second_duty(office, site, weather):
    first = storm_of(weather, "2027-03-01 18:00", 0.6)
    second = storm_of(weather, "2027-03-02 03:00", 0.7)
    for storm in first, second:
        actions.confirm(storm, by=office.clerk)
    both = [("0.6", "March 2, 2027, 6:00 pm"), ("0.7", "March 3, 2027, 3:00 am")]
    assert (duties(site), told()) == (both, [HEADS_UP, HEADS_UP, INSPECT])
    assert storm_of(weather, "2027-03-01 22:00", 0.1) == second
    assert (duties(site), told(), fresh(first).state) == ([("1.4", "March 3, 2027, 3:00 am")], [], "gone")
    storm_of(weather, "2027-03-01 22:00", 0)
    assert (duties(site), Storm.objects.count()) == (both, 2)

    # A part that was never a storm of its own is left to staff.
    told(), told("clerk")
    storm_of(weather, "2027-03-02 04:00", 0, 0.1, 0, 0, 0.1, 0, 0, 0.6)
    assert storm_of(weather, "2027-03-02 04:00", *[0] * 7) == second
    assert [storm.state for storm in Storm.objects.order_by("ended_at")] == ["confirmed", "waiting", "confirmed"]
    assert (duties(site)[1:], told(), told("clerk")) == ([("0.6", "March 3, 2027, 11:00 am")], [], [])


def test_a_long_storm_confirmed_early_is_never_overdue_and_its_end_is_told_once(office, site, weather, clock):
    storm = storm_of(weather, "2027-03-02 13:00", 0.6, *[0.1] * 40)
    actions.confirm(storm, by=office.clerk)
    log.excuse(site, by=office.applicant, rainfall=storm.rainfall_id, person="A", findings="It is soaking in.")
    assert "If it is still raining" in mail("applicant", INSPECT)[0].body
    assert (told(), duties(site)) == ([HEADS_UP, INSPECT], [])
    for now in "2027-03-03 02:00", "2027-03-03 20:00", "2027-03-04 06:00":
        clock(now)
        weather.read()
    assert (told(), duties(site)) == ([INSPECT], [("4.6", "March 5, 2027, 5:00 am")])
    for now in "2027-03-04 11:30", "2027-03-04 12:30":
        clock(now)
        weather.read()
    assert (told(), Storm.objects.count(), Book(office.village, fresh(site)).gaps) == ([NEW_TIME], 1, [])


def test_unattended_the_feed_opens_the_duty_when_the_rain_has_stopped(office, site, weather, clock):
    weather.turn_on(office, is_unattended=True)
    storm = storm_of(weather, "2027-03-02 13:00", 0.6)
    assert (told(), duties(site)) == ([HEADS_UP], [])
    clock("2027-03-02 19:10")
    weather.read()
    assert (told(), duties(site)) == ([INSPECT], [("0.6", "March 3, 2027, 1:00 pm")])
    event = site.project.history.get(code="rain.called")
    assert (event.actor, "no person has checked" in str(event)) == ("The rain feed", True)
    actions.reopen(storm, by=office.clerk, reason="Let me look at the gauge.")
    weather.read()
    assert (duties(site), fresh(storm).state) == ([], "waiting")


def test_typed_rain_and_the_estimate_are_never_both_counted(office, site, weather):
    actions.enter_village_rain(by=office.clerk, ended_at=when("2027-03-01 19:15"), inches=Decimal(1))
    assert storm_of(weather, "2027-03-01 17:00", 0.8).state == "measured"
    assert (told(), told("inspector"), len(duties(site))) == ([INSPECT], [], 1)
    inspect(office, site, "2027-03-01 20:00")

    storm = storm_of(weather, "2027-03-02 06:00", 0.8)
    actions.confirm(storm, by=office.clerk)
    told()
    clerk, page = office.browser(office.clerk), reverse("gauge_storm", args=[storm.pk])
    typed = {"inches": "0.3", "ended_at": "3/2/2027", "ended_at_time": "6 am"}
    assert "too far from this storm" in clerk.send(page, typed | {"ended_at": "3/1/2027"}).text
    clerk.send(page, typed)
    storm_of(weather, "2027-03-02 06:00", 1.1)
    assert (told(), duties(site), fresh(storm).state) == ([NOT_NEEDED], [], "measured")
    with pytest.raises(Refusal, match="Gauge used"):
        actions.confirm(storm, by=office.clerk)
    actions.strike_rain(fresh(storm).measured, by=office.clerk, reason="It was 1.3.")
    clerk.send(page, typed | {"inches": "1.3"})
    assert (told(), duties(site)) == ([INSPECT], [("1.3", "March 3, 2027, 6:00 am")])

    # So much fell after the gauge was read that staff are asked again. It is still one duty.
    assert storm_of(weather, "2027-03-02 08:00", 0.5).state == "confirmed"
    assert duties(site) == [("1.6", "March 3, 2027, 8:00 am")]


def test_a_sites_own_gauge_is_used_lower_or_higher_and_the_record_says_so(office, site, weather):
    def read_gauge(inches, at):
        actions.enter_rain(site, by=office.applicant, ended_at=when(at), inches=Decimal(inches), ran_off=True)
        return Rainfall.objects.latest("id")

    actions.confirm(storm_of(weather, "2027-03-02 01:00", *[0.2] * 6), by=office.clerk)
    read_gauge("0.1", "2027-03-02 01:00")
    assert duties(site) == [("1.2", "March 3, 2027, 6:00 am")]  # That was read while it was raining.
    lower = read_gauge("0.4", "2027-03-02 06:30")
    assert (duties(site), told()[-1]) == ([], NOT_NEEDED)
    page = office.browser(office.applicant).read(reverse("site_log", args=[site.pk])).replace("&#x27;", "'")
    for text in page, words_in(printed(office.village, Book(office.village, fresh(site)))):
        assert "Not used on this site: 0.4 in. from the site's own gauge is used instead." in text
        assert "Used in place of 1.2 in. from the radar estimate, confirmed by staff." in text
    assert "Used in place of 1.2 in." in site.project.history.filter(code="log.rain").last().data["reason"]
    actions.strike_rain(lower, by=office.clerk, reason="The gauge was under a tree.")
    assert (duties(site), told()) == ([("1.2", "March 3, 2027, 6:00 am")], [INSPECT])
    read_gauge("1.6", "2027-03-02 06:00")
    assert (duties(site), told()) == ([("1.6", "March 3, 2027, 6:00 am")], [])

    storm_of(weather, "2027-03-02 13:00", 0.1)
    actions.strike_rain(Rainfall.objects.latest("id"), by=office.clerk, reason="Another site's.")
    read_gauge("0.1", "2027-03-02 13:00")
    assert duties(site) == [("1.2", "March 3, 2027, 6:00 am")]  # A later shower does not stand for the storm.

    storm_of(weather, "2027-03-01 12:00", 0.3)
    higher = read_gauge("0.7", "2027-03-01 12:00")
    assert Book(office.village, fresh(site)).rain_notes[higher] == "Used in place of 0.3 in. from the radar estimate."


def test_everyone_who_may_have_open_ground_is_told_once_and_only_work_under_way_owes(office, clock):
    (no_notice, _), finished = office.permits(), office.permit()
    office.tell(finished, "start")
    office.inspect(finished, stage="finished")
    clock("2027-03-02 14:00")
    Message.objects.all().delete()
    assert actions.enter_village_rain(by=office.clerk, ended_at=when("2027-03-02 06:00"), inches=Decimal(1)) == 0
    [message] = mail("applicant")
    assert (message.project, duties(no_notice)) == (no_notice.project, [])
    assert "If it has, tell the village so, inspect your erosion controls by March 3, 2027, 6:00 am" in message.body
    office.tell(no_notice, "start", "2027-03-01 12:00")
    assert duties(no_notice) == [("1", "March 3, 2027, 6:00 am")]


def test_one_message_for_a_heavy_forecast_however_it_shifts(office, site, weather, clock):
    for start, inches, messages in [("03 06", 0.9, 0), ("03 06", 1.2, 1), ("03 18", 1.5, 0), ("03 12", 0.2, 0)]:
        weather.periods.clear()
        weather.expects(f"2027-03-{start}:00", inches)
        weather.read()
        assert told() == ["Heavy rain is forecast"] * messages
    weather.expects("2027-03-03 12:00", 1.1)
    weather.expects("2027-03-06 12:00", 1)
    weather.read()
    assert told() == []
    clock("2027-03-05 09:00")
    weather.read()
    assert "about 1 in. of rain" in mail("applicant", "Heavy rain")[0].body
    assert ("March 6, 2027: 1.00 in." in office.browser(office.trustee).read(reverse("storms")), duties(site)) == (
        1,
        [],
    )


def test_an_ordinance_with_no_depth_tells_the_inspector_and_puts_no_duty_on_anyone(black_earth, weather, clock):
    office, (permit, _) = black_earth, black_earth.permits()
    weather.turn_on(office, is_unattended=True)
    clock("2027-03-02 14:00")
    Message.objects.all().delete()
    before = owed()
    weather.expects("2027-03-03 06:00", 1.5)
    storm = storm_of(weather, "2027-03-02 05:00", 1.2)
    assert (told("inspector"), told(), owed()) == (["It has rained"], ["Heavy rain is forecast"], before)
    desk = office.browser(office.inspector).read("/desk/")
    assert ("requires no inspection after rain" in desk, "Confirm the estimate" in desk) == (True, False)
    assert latest_rain(office.village, timezone.now()) == RecentRain(storm.ended_at, Decimal("1.2"), True)
    assert (Rainfall.objects.count(), history(permit)) == (0, [])
    assert "without waiting for staff" not in office.browser(office.admin).read(reverse("settings_rain"))

    # The round goes by the depth that the village chose.
    for inches, is_a_storm in ("1.2", True), ("1.3", False):
        RainFeed.objects.update(storm_inches=Decimal(inches))
        assert bool(recent_storm(office.village, timezone.now())) == is_a_storm


def test_a_report_of_no_runoff_outlasts_a_new_figure_for_its_storm_and_covers_no_other(office, site, weather):
    def village_gauge(at):
        actions.enter_village_rain(by=office.clerk, ended_at=when(at), inches=Decimal("0.9"))
        return Rainfall.objects.latest("id")

    storm = storm_of(weather, "2027-03-02 03:00", 0.6)
    actions.confirm(storm, by=office.clerk)
    log.excuse(site, by=office.applicant, rainfall=storm.rainfall_id, person="A", findings="Shut down for winter")
    told()
    typed = village_gauge("2027-03-02 07:00")
    assert (told(), duties(site)) == ([], [])
    actions.strike_rain(typed, by=office.clerk, reason="The wrong gauge")
    assert (told(), duties(site)) == ([], [])
    village_gauge("2027-03-01 12:00")
    assert duties(site) == [("0.9", "March 2, 2027, 12:00 pm")]


def test_no_all_clear_goes_to_a_site_whose_own_gauge_calls_for_an_inspection(office, site, weather):
    storm = storm_of(weather, "2027-03-02 03:00", 0.6)
    actions.enter_rain(site, by=office.applicant, ended_at=storm.ended_at, inches=Decimal("0.8"), ran_off=True)
    actions.set_aside(storm, by=office.clerk, reason="It missed the village hall.")
    assert (told(), duties(site)) == ([HEADS_UP, INSPECT], [("0.8", "March 3, 2027, 3:00 am")])


def test_a_dry_hour_after_a_storm_reads_no_sites_log_under_the_lock(office, site, weather, clock):
    weather.turn_on(office, is_unattended=True)
    storm_of(weather, "2027-03-01 15:00", 0.1)
    assert storm_of(weather, "2027-03-02 03:00", 0.6).state == "unattended"
    clock("2027-03-02 15:10")
    with CaptureQueriesContext(connection) as queries:
        weather.read()
    assert not [query for query in queries if "inspections_logentry" in query["sql"]]


def test_rain_that_changes_nothing_costs_no_query_for_each_site(office, site):
    def queries_for_a_shower(at):
        with CaptureQueriesContext(connection) as queries:
            actions.enter_village_rain(by=office.clerk, ended_at=when(at), inches=Decimal("0.1"))
        return len(queries)

    actions.enter_village_rain(by=office.clerk, ended_at=when("2027-03-01 12:00"), inches=Decimal(1))
    with_one_site = queries_for_a_shower("2027-03-02 01:00")
    later = office.permit()
    office.tell(later, "start", "2027-03-02 13:00")
    assert queries_for_a_shower("2027-03-02 13:30") == with_one_site

    # Opened together, each log still has only what is its own.
    log.excuse(site, by=office.applicant, rainfall=Rainfall.objects.earliest("id").pk, person="A", findings="Dry")
    actions.enter_rain(site, by=office.applicant, ended_at=when("2027-03-02 13:40"), inches=Decimal(2), ran_off=True)
    inspect(office, later, "2027-03-02 13:50")
    books = open_books(office.village, [fresh(site), fresh(later)])
    assert [(len(book.rainfalls), len(book.uninspected_rains)) for book in books.values()] == [(4, 1), (1, 0)]
    for permit, book in books.items():
        alone = Book(office.village, permit)
        assert (book.rainfalls, book.inspected, book.excuses) == (alone.rainfalls, alone.inspected, alone.excuses)


def test_the_morning_email_has_a_waiting_storm_a_feed_that_is_down_and_the_days_visits(office, site, weather, clock):
    storm_of(weather, "2027-03-02 13:00", 0.6)
    plan_visit(site, by=office.clerk, day=day("2027-03-03"), person=office.inspector)
    RainFeed.objects.update(rain_down_since=timezone.now(), rain_fault="It is limiting requests.")
    clock("2027-03-03 07:00")
    send_morning_mail()
    [inspectors], [clerks] = mail("inspector", "Permits for"), mail("clerk", "Permits for")
    for message in inspectors, clerks:
        assert "an estimated 0.6 in. of rain" in message.body
        assert "due by March 3, 2027, 1:00 pm" in message.body
        assert "The rain feed has been down since" in message.body
    visit = "12 Test Street, Wednesday, March 3, 2027. Make the site inspection."
    assert (visit in inspectors.body, visit in clerks.body, mail("trustee")) == (True, False, [])

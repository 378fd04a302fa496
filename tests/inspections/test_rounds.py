"""The list of sites, worst first, and the round that is planned from it."""

import random
from datetime import timedelta
from decimal import Decimal
from itertools import pairwise, permutations
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from inspections.appointments.models import Appointment
from inspections.rain.models import Rainfall
from inspections.rounds import picking, showing, site_file
from inspections.rounds.directions import APPS, destination
from inspections.rounds.models import Round
from inspections.rounds.ranking import POINTS, Concern, Reason, Site, worst_first
from inspections.rounds.route import miles, short_order
from inspections.site_log.actions import enter_village_rain
from inspections.visits import actions as visits
from permits.practices.actions import edit
from records.projects.models import Parcel, Project
from records.village import background
from records.village.models import Village
from tests.office import day, fresh, when

LIST, ROUND, PLAN = "/inspections/", "/inspections/round/", "/inspections/round/plan/"


def site(key, *concerns, unseen="2027-03-01 09:00", **more):
    return Site(key, key, when(unseen), reasons=[Reason(concern, "") for concern in concerns], **more)


def reasons(browser, path=LIST):
    return {row.site.key: [reason.text for reason in row.site.reasons] for row in browser.get(path).context["rows"]}


def errand(office, place, **more):
    return Appointment.objects.create(place=place, purpose="complaint", entered_by=office.inspector, **more)


def test_a_stopped_site_is_first_then_the_most_points_then_the_longest_unseen():
    storm = Concern.UNSEEN_SINCE_STORM
    expected = [
        site("stopped", Concern.STOPPED),
        site("overdue three ways", Concern.DEFICIENCY_OVERDUE, Concern.VISIT_OVERDUE, Concern.LOG_OVERDUE),
        site("rained on, by water", storm, Concern.NEAR_WATER),
        site("seen since, with a fault, by water", Concern.DEFICIENCY, Concern.NEAR_WATER),
        site("two faults count once", Concern.DEFICIENCY, Concern.DEFICIENCY),
        site("quiet for longer", unseen="2027-02-20 09:00"),
        site("quiet", Concern.NOTE),
    ]
    assert worst_first(expected[::-1]) == expected


def test_the_manual_gives_every_weight_in_its_order():
    table = Path("docs/inspectors.md").read_text(encoding="utf-8").partition("| Points |")[2].partition("\n\n")[0]
    printed = [int(line.split("|")[1]) for line in table.splitlines()[2:]]
    assert printed == [points for points in POINTS.values() if points]


@pytest.mark.parametrize("returning", [True, False])
def test_the_order_is_as_short_as_trying_every_order(returning):
    chance = random.Random(7)
    for count in [0, 1, 2, 3, 4, 5] + [6] * 14:
        start, *stops = [(chance.uniform(-88.08, -88.02), chance.uniform(42.92, 42.96)) for _ in range(count + 1)]

        def length(trip, start=start):
            return sum(miles(*leg) for leg in pairwise([start, *trip, *([start] if returning else [])]))

        order = short_order(start, stops, returning=returning)
        assert sorted(order) == list(range(count))
        assert length([stops[index] for index in order]) == pytest.approx(min(map(length, permutations(stops))))
    assert miles((-89.384, 43.075), (-87.906, 43.039)) == pytest.approx(74.7, abs=0.3)  # Madison to Milwaukee.


def test_links_to_the_maps_hold_every_stop_within_each_apps_limit():
    google, apple = APPS
    places = {number: f"43.{number},-88" for number in range(1, 10)}
    assert [label for label, _ in google.legs(places)] == ["stops 1 to 4", "stops 5 to 8", "stop 9"]
    second = parse_qs(urlsplit(google.legs(places)[1][1]).query)
    assert (second["waypoints"], second["destination"]) == (["43.5,-88|43.6,-88|43.7,-88"], ["43.8,-88"])
    whole = parse_qs(urlsplit(apple.legs(places)[0][1]).query)
    assert whole["waypoint"] + whole["destination"] == list(places.values())
    place = destination(site("a", address="Oak & 5th|rear #2"), "Testville")
    assert parse_qs(urlsplit(apple.link([place])).query)["daddr"] == ["Oak & 5th rear #2, Testville, WI"]


def test_the_desk_counts_no_site_after_a_storm_if_the_ordinance_has_no_inspections(office, monkeypatch):
    Rainfall.objects.create(ended_at=timezone.now(), inches=Decimal(2), ran_off=True)
    village = office.village
    for rules in village.pack().permits.values():
        monkeypatch.setitem(vars(rules.life), "inspections", None)
    shown = showing.for_the_desk(village, office.inspector)
    assert (shown["storm"].inches, shown["unseen"]) == (2, 0)


@pytest.mark.both_databases
def test_a_storm_changes_the_list_and_the_desk_until_the_site_is_seen(office, clock):
    erosion, _ = office.permits()
    key, inspector = f"site-{erosion.project_id}", office.browser(office.inspector)
    before = " / ".join(reasons(inspector)[key])
    for words in "Never visited", "No notice of start was given", "Near water: mapped stream", "acres)":
        assert words in before
    assert "of rain ended" not in inspector.read(LIST) + inspector.read("/desk/")

    clock("2027-03-02 09:00")
    office.inspect(erosion, fault_due="2027-03-04")
    assert "Open deficiency, due Thu, Mar 4: Silt fence and other perimeter controls" in reasons(inspector)[key]
    clock("2027-03-11 09:00")
    enter_village_rain(by=office.clerk, ended_at=when("2027-03-11 06:00"), inches=Decimal("1.2"), gauge="Garage")
    Rainfall.objects.create(ended_at=when("2027-03-11 08:00"), inches=Decimal("0.1"), ran_off=False)
    for page in LIST, "/desk/":
        assert "1.20 in. of rain ended" in inspector.read(page)
        assert "1 site has not been seen since" in inspector.read(page)
    assert "plan a round" not in office.browser(office.clerk).read("/desk/")
    after = " / ".join(reasons(inspector)[key])
    for words in "9 days ago", "Not seen since the storm", "Deficiency overdue", "log overdue", "11 not logged yet":
        assert words in after

    clock("2027-03-13 09:00")
    fault = erosion.visits.get().observations.get(result="deficient")
    visits.say_corrected(fault, by=office.applicant, day=day("2027-03-13"))
    after = " / ".join(reasons(inspector)[key])
    assert "not logged, and overdue" in after
    assert "Reported corrected on Sat, Mar 13" in after
    assert "Deficiency overdue" not in after
    office.inspect(fresh(erosion))
    assert "Every site at work has been seen since" in inspector.read(LIST)
    assert "of rain ended" not in inspector.read("/desk/")
    clock("2027-03-15 09:00")
    assert "of rain ended" not in inspector.read(LIST)


def test_black_earths_interval_is_a_reason_and_a_pond_that_is_due_is_a_stop(black_earth, clock):
    _, stormwater = black_earth.permits()
    black_earth.inspect(stormwater)
    clock("2027-04-05 09:00")
    inspector = black_earth.browser(black_earth.inspector)
    [found] = reasons(inspector).values()
    assert "Last visited 35 days ago" in found
    assert "Site inspection overdue since Wed, Mar 31 (30 days, § 140-9E(2))" in found

    black_earth.inspect(fresh(stormwater), stage="finished")
    pond = stormwater.practices.first()
    edit(pond, by=black_earth.engineer, reason="It was asked for.", inspect_on=day("2027-04-07"))
    assert "Maintenance inspection of Pond 1 due Wed, Apr 7" in reasons(inspector)[f"pond-{pond.pk}"][0]
    inspector.post(PLAN, {"stop": f"pond-{pond.pk}"})
    assert reverse("practice_file", args=[pond.pk]) in inspector.read(ROUND)
    black_earth.inspect(fresh(pond), kind="maintenance")
    assert "1 of 1 done" in inspector.read(ROUND)
    assert "Pond 1" in inspector.read(ROUND)


def test_the_worst_of_all_pages_is_first_in_the_same_queries_and_ticks_survive_paging(office):
    permit = office.permit()
    inspector = office.browser(office.inspector)
    errand(office, "The first ditch")
    inspector.get(LIST)
    with CaptureQueriesContext(connection) as few:
        inspector.get(LIST)
    count = len(few)
    keys = [f"visit-{errand(office, f'{number} Ditch Road').pk}" for number in range(30)]
    worst = errand(office, "The newest", day=day("2027-03-01"), person=office.inspector)
    with CaptureQueriesContext(connection) as many:
        first_page = list(reasons(inspector))
    assert len(many) == count
    assert (first_page[0], len(first_page)) == (f"visit-{worst.pk}", picking.PAGE)

    second = inspector.post(PLAN, {"stop": first_page[0], "page": "2"}, follow=True)
    assert second.context["rows"][-1].site.key == f"site-{permit.project_id}"
    assert [row.site.name for row in second.context["also_picked"]] == ["The newest"]
    assert list(reasons(inspector, f"{LIST}?page=99&find={permit.number.lower()}")) == [f"site-{permit.project_id}"]

    for sent, refusal in [
        ({"stop": keys}, "A round can have 25 stops, and you picked 30"),
        ({"stop": "site-x"}, "Tick at least one site"),
        ({"stop": keys[:2], "here": "nan,nan"}, "not in Wisconsin"),
        ({"stop": keys[:2], "here": "here"}, "position could not be read"),
    ]:
        answer = inspector.post(PLAN, sent, follow=True)
        assert refusal in answer.text
        assert answer.context["ticked"] >= set(keys[:2]) or sent["stop"] == "site-x"
    assert not Round.objects.exists()


@pytest.mark.both_databases
def test_a_round_is_ordered_from_the_hall_or_the_phone_and_follows_the_reports(office, clock, monkeypatch):
    permit = office.permit()
    inspector = office.browser(office.inspector)
    Project.objects.update(latitude=43, longitude=-88.02)
    work, nowhere = f"site-{permit.project_id}", f"visit-{errand(office, '7 Mud Lane').pk}"
    west, east = (
        f"visit-{errand(office, '', project=Project.objects.create(latitude=43, longitude=longitude)).pk}"
        for longitude in (-88.03, -88.01)
    )

    def plan(**sent):
        inspector.post(PLAN, sent)
        planned = Round.objects.get()
        return planned.start, [stop["key"] for stop in planned.stops]

    everything = [work, nowhere, west, east]
    assert plan(stop=everything) == ("worst", [west, work, east, nowhere])
    assert plan(stop=everything, here="43,-88") == ("phone", [east, work, west, nowhere])
    Parcel.objects.create(key="HALL", number="Hall", address="1 HALL ROAD", latitude=43.01, longitude=-88.02)
    assert plan(stop=everything) == ("hall", [west, work, east, nowhere])
    page = inspector.read(ROUND)
    assert "from the village hall and back: 2.7 miles. That is by straight lines" in page
    assert "destination=7%20Mud%20Lane%2C%20Village%20of%20Hales%20Corners%2C%20WI" in page
    assert inspector.get(reverse("inspect", args=[permit.pk])).context["page"].back() == ROUND

    visit = office.inspect(permit)
    assert "1 of 4 done" in inspector.read(ROUND)
    assert plan(rest=1, here="43,-88") == ("phone", [work, east, west, nowhere])
    assert "Google Maps, stops 2 to 4" in inspector.read(ROUND)
    visits.strike(visit, by=office.inspector, reason="It was another site.")
    assert "0 of 4 done" in inspector.read(ROUND)

    monkeypatch.setattr(site_file, "MOST_SHEETS", 0)
    assert "which leaves out 1 of this file" in inspector.read(reverse("site_file", args=[permit.pk]))
    Round.objects.update(planned_at=timezone.now() - timedelta(days=8))
    assert "You have no round planned" in inspector.read(ROUND)
    inspector.post(reverse("end_round"))
    assert not Round.objects.exists()


def test_one_click_switches_the_background_and_its_policy_on_and_off(office):
    admin, host = office.browser(office.admin), urlsplit(background.TILES).netloc
    assert host not in admin.get(LIST)["Content-Security-Policy"]
    admin.post(reverse("switch_background"), {"on": ""})
    page = admin.get(reverse("map"))
    assert f"blob: https://{host};" in page["Content-Security-Policy"]
    assert (page.context["drawn"]["credit"], page.context["drawn"]["finest"]) == (background.CREDIT, 16)
    admin.post(reverse("switch_background"), {"off": ""})
    assert host not in admin.get(LIST)["Content-Security-Policy"]

    assert "not in Wisconsin" in admin.send(reverse("settings_map"), {"hall_latitude": "43.1"}).text
    admin.send(reverse("settings_map"), {"hall_latitude": "43.1", "hall_longitude": "-89.7"})
    assert Village.objects.values_list("hall_latitude", "hall_longitude").get() == (43.1, -89.7)

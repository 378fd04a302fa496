from decimal import Decimal

import pytest
from django.urls import reverse

from inspections.site_log import actions
from inspections.site_log.book import Book
from inspections.site_log.models import Rainfall
from records.refusals import Refusal
from tests.office import due, fresh, mail, text_in, when


@pytest.fixture
def site(office):
    permit = office.permit()
    office.tell(permit, "start", "2027-03-01 09:00")
    return permit


def log(office, permit, at=None, kind="weekly", **said):
    said = {"person": "A. Tester", "phase": "Grading", "findings": "Sound"} | said
    actions.enter(permit, by=office.applicant, kind=kind, made_at=at and when(at), **said)


def gaps(office, permit):
    return [(gap.text, gap.plain) for gap in Book(office.village, fresh(permit)).gaps]


def test_the_week_runs_from_the_last_inspection_and_a_repair_is_not_one(office, site, clock):
    assert due(site, "Inspect the erosion controls") == ["2027-03-08"]
    clock("2027-03-04 10:00")
    log(office, site, kind="repair", repairs="Restaked")
    assert due(site, "Inspect the erosion controls") == ["2027-03-08"]
    log(office, site)
    clock("2027-03-11 07:00")
    assert (due(site, "Inspect the erosion controls"), len(mail("applicant", "Reminder"))) == (["2027-03-11"], 1)
    with pytest.raises(Refusal, match="phase"):
        log(office, site, phase="")


@pytest.mark.parametrize(("inches", "ran_off", "owed"), [("0.5", True, 1), ("0.49", True, 0), ("2", False, 0)])
def test_only_half_an_inch_with_runoff_calls_for_an_inspection(office, site, clock, inches, ran_off, owed):
    clock("2027-03-02 18:00")
    actions.enter_rain(
        site, by=office.applicant, ended_at=when("2027-03-02 15:00"), inches=Decimal(inches), ran_off=ran_off
    )
    assert due(site, "of rain") == ["2027-03-03"] * owed


def test_a_village_wide_rain_reaches_every_site_with_work_under_way_and_no_other(office, site, clock):
    second, not_started, finished = office.permit(), office.permit(), office.permit()
    for permit in second, finished:
        office.tell(permit, "start", "2027-03-01 09:00")
    office.tell(finished, "stabilization")
    office.inspect(finished, stage="finished")
    clock("2027-03-02 18:00")
    typed = {"inches": "0.75", "ended_at": "3/2/2027", "ended_at_time": "3 pm"}
    assert "2 sites must now" in office.browser(office.clerk).send(reverse("village_rain"), typed, follow=True).text
    assert [len(due(one, "of rain")) for one in (site, second, not_started, finished)] == [1, 1, 0, 0]
    assert "by March 3, 2027, 3:00 pm" in mail("applicant", "after the rain")[0].body

    log(office, site, "2027-03-02 14:00")
    assert len(due(site, "of rain")) == 1
    actions.excuse(site, by=office.applicant, rainfall=Rainfall.objects.get().pk, person="A", findings="It soaked in.")
    assert due(site, "of rain") == []
    actions.strike_rain(Rainfall.objects.get(), by=office.clerk, reason="The gauge leaked.")
    assert due(second, "of rain") == []


def test_gaps_show_to_both_sides_and_in_print(office, site, clock):
    clock("2027-03-31 12:00")
    actions.enter_rain(site, by=office.inspector, ended_at=when("2027-03-09 06:00"), inches=Decimal(1), ran_off=True)
    for at in "2027-03-08 23:00", "2027-03-17 09:00", "2027-03-29 09:00":
        log(office, site, at, findings="<i>Fence</i> sound")
    assert gaps(office, site) == [
        ("No inspection for 9 days, from March 8, 2027 to March 17, 2027.", False),
        ("No inspection within 24 hours of 1 in. of rain, ending March 9, 2027, 6:00 am.", True),
        ("No inspection for 12 days, from March 17, 2027 to March 29, 2027.", True),
    ]
    assert len(mail("applicant", "Overdue")) == 1  # Catching up sends no more.
    for person in office.applicant, office.zoning:
        assert "The log has 3 gaps" in office.browser(person).read(site.get_absolute_url())
    printed = office.browser(office.applicant).get(reverse("printed_log", args=[site.pk]))
    text = text_in(b"".join(printed.streaming_content))
    assert [
        words in text for words in ("<i>Fence</i> sound", "A. Tester", "Grading", "for 12 days", "Entered March 31")
    ] == [True] * 5


def test_the_log_is_owed_past_expiry_and_ends_with_stabilization(office, site, clock):
    clock("2027-09-15 09:00")
    log(office, site)
    assert due(site, "Inspect the erosion controls") == ["2027-09-22"]
    office.tell(site, "stabilization")
    clock("2027-12-01 09:00")
    assert due(site, "Inspect the erosion controls") == ["2027-09-22"]  # Nobody has checked the notice yet.
    office.inspect(site, stage="finished")
    assert (due(site, "Inspect the erosion controls"), len(gaps(office, site))) == ([], 1)

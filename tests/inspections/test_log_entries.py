import io
from decimal import Decimal
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from pypdf import PdfReader

from inspections.rain.actions import enter_village_rain
from inspections.rain.models import Rainfall
from inspections.site_log import actions, naming, requirements
from inspections.site_log.book import Book
from inspections.site_log.controls import Control, controls_of
from inspections.site_log.crew import crew_of
from inspections.site_log.models import LogEntry
from inspections.site_log.striking import strike_entry
from inspections.visits import actions as visits
from inspections.visits.models import Observation
from permits.plans.models import Plan
from permits.sketches.items import NOT_KNOWN
from records.mail.models import Message
from records.papers.issuing import news_waiting
from records.projects.models import Capacity, Involvement, Party
from reports.archives import project as project_archive
from tests.office import due, fresh, mail, text_in, when

FENCE, PAD = "Silt fence or other barrier", "Entrance and street"
HEIC = Path(__file__).with_name("turned.heic").read_bytes()


@pytest.fixture
def site(office):
    permit = office.permit()
    office.tell(permit, "start", "2027-03-01 09:00")
    return permit


def form_of(permit):
    return reverse("log_entry", args=[permit.pk])


def tap(browser, permit, marks=None, opened=None, **typed):
    """Send the form with what it was opened with. `marks` are by the controls' names."""
    opened = opened or browser.get(form_of(permit))
    form = opened.context["form"]
    day, time = form["made_at"].value().astimezone(when("2027-01-01").tzinfo).strftime("%m/%d/%Y|%H:%M").split("|")
    sent = {"made_at": day, "made_at_time": time if time[:2] not in ("10", "11") else f"{time} am"}
    sent |= {"person": form["person"].value() or "", "phase": form["phase"].value() or "Grading"}
    for key, control in form.controls.items():
        sent[f"row_{key}"] = f"{control.was}:{control.name}"
        sent[f"result_{key}"] = (marks or {}).get(control.name, "")
    return browser.send(form_of(permit), sent | typed, opened, follow=True)


def said(entry):
    return {check.control: check.result for check in entry.checks.all()}


def rain(office, ended, inches="1.2"):
    enter_village_rain(by=office.clerk, ended_at=when(ended), inches=Decimal(inches))


def record_of(office, permit):
    book = Book(office.village, fresh(permit))
    return [(each.status, each.due) for each in [*requirements.met(book), *requirements.unmet(book)]]


def test_the_list_is_the_approved_plans(office, site):
    plan = Plan.objects.get(review=site.review)
    plan.pk, plan.version = None, 2
    plan.sketch = {"drawing": {"shapes": [{"kind": "fence"}, {"kind": "fence"}, {"kind": "building"}]}}
    plan.items = {
        "overland_flow": {"applies": True, "where": "Silt fence is drawn."},
        "inlets": {"applies": False, "where": ""},
        "diversion": {"applies": True, "where": NOT_KNOWN},
        "dewatering": {"applies": True, "where": "A filter bag"},
    }
    plan.save()
    assert controls_of(fresh(site)) == [
        Control("Silt fence", "The sketch shows 2."),
        Control("Filter for pumped water", "In the plan: A filter bag"),
    ]


def test_what_was_said_last_time_is_asked_again_and_never_answered_for_anyone(office, site, clock):
    me = office.browser(office.applicant)
    clock("2027-03-02 09:00")
    assert "Mark each control, or tick this box" in tap(me, site, {FENCE: "needs_work"}).text
    stale = me.get(form_of(site))
    added = {"added": "<b>Wattle</b>", "added_result": "sound", "person": "A. Foreman", "other_phase": "Piles"}
    tap(me, site, {FENCE: "needs_work", PAD: "absent"}, rest="on", **added)
    first = said(LogEntry.objects.get())
    assert (len(first), list(first.values()).count("sound")) == (12, 10)

    clock("2027-03-03 09:00")
    page = me.get(form_of(site))
    form, names = page.context["form"], [control.name for control in controls_of(site)]
    assert (names[0], names[-2:]) == (FENCE, ["<b>Wattle</b>", PAD])
    assert (form["person"].value(), form["phase"].value(), page.text.count(" checked")) == ("A. Foreman", "Piles", 1)
    assert "<b>Wattle" not in page.text
    assert "Say whether this has been repaired" in tap(me, site, rest="on").text
    assert "does not count as an inspection" in tap(me, site, {FENCE: "repaired"}).text
    assert (LogEntry.objects.latest("id").kind, due(site, "Inspect the erosion")) == ("repair", ["2027-03-09"])

    # "All the rest" speaks for the list that its writer saw.
    tap(me, site, opened=stale, rest="on")
    latest = said(LogEntry.objects.latest("id"))
    assert (latest[PAD], "<b>Wattle</b>" in latest) == ("sound", False)

    as_released = {"kind": "weekly", "made_at": "3/3/2027", "made_at_time": "8 am", "person": "B", "phase": "Any words"}
    assert "Weekly inspection" in me.send(form_of(site), as_released | {"findings": "Sound"}, follow=True).text


def test_a_storm_gives_one_task_and_one_message_and_one_entry_meets_it_all(office, site, clock):
    me = office.browser(office.applicant)
    clock("2027-03-08 05:00")
    rain(office, "2027-03-08 01:00")
    rain(office, "2027-03-08 04:00", "0.6")
    clock("2027-03-08 09:00")
    assert due(site, "Inspect the erosion") == due(site, "also covers the rain of") == ["2027-03-08"]
    (message,) = [message for message in mail("applicant") if "Inspect" in message.body and "/log/" in message.body]
    assert "by Monday, March 8, 2027" in message.body
    assert f"https://permits.example.org{form_of(site)}" in message.body
    assert f'href="{form_of(site)}"' in me.read(reverse("my_applications"))

    clock("2027-03-09 02:00")
    assert len(mail("applicant", "Overdue")) == 1
    assert site.project.history.filter(data__label__startswith="Inspect the erosion").count() == 2
    before = record_of(office, site)
    assert [status for status, _ in before] == ["Missed", "Missed", "Due"]
    answer = " ".join(tap(me, site, rest="on").text.split())
    assert "It meets the weekly inspection (late: it was due by Monday, March 8, 2027); and the inspection" in answer
    assert record_of(office, site) == [
        ("Late", "Monday, March 8, 2027"),
        ("Late", "March 9, 2027, 1:00 am"),
        ("Met", "March 9, 2027, 4:00 am"),
        ("Due", "Tuesday, March 16, 2027"),
    ]
    strike_entry(LogEntry.objects.get(), by=office.clerk, reason="The wrong site")
    assert (record_of(office, site), due(site, "Inspect the erosion")) == (before, ["2027-03-08"])

    # It was made between the rains, and received after both.
    answer = tap(me, site, rest="on", made_at="3/8/2027", made_at_time="2 am").text
    assert "Next is the inspection after 0.6 in." in answer
    assert "Received March 9, 2027, 2:00 am" in answer
    assert [status for status, _ in record_of(office, site)] == ["Met", "Met", "Due", "Due"]


def test_an_entry_gives_notice_of_a_correction_and_its_removal_takes_that_back(office, site, clock):
    office.inspect(site, fault_due="2027-03-05")
    deficiency = Observation.objects.get(result="deficient")
    clock("2027-03-02 09:00")
    me = office.browser(office.applicant)
    second_phone = me.get(form_of(site))
    assert "village has been told" in tap(me, site, {deficiency.label: "repaired"}, rest="on").text
    tap(me, site, {deficiency.label: "repaired"}, second_phone)
    assert (due(site, "Correct this"), len(mail("inspector", "reported corrected"))) == ([], 1)
    first, second = LogEntry.objects.order_by("id")
    strike_entry(second, by=office.clerk, reason="Twice")
    assert due(site, "Correct this") == []
    strike_entry(first, by=office.clerk, reason="The wrong site")
    assert due(site, "Correct this") == ["2027-03-05"]


def test_the_crew_keep_the_log_and_see_nothing_else(office, site, clock):
    foreman, contractor = office.browser(office.neighbor), office.browser(office.person("contractor"))
    refused, unknown = foreman.get(form_of(site)), foreman.get(reverse("log_entry", args=[999]))
    assert (refused.status_code, unknown.status_code) == (404, 404)
    assert refused.text.partition("<main")[2] == unknown.text.partition("<main")[2]
    assert "Name your crew" in refused.text

    firm = Party.objects.create(name="Test Contractor", email="Contractor@example.org")
    Involvement.objects.create(project=site.project, party=firm, capacity=Capacity.CONTRACTOR)
    me, crew_page = office.browser(office.applicant), reverse("site_crew", args=[site.pk])
    me.send(crew_page, {"name": "Test Foreman", "email": "work@example.org"})
    link = site.crew.get().get_absolute_url()
    assert link in mail("work")[0].body
    assert foreman.post(link).url == form_of(site)
    assert contractor.post(link).status_code == 404

    photo = {"files-log-photo": SimpleUploadedFile("fence.heic", HEIC)}
    assert "The entry is added" in tap(foreman, site, rest="on", **photo).text
    document = LogEntry.objects.get().photos.get()
    plan = site.review.plan_files[0]
    closed = [site.get_absolute_url(), site.project.get_absolute_url(), site.paper.get_absolute_url(), crew_page]
    closed += [plan.get_absolute_url(), reverse("log_photo", args=[site.pk, plan.pk])]
    for browser in foreman, contractor:
        assert form_of(site) in browser.read(reverse("my_applications"))
        assert browser.get(reverse("log_photo", args=[site.pk, document.pk]))["Content-Type"] == "image/jpeg"
        assert {browser.get(path).status_code for path in closed} == {404}

    pdf = b"".join(foreman.get(reverse("printed_log", args=[site.pk])).streaming_content)
    assert f"In order: {FENCE}; {PAD};" in text_in(pdf)
    assert len(PdfReader(io.BytesIO(pdf)).pages[0].images) == 1
    assert any(
        path.endswith("fence.heic")
        for path, _ in project_archive.members(office.village, site.project, with_staff_only=False)
    )

    gauge = reverse("site_rain", args=[site.pk])
    assert gauge in foreman.read(reverse("site_log", args=[site.pk]))
    reading = foreman.send(gauge, {"inches": "0.2", "ended_at": "3/1/2027", "ended_at_time": "8 am"}, follow=True)
    assert "0.2 in." in reading.text

    clock("2027-03-08 08:00")
    assert [form_of(site) in mail(name, "Reminder")[-1].body for name in ("work", "contractor")] == [True, True]
    me.force_login(office.applicant)
    for email, browser in ("work", foreman), ("contractor", contractor):
        assert browser.get(form_of(site)).status_code == 200
        me.post(reverse("take_off_crew", args=[site.pk]), {"email": f"{email}@example.org"})
        assert (browser.get(form_of(site)).status_code, browser.get(gauge).status_code) == (404, 404)
    assert foreman.get(link).status_code == 404

    naming.name_to_crew(fresh(site), by=office.clerk, name="Test Neighbor", email="neighbor@example.org")
    assert foreman.get(form_of(site)).status_code == 200
    buyer = Party.objects.create(name="Test Buyer", email="buyer@example.org")
    Involvement.objects.create(project=site.project, party=buyer, capacity=Capacity.HOLDER)
    assert crew_of(fresh(site)) == []
    naming.name_to_crew(fresh(site), by=office.person("buyer"), name="Test Neighbor", email="neighbor@example.org")
    assert foreman.get(form_of(site)).status_code == 200


def test_a_letter_that_calls_for_an_inspection_is_not_sent_once_the_log_has_answered_it(office, site, clock):
    Party.objects.update(email="")
    clock("2027-03-03 09:00")
    rain(office, "2027-03-02 12:00")
    rain(office, "2027-03-03 08:00")
    first, second = Rainfall.objects.order_by("id")

    def queued():
        return [news_waiting(each).count() for each in (first, second)]

    assert queued() == [1, 1]
    actions.excuse(site, by=office.clerk, rainfall=first.pk, person="A", findings="It soaked in.")
    assert queued() == [0, 1]
    weekly = site.project.deadlines.open().filter(clock="erosion.weekly_inspection")
    assert "covers the rain of Wed, Mar 3" in weekly.get().label
    actions.excuse(site, by=office.clerk, rainfall=second.pk, person="A", findings="So did that.")
    assert (queued(), "rain" in weekly.get().label) == ([0, 0], False)
    strike_entry(LogEntry.objects.latest("id"), by=office.clerk, reason="It did run off.")
    assert "covers the rain of Wed, Mar 3" in weekly.get().label
    rain(office, "2027-03-03 08:30")
    third = Rainfall.objects.latest("id")
    assert news_waiting(third).exists()
    actions.enter(site, by=office.clerk, kind="inspection", person="A", phase="Grading", findings="Sound")
    assert not news_waiting(third).exists()


@pytest.mark.parametrize("shown_by", ["the log", "a visit"])
def test_the_permittee_is_told_when_work_that_shows_starts_the_time_for_notice(office, shown_by):
    permit = office.permit()
    for _ in range(2):
        if shown_by == "the log":
            actions.enter(permit, by=office.clerk, kind="inspection", person="Pat", phase="Grading", findings="Sound.")
        else:
            office.inspect(permit, stage="under_way")
    [told] = Message.objects.filter(subject__startswith=f"Notice to give under {permit.number}")
    assert told.to == office.applicant.email
    assert "Tell the village before you first disturb the ground" in told.body
    assert "ends on March 3, 2027, 9:00 am" in told.body


def test_a_letter_about_notices_is_taken_back_with_the_entry_or_visit_that_led_to_it(office):
    permit = office.permit()
    Party.objects.update(email="")
    entry = actions.enter(permit, by=office.clerk, kind="inspection", person="Pat", phase="Grading", findings="Sound.")
    assert news_waiting(entry).count() == 1
    strike_entry(entry, by=office.clerk, reason="It was for another site.")
    visit = office.inspect(permit)
    assert (news_waiting(entry).count(), news_waiting(visit).count()) == (0, 1)
    visits.strike(visit, by=office.inspector, reason="It was of another site.")
    assert news_waiting(visit).count() == 0

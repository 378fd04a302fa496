import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from inspections.visits.models import Visit
from records.village.models import Village
from tests.journeys.conftest import PHONE
from tests.office import Office

pytestmark = pytest.mark.journey


def photo(name):
    output = io.BytesIO()
    Image.new("RGB", (300, 200), "brown").save(output, "JPEG", comment=name)
    return {"name": name, "mimeType": "image/jpeg", "buffer": output.getvalue()}


def find(inspector, item, result):
    card = inspector.page.locator(".finding").filter(has=inspector.page.get_by_role("group", name=item)).first
    card.get_by_label(result, exact=True).check()
    return card


def all_in_order(inspector):
    for radio in (
        inspector.page.get_by_label("In order").or_(inspector.page.get_by_label("Corrected", exact=True)).all()
    ):
        radio.check()


def report(inspector, clock_reads):
    """The browser's clock is not the test's, so the day is typed."""
    inspector.type_in({"at": clock_reads, "at_time": "8:30 am"})
    inspector.click("Finish and issue the report")
    inspector.sees("The report is issued.")


def test_hales_corners_from_issue_to_a_maintenance_inspection(live_office, visit, clock):
    office = live_office
    Village.objects.update(maintenance_months=12)
    erosion, stormwater = reviews = office.large()
    zoning = visit("zoning")
    zoning.go(stormwater.get_absolute_url())
    zoning.click("Require a guarantee")
    zoning.fill({"For how many years?": "5", "How did you work out": "The plan's estimates."})
    zoning.click("Issue the letter")
    zoning.click("Record a bond or other guarantee")
    zoning.tick("Irrevocable letter of credit")
    zoning.fill({"Issuer": "Test Bank", "Number": "LC-9", "Amount": "54,000", "Where the original": "The safe"})
    zoning.click("Record the guarantee")
    erosion, stormwater = office.permits(reviews)

    me = visit("applicant")
    me.go(erosion.get_absolute_url())
    me.click("Start of work")
    me.type_in({"happened_at": "3/1/2027", "happened_at_time": "8 am"})
    me.click("Send this notice to the village")
    me.sees("Mon, Mar 8")
    me.click("Inspect the erosion controls, and add it to the site log")
    me.page.locator("[data-who-and-when]").click()
    me.type_in({"made_at": "3/1/2027", "made_at_time": "8:30 am"})
    me.tick("Clearing", "all the rest are in order")
    me.page.get_by_text("Write more").click()
    me.fill({"What else did you find?": "All sound."})
    me.click("Add this entry to the log")
    assert "All sound." in me.pdf("Print the log")
    me.go(stormwater.get_absolute_url())
    me.click("Stormwater maintenance agreement")
    assert "§ 445-7.11B(8)" in me.pdf("Download the document")

    clock("2027-03-12 09:00")
    me.go(stormwater.get_absolute_url())
    me.click("The practices are complete")
    me.click("Send this notice to the village")
    me.click("As-built plans")
    me.fill({"professional engineer": "A. Tester, E-1"})
    me.attach("as_builts")
    me.click("Send this notice to the village")

    zoning.click("Desk")
    zoning.click("Final inspection")
    zoning.tick("Finished, and")
    all_in_order(zoning)
    report(zoning, "3/12/2027")
    zoning.click("Close the permit")
    zoning.sees("has not been recorded")
    zoning.click("Close the permit and issue the letter")
    zoning.click("Release the construction portion")
    zoning.click("Release the money and issue the letter")
    assert "releases $48,000.00" in zoning.pdf("Letter (PDF)")

    clock("2028-03-06 09:00")
    inspector = visit("inspector")
    inspector.click("Maintenance inspection of Pond 1")
    card = find(inspector, "Pond 1", "Deficient")
    card.get_by_label("What you saw").fill("Clear the outlet.")
    card.get_by_label("Correct it by").fill("4/30/2028")
    report(inspector, "3/6/2028")
    inspector.sees("March 6, 2029")
    public = visit()
    public.go("/public/practices/")
    public.click("Pond 1")
    public.sees("Clear the outlet.", "April 30, 2028")


def test_black_earth_on_a_phone_that_loses_its_signal(committing, clock, visit, signal):
    office = Office("black-earth")
    _, stormwater = office.permits()
    inspector = visit("inspector", size=PHONE, is_mobile=True, has_touch=True, base_url=signal.url)
    inspector.open_menu()
    inspector.click("Inspections")
    inspector.sees("are on this device")
    inspector.click(f"Inspect {stormwater}")
    form = inspector.page.url
    inspector.tick("Under way")
    inspector.type_in({"at": "3/1/2027", "at_time": "8:30 am"})
    card = find(inspector, "Pond 1", "Deficient")
    inspector.page.get_by_role("button", name="Finish and issue").click()
    expect(card.get_by_text("Say what must be done.", exact=True)).to_be_in_viewport()
    inspector.check()
    card.get_by_role("button", name="A week").click()
    expect(card.get_by_label("Correct it by")).to_have_value("3/8/2027")
    card.get_by_label("What you saw").fill("The outlet is not in.")
    expect(card.locator(".problem")).to_have_count(0)
    card.get_by_label("Add photos").set_input_files(photo("first.jpg"))

    signal.is_cut = True
    card.get_by_label("Correct it by").fill("3/10/2027")
    card.get_by_label("Add photos").set_input_files(photo("second.jpg"))
    expect(card.get_by_role("img")).to_have_count(2)
    inspector.fill({"Note for staff only": "Gate code 4821"})
    inspector.sees("Kept on this device")
    inspector.reopen(form)
    inspector.sees("as this device kept it")
    expect(inspector.page.get_by_label("What you saw").first).to_have_value("The outlet is not in.")
    expect(inspector.page.locator(".finding").get_by_role("img")).to_have_count(2)
    inspector.page.get_by_role("button", name="Finish and issue").click()
    inspector.sees("There is no signal")
    inspector.reopen("/inspections/")
    expect(inspector.page.locator("header")).to_contain_text("There is no signal")
    assert Visit.objects.count() == 0

    signal.is_cut, signal.loses_answers = False, True
    inspector.reopen("/inspections/")
    expect(inspector.page.locator("header")).to_contain_text("There is no signal")
    assert Visit.objects.count() == 1  # The server has it, but the phone never heard.
    signal.loses_answers = False
    inspector.page.evaluate("dispatchEvent(new Event('online'))")
    expect(inspector.page.locator("header")).to_contain_text("has been sent")
    made = Visit.objects.get()
    assert [one.name for one in made.observations.get().photos.order_by("id")] == ["first.jpg", "second.jpg"]
    inspector.go(form)
    expect(inspector.page.get_by_label("Note for staff only")).to_have_value("")

    clock("2027-03-09 09:00")
    me = visit("applicant")
    me.go(stormwater.get_absolute_url())
    me.sees("The outlet is not in.")
    assert "Gate code" not in me.page.content()
    me.click("Report it corrected")
    me.click("Tell the village")
    for key in "completion", "as_builts":
        office.tell(stormwater, key)

    inspector.go("/inspections/")
    inspector.click("Final inspection")
    inspector.tick("Finished, and")
    inspector.type_in({"at": "3/9/2027", "at_time": "8:30 am"})
    inspector.page.get_by_role("button", name="Finish and issue").click()
    inspector.sees("A final inspection needs a finding on every item")
    all_in_order(inspector)
    report(inspector, "3/9/2027")
    clerk = visit("clerk")
    clerk.click("Close the permit")
    clerk.click("Close the permit and issue the letter")

    clock("2029-06-01 09:00")
    inspector.go("/accounts/login/")
    inspector.sign_in("inspector")
    inspector.open_menu()
    inspector.click("Ponds")
    inspector.click("Pond 1")
    inspector.click("Record a maintenance inspection")
    all_in_order(inspector)
    report(inspector, "6/1/2029")
    inspector.sees("Maintenance inspection, June 1, 2029: nothing to correct", "Document 5550001")

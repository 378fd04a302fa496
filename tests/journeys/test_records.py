import pytest
from playwright.sync_api import expect

from records import jobs
from tests.reports.files import MESSY, geojson, imported, workbook

pytestmark = pytest.mark.journey
PARCELS = geojson(("061500010001", "14 MILL ST", "PENA, JOSE"), ("061500020002", "16 MILL ST", "<img src=x>"))


def test_a_messy_workbook_is_imported_searched_and_opened_from_the_map(live_office, visit, tmp_path):
    imported(tmp_path, "parcels", PARCELS)
    clerk = visit("clerk")
    clerk.click("Reports")
    clerk.click("Import")
    clerk.tick("Old permits")
    clerk.page.get_by_label("File to import").set_input_files(
        {"name": "log.xlsx", "mimeType": "", "buffer": workbook(MESSY)}
    )
    clerk.click("Upload and preview the file")
    clerk.sees("Being read")
    jobs.catch_up()
    clerk.sees(
        "The file is ready to import", "This row is a total", "Columns that will not be imported: Paid", "65,340"
    )
    clerk.check()
    clerk.page.get_by_label("Fee").select_option("Paid")
    clerk.click("Preview again")
    jobs.catch_up()
    clerk.sees("$150.00")
    clerk.tick("Track the 1 still in force")
    clerk.click("Import 2 rows")
    jobs.catch_up()
    clerk.sees("The file has been imported", "1 in force, and tracked")

    clerk.page.get_by_role("searchbox").fill("pena mill st")
    clerk.click("Search")
    clerk.click("14 Mill Street")
    clerk.sees("E-19-1", "From the village's old log: closed")
    clerk.click("Everything on parcel")

    clerk.click("Map", exact=True)
    expect(clerk.page.locator("#map path")).to_have_count(3)  # Both parcels, and the active site's again.
    clerk.page.get_by_role("button", name="E-26/7").press("Enter")
    with clerk.page.expect_navigation():
        clerk.page.locator(".leaflet-popup").get_by_role("link", name="Parcel 061500020002").click()
    clerk.sees("Oak, Ash & Co", "What the permittee must do")
    clerk.click("Set the location on the map")
    clerk.page.locator("#map").click(position={"x": 200, "y": 200})
    clerk.click("Save")
    clerk.click("Parcel 061500020002", exact=True)
    clerk.sees("pinned at 42.9")
    for path in "/reports/monthly/", "/reports/deposits/", "/parties/", "/me/", "/public/register/":
        clerk.go(path)

    me = visit("applicant")
    me.go(f"/drafts/{live_office.draft(parcels='').pk}/site/")
    me.fill({"Street address": "14 Mill Street"})
    me.page.get_by_role("button", name="14 MILL ST, parcel").click()
    assert me.page.get_by_label("Parcel number").input_value() == "061500010001"

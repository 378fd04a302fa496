import re

import pytest
from playwright.sync_api import expect

from permits.applications.models import Answers
from permits.review import actions
from records import jobs
from tests.journeys.conftest import chosen
from tests.office import PASSWORD, text_in

pytestmark = pytest.mark.journey


def test_from_registration_to_the_permit(live_office, smtp, visit, clock):
    me = visit()
    me.go("/")
    me.click("Apply online")
    me.click("Create an account")
    me.fill({"Your full name": "Robin Tester", "E-mail address": "robin@example.org", "Choose a password": PASSWORD})
    me.page.locator("main").get_by_role("button", name="Create the account").click()
    me.sees("Check your e-mail")
    me.check()
    jobs.catch_up()
    me.go(re.search(r"/accounts/\S+", smtp.to("robin@example.org")[0].get_body().get_content())[0])
    me.click("Confirm")
    me.click("Apply", exact=True)
    me.click("Start now")

    me.fill({"What is the work?": "Detached garage", "Street address": "12 Test Street"})
    me.sees("Saved at")
    me.page.wait_for_load_state("networkidle")
    me.page.reload()
    expect(me.page.get_by_label("What is the work?")).to_have_value("Detached garage")
    me.fill({"Street address": "12 Test Street", "Parcel number": "615-0042-000"})
    me.click("Save and continue")
    me.fill({"Mailing address": "12 Test Street\nTestville, WI 53000"}, within="The applicant")
    me.tick("The owner of the land")
    me.click("Save and continue")
    me.fill({"whole site": "0.5", "How much ground": "-900", "work start": "2/30/2027", "work end": "8/31/2027"})
    me.tick("Any other building")
    me.page.get_by_label("Unit").first.select_option("acres")
    me.click("Save and continue")
    me.sees("There is a problem", "cannot be less than zero", "“2/30/2027” is not a real date")
    me.fill({"How much ground": "900", "work start": "5/3/2027"})
    me.click("Save and continue")
    me.answer_no()
    me.click("Save and continue")
    me.tick("All of this is in the files that I upload")
    me.page.get_by_text("Point to sheets or pages").click()
    me.page.get_by_text("items in this part").first.click()
    me.tick("Does not apply: Calculations showing")
    me.check()

    files = [
        chosen('C-1: 24"x36" (rev #2).pdf'),
        chosen("empty.pdf", b""),
        chosen("large.pdf", b"%PDF-1.7".ljust(20 * 2**20)),
    ]
    me.page.get_by_label("Erosion control plan").set_input_files(files)
    expect(me.page.get_by_role("progressbar").first).to_be_visible()
    me.sees("“empty.pdf” is empty", "“large.pdf” is saved", 'C-1: 24"x36" (rev #2).pdf')
    me.check()
    me.click("Remove large.pdf")
    me.click("Save and continue")
    me.sees("21,780 sq ft (0.5 acres)", "The fee is $150.00")
    me.tick("I allow the entry", "I agree to be told")
    me.click("Submit the application")
    me.sees("Your number is 2027-0001", "Waiting on you: pay $150.00", "By mail")
    assert "$150.00 is due" in me.pdf("Download your receipt")

    clock("2027-03-02 10:00")
    clerk = visit("clerk")
    clerk.sees("If it was paid when the application arrived, the review deadline is Monday, March 15")
    clerk.click("Record the fee")
    clerk.tick("By check")
    clerk.click("Record the payment")
    assert "Amount received $150.00" in clerk.pdf("Receipt (PDF)")
    me.click("Go to your project's page")
    me.sees("Waiting on the village", "You will hear by Tuesday, March 16, 2027")

    zoning = visit("zoning")
    zoning.click("Review and decide")
    zoning.page.get_by_role("group", name="How piles of soil").get_by_label("Lacking", exact=True).check()
    zoning.page.get_by_role("group", name="How piles of soil").get_by_label("What is lacking?").fill(
        "No pile is shown."
    )
    zoning.page.get_by_label("Page", exact=True).select_option("2")
    tiles = zoning.page.get_by_role("group", name="Page 2 of C-1").locator("img.leaflet-tile-loaded")
    expect(tiles.first).to_have_js_property("naturalWidth", 1024)
    zoning.click("Request information")
    expect(zoning.page.get_by_label("What do you need?")).to_have_value(re.compile("No pile is shown"))
    zoning.click("Issue the request")

    clock("2027-03-04 10:00")
    me.click("Your applications")
    me.click("Detached garage")
    me.sees("Waiting on you", "No pile is shown.")
    me.click("Answer the village")
    me.fill({"1. Still needed": "It is now by the north line."})
    me.page.get_by_label("Erosion control plan").set_input_files(chosen("revised.pdf"))
    me.click("Send your answers")
    me.sees("You will hear by Thursday, March 11, 2027", "revised.pdf")

    zoning.click("Desk")
    zoning.click("Decide on the applicant's answer")
    zoning.sees("It is now by the north line.", "revised.pdf (version 2)")
    zoning.page.get_by_role("group", name="How piles of soil").get_by_label("Met").check()
    zoning.click("Approve")
    zoning.fill({"Conditions to add for this site": "Cover the pile with a tarp."})
    zoning.click("Approve and issue")

    me.page.reload()
    permit = me.pdf("Download the permit")
    for words in [
        "EC-2027-0001",
        "Robin Tester",
        "August 31, 2027, 180 days from issue",
        "15. Cover the pile with a tarp.",
        "Wetland notice",
        "revised.pdf",
    ]:
        assert words in permit
    assert re.findall(r"§ 445-6\.10E\((\d)\)", permit) == list("12345678")
    jobs.catch_up()
    assert text_in(next(smtp.to("robin@example.org")[-1].iter_attachments()).get_content()) == permit
    passer_by = visit()
    passer_by.go("/public/permits/EC-2027-0001/")
    passer_by.sees("EC-2027-0001 is in force")


def test_deemed_approval_over_thanksgiving(live_office, visit, clock):
    clock("2026-11-20 14:00")
    live_office.in_review()
    clock("2026-12-07 09:00")
    zoning = visit("zoning")
    zoning.sees("is deemed approved (approved by default) tomorrow")
    zoning.click("Tue, Dec 8")
    zoning.sees("Thu, Nov 26 (Thanksgiving)", "Fri, Nov 27 (Day after Thanksgiving)", "Day 10")
    zoning.click("12 Test Street")
    zoning.click("Review the plan")
    zoning.click("Disapprove")
    zoning.fill({"What are the reasons?": "No silt fence."})

    clock("2026-12-09 00:01")
    zoning.click("Disapprove")
    zoning.sees("Too late: EC-2026-0001 was deemed approved at the end of Tuesday, December 8, 2026")
    me = visit("applicant")
    me.click("Detached garage")
    me.sees("this counts as if a permit had been issued")
    assert "Tuesday, December 8, 2026 Day 10, the last" in me.pdf("Download the record")

    zoning.click("Cancel")
    zoning.click("Correct the record: the applicant was told, or withdrew, in time")
    zoning.tick("That it was disapproved", "By hand")
    zoning.fill(
        {"The reasons": "No silt fence.", "On which day?": "12/8/2026", "Why was it entered late": "See the diary."}
    )
    zoning.click("Make the correction")
    zoning.sees("The application was disapproved", "was not deemed approved")
    me.page.reload()
    me.click("Apply again")
    me.sees("No silt fence.", "Check your answers and submit")


def test_a_paper_application(live_office, visit, clock):
    clock("2027-03-22 09:00")
    clerk = visit("clerk")
    clerk.click("Enter a paper application")
    clerk.fill(
        {
            "When did the village receive it?": "3/1/2027",
            "What is the work?": "Garden shed",
            "Parcel number": "615-0099-000",
        }
    )
    clerk.fill(
        {"Full name": "Paper Applicant", "Mailing address": "9 Elm Row\nTestville, WI 53000"}, within="The applicant"
    )
    clerk.fill(
        {"whole site": "9,000", "How much ground": "200", "work start": "5/3/27", "work end": "6/1/27", "Amount": "150"}
    )
    clerk.tick("Erosion control permit", "Any other building", "The owner of the land", "In cash")
    clerk.attach("erosion_plan", chosen("scan.pdf"))
    clerk.click("Enter the application")
    clerk.sees("Are you sure?", "will be deemed approved at once, as of Monday, March 15, 2027", "scan.pdf")
    clerk.fill({"When did the village receive it?": "3/18/2027"})
    clerk.click("Enter the application")
    clerk.sees("Entered as application 2027-0001", "must be told by Thursday, April 1, 2027")

    zoning = visit("zoning")
    zoning.click("Review and decide")
    zoning.click("Approve")
    zoning.click("Approve and issue")
    zoning.sees("Decided, applicant not yet told")

    clerk.click("Print queue")
    clerk.sees("Approved by default if not sent")
    assert "Paper Applicant 9 Elm Row" in clerk.pdf("Print Erosion control permit")
    clerk.click("Record the ticked letters as sent")
    clerk.tick("By first-class mail")
    clerk.click("Record as sent")
    clerk.sees("1 letter recorded as sent", "Not printed yet", "Print the 1 new letter as one PDF")
    clerk.click("Projects")
    clerk.click("Parcel 615-0099-000")
    clerk.sees("The permit is issued", "The applicant was told by first-class mail")


def test_an_expired_sign_in_loses_nothing(live_office, visit):
    application = live_office.draft()
    me = visit("applicant")
    me.go(f"/drafts/{application.pk}/site/")
    me.page.context.clear_cookies(name="sessionid")
    me.fill({"What is the work?": "Typed while signed out"})
    me.sees("Not saved")
    me.click("Save and continue")
    me.sign_in("applicant")
    me.click("Save and continue")
    assert Answers.objects.get(section="site").typed["description"] == "Typed while signed out"


def test_answering_works_without_javascript(live_office, chromium, live_server):
    review = live_office.in_review()
    actions.request_information(review, by=live_office.zoning, items=["Soil data"])
    with chromium.new_context(base_url=live_server.url, java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(f"/reviews/{review.pk}/answer/")
        page.get_by_label("E-mail address").fill("applicant@example.org")
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_label("Password").press("Enter")
        page.get_by_label("1. Soil data").fill("Silt loam")
        page.get_by_label("Other files").set_input_files(chosen("borings.pdf"))
        page.get_by_role("button", name="Add the chosen files").click()
        page.get_by_role("button", name="Send your answers").click()
        expect(page.locator("main")).to_contain_text("Answer: Silt loam")
    assert review.application.documents.filter(name="borings.pdf").exists()

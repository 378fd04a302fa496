import pytest

from records.projects.fact_forms import facts_as_typed
from siltline.demo import figures
from tests.office import FACTS, LARGE, PARTIES, SITE, Office

pytestmark = pytest.mark.journey


def answers_for(office, **more):
    pack = office.village.pack()
    typed = facts_as_typed(pack.known(figures.site(100_000), figures.PLAN))
    return typed | {"in_files": "yes"} | SITE | PARTIES | FACTS | LARGE | more


def fill_in_the_draft(me, answers):
    """Page after page, as far as the files."""
    while "/files/" not in me.page.url:
        before = me.page.url
        me.answer_no()
        me.type_in(answers)
        if "figures-stormwater" in before:
            for table, row in sorted({tuple(name.split("-")[:2]) for name in answers if name.count("-") == 2}):
                add = me.page.locator(f"[name=more_rows][value={table}]")
                if row != "0" and add.count():
                    me.click(add.text_content().replace(":", " :"))
                    me.type_in(answers)
        me.click("Save and continue")
        assert me.page.url != before, me.page.locator("main").inner_text()


def pay(clerk):
    clerk.click("Record the fee")
    clerk.tick("By check")
    clerk.click("Record the payment")


def test_hales_corners_from_the_questions_to_a_stormwater_permit(live_office, visit):
    answers = answers_for(live_office, tss_reduction_percent="74", tss="Bedrock is four feet down.")
    me = visit("applicant")
    me.click("Do I need a permit?")
    while me.page.locator("[name=asked], [name=offered]").count():
        me.answer_no()
        me.type_in(answers | {"disturbed_sqft": "2.5", "disturbed_sqft_unit": "acres"})
        me.click("Continue")
    me.sees("Stormwater permit", "An acre or more is disturbed", "5 business days", "Maintenance agreement")
    me.click("Apply with these answers")
    del answers["disturbed_sqft"]
    fill_in_the_draft(me, answers)
    for kind in "erosion_plan", "stormwater_plan", "maintenance_agreement":
        me.attach(kind)
    me.click("Continue")
    me.sees("108,900 sq ft", "Bedrock is four feet down.", "The fee is $300.00")
    me.tick("I allow the entry", "I agree to be told")
    me.click("Submit the application")
    pay(visit("clerk"))

    zoning = visit("zoning")
    zoning.click("Review and decide SW-2027-0001")
    zoning.sees("At least 80%", "Falls short", "until these standards are resolved: suspended solids")
    zoning.click("Make a finding : Suspended solids")
    zoning.tick("maximum extent practicable")
    zoning.fill({"Your reasons": "The borings bear this out."})
    zoning.click("Record the finding")
    zoning.click("Approve")
    zoning.click("approve and issue the permit")

    me.click("Go to your project's page")
    me.sees("Work must still wait for the erosion control permit")
    permit = me.pdf("Download the permit")
    for words in "Stormwater permit SW-2027-0001", "No set date", "§ 445-7.9D(10)", "The borings bear this out.":
        assert words in permit


def test_black_earth_from_application_to_both_permits(committing, clock, visit):
    office = Office("black-earth")
    me = visit("applicant")
    me.click("Start an application")
    me.click("Start now")
    fill_in_the_draft(me, answers_for(office))
    for kind in "erosion_plan", "stormwater_plan", "maintenance_agreement", "financial_responsibility":
        me.attach(kind)
    me.sees("“financial_responsibility.pdf” is saved")
    for kind in "timetable", "cost_estimate":
        me.page.locator(f"#inside-{kind}").select_option(label="erosion_plan.pdf")
    me.click("Continue")
    me.sees("announced or not")
    me.tick("I allow the entry", "I agree to be told")
    me.fill({"Landowner's signature": "Test Applicant"})
    me.click("Submit the application")

    clerk = visit("clerk")
    pay(clerk)
    clerk.sees("A zoning permit cannot be issued yet")
    clerk.click("Verify and forward")
    clerk.sees("Cost estimate, inside erosion_plan.pdf")
    clerk.fill({"How many days": "30"})
    clerk.click("Forward the complete application")
    clerk.sees("The review is due by Wednesday, March 31, 2027")

    works = visit("works")
    works.click("Review and decide EC-2027-0001")
    works.click("Report deficiencies")
    works.fill({"What is deficient?": "Size the culvert."})
    works.click("Report the deficiencies")
    clerk.page.reload()
    clerk.click("Send the deficiency notice")
    clerk.click("Issue the notice")
    me.click("Go to your project's page")
    me.click("Answer the village")
    me.fill({"1. Size the culvert.": "18 inches."})
    me.click("Send your answers")
    clerk.page.reload()
    clerk.click("Verify and forward")
    clerk.click("Forward the complete application")

    works.click("Desk")
    works.click("Decide on the applicant's answer")
    engineer = visit("engineer")
    engineer.click("Review and decide SW-2027-0001")
    engineer.click("Make a finding : Temperature")
    engineer.page.get_by_label("Met", exact=True).check()
    engineer.fill({"Your reasons": "It is in no listed watershed."})
    engineer.click("Record the finding")
    for reviewer in works, engineer:
        reviewer.click("Approve")
        reviewer.fill({"Minimum number of inspections": "3"})
        reviewer.click("Approve the plan")

    clerk.page.reload()
    clerk.sees("must be recorded with the Register of Deeds")
    clerk.click("Affidavit of stormwater permit")
    clerk.click("Enter the recording")
    clerk.fill({"Document number": "5550001", "When was it recorded?": "3/1/2027"})
    clerk.click("Save")
    clerk.click("12 Test Street")
    for _ in range(2):
        clerk.click("Issue the permit")
        clerk.click("Issue the permit")
    clerk.sees("A zoning permit may issue")
    me.page.reload()
    for title in "Erosion control permit EC-2027-0001", "Stormwater permit SW-2027-0001":
        permit = me.pdf(title)
        for words in title, "At least 3", "Document 5550001", "Test Clerk":
            assert words in permit

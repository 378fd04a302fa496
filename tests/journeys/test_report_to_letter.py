import pytest
from django.urls import reverse
from playwright.sync_api import expect

from permits.applications import actions
from records.village.models import Village
from siltline.demo import report
from tests.journeys.conftest import chosen
from tests.office import LARGE, PARTIES, bill_of, fresh, printed
from tests.permits.test_findings import SETTINGS

pytestmark = pytest.mark.journey
FINDING = "The report's 2-year storm has 2.40 inches of rain before and after development."


def test_a_wrong_storm_goes_from_the_report_to_the_letter_with_no_figure_typed(live_office, visit):
    Village.objects.update(**SETTINGS)
    draft = live_office.draft(**LARGE)
    me = visit("applicant")
    me.go(reverse("section", args=[draft.pk, "hydrology-stormwater"]))
    me.click("Read the report")
    pdf = report.pdf(report.pages(wrong_inches={"2-Year": 2.4}))
    me.page.get_by_label("Upload the report's PDF").set_input_files(chosen("report.pdf", pdf))
    me.click("Read the report")
    me.click("Confirm, and fill in the plan's figures")
    me.sees("filled in from the report")

    actions.submit(draft, by=live_office.applicant, signature=PARTIES["applicant_name"])
    review = draft.reviews.get(permit_kind="stormwater")
    live_office.pay(review, bill_of(review).balance)
    assert [peak["post_cfs"] for peak in review.plan.figures["peaks"]] == ["0.28", "0.29"]

    zoning = visit("zoning")
    zoning.go(review.get_absolute_url())
    zoning.sees(FINDING)
    zoning.click("Compare the claimed and recomputed figures")
    expect(zoning.page.get_by_role("img", name="The site after development")).to_contain_text("1P (Wet pond)")
    assert zoning.page.get_by_role("img", name="1P (Wet pond): stage").is_visible()
    zoning.click("Make it a comment")
    in_plan_room = zoning.page.get_by_role("link", name="Page 4 of the report").first.get_attribute("href")
    assert "The required depth is 2.64 inches" in zoning.page.request.get(in_plan_room).text()
    zoning.click("The review")
    zoning.click("Request information")
    zoning.click("Issue the request")

    letter = fresh(review).request.paper
    words = printed(letter)
    assert f"Page 4 of “report.pdf”: {FINDING} The required depth is 2.64 inches." in words
    assert "445-7.8D(2)(a)" in words
    assert "clipping:" in letter.html

import pytest

from permits.applications import actions
from records.village.models import Village
from siltline.demo.figures import CALCULATIONS
from tests.office import LARGE, PARTIES, bill_of
from tests.permits.test_calculations import STORMS

pytestmark = pytest.mark.journey


def test_the_reviewer_catches_a_claimed_peak_that_is_too_low(live_office, visit):
    Village.objects.update(**STORMS)
    draft = live_office.draft(**LARGE | CALCULATIONS)  # Typed in the boxes that the first release had.
    me = visit("applicant")
    me.go(draft.get_absolute_url())
    me.click("drainage areas and ponds")
    me.type_in({name: text.replace(", ", "\t") for name, text in CALCULATIONS.items()} | {"outlets": "Pond 1\t809\t9"})
    me.click("Save and recompute")
    me.sees("An outlet's stage is 809 ft")
    me.type_in({"outlets": CALCULATIONS["outlets"]})
    me.click("Save and recompute")
    me.sees("is lower than the recomputed 1.08 cfs", "are not recomputed")

    actions.submit(draft, by=live_office.applicant, signature=PARTIES["applicant_name"])
    review = draft.reviews.get(permit_kind="stormwater")
    live_office.pay(review, bill_of(review).balance)
    zoning = visit("zoning")
    zoning.go(review.get_absolute_url())
    zoning.sees("1-year storm: the claimed peak after, 0.7 cfs, is lower")
    zoning.click("Compare the claimed and recomputed figures")
    assert zoning.page.get_by_role("row", name="1-year, after 0.70 1.08 Lower").is_visible()
    assert zoning.page.get_by_role("img", name="South ditch, 1-year storm").is_visible()
    assert "After detention" in zoning.pdf("The calculation sheet")

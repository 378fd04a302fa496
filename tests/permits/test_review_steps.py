"""Each listed step of a review can be taken from its own page."""

from django.urls import reverse

from permits.review.states import State
from tests.office import fresh


def take(office, person, route, review, **typed):
    """Send the step's form, and return the state that the review is then in."""
    response = office.browser(person).send(reverse(route, args=[review.pk]), typed)
    assert response.status_code == 302, response.context["form"].errors
    return fresh(review).state


def test_the_steps_of_a_reviewer_who_writes_to_the_applicant(office):
    review = office.in_review()
    assert take(office, office.zoning, "find_incomplete", review, items="A map") == State.INCOMPLETE
    assert take(office, office.applicant, "answer", review, item_1="Sent") == State.IN_REVIEW
    assert take(office, office.zoning, "request_information", review, items="Soils") == State.AWAITING_INFORMATION
    assert take(office, office.zoning, "approve", review, items="Cover the pile", judged="True") == State.APPROVED
    assert take(office, office.zoning, "reissue", review, reason="A wrong name") == State.APPROVED
    assert fresh(review).permit.added_conditions == ["Cover the pile"]
    assert take(office, office.zoning, "disapprove", office.in_review(), items="No fence") == State.DISAPPROVED


def test_the_steps_of_a_reviewer_who_reports_to_the_clerk(black_earth):
    office = black_earth
    erosion, stormwater = office.large()
    assert take(office, office.clerk, "verify", erosion, days="20") == State.IN_REVIEW
    assert take(office, office.works, "report_deficiencies", erosion, items="No fence") == State.DEFICIENT
    assert take(office, office.clerk, "send_back", erosion, reason="Wrong plan") == State.IN_REVIEW
    assert take(office, office.works, "report_deficiencies", erosion, items="No pad") == State.DEFICIENT
    assert take(office, office.clerk, "send_deficiencies", erosion) == State.AWAITING_INFORMATION
    assert take(office, office.applicant, "answer", erosion, item_1="Added") == State.AWAITING_VERIFICATION
    assert take(office, office.clerk, "verify", erosion, days="20") == State.IN_REVIEW
    assert take(office, office.works, "approve", erosion, inspections="2", judged="True") == State.PLAN_APPROVED
    office.approve(stormwater)
    office.record(stormwater)
    assert take(office, office.clerk, "issue", erosion) == State.APPROVED
    assert fresh(erosion).permit.inspections == 2


def test_the_steps_of_a_paper_application(office, clock):
    review = office.on_paper()
    clock("2027-03-03 09:00")
    take(office, office.clerk, "correct_receipt", review, day="2027-03-02", reason="The stamp")
    assert fresh(review).items_received_at.day == 2
    assert take(office, office.zoning, "find_incomplete", review, items="A map") == State.NOT_YET_INFORMED
    assert take(office, office.zoning, "take_back", review, reason="Wrong item") != State.NOT_YET_INFORMED
    take(office, office.zoning, "find_incomplete", review, items="A plan")
    assert take(office, office.clerk, "record_informed", review, how="phone", day="2027-03-03") == State.INCOMPLETE
    assert take(office, office.clerk, "answer", review, day="2027-03-03") != State.INCOMPLETE


def test_a_decision_that_was_entered_late_is_corrected(office, clock):
    review = office.in_review()
    clock("2027-03-16 09:00")
    office.browser(office.zoning).read(review.project.get_absolute_url())
    told = {"what": "disapproval", "items": "No fence", "how": "phone", "day": "2027-03-12", "reason": "The log"}
    assert take(office, office.zoning, "correct_late_entry", review, **told) == State.DISAPPROVED

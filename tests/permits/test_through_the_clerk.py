"""Black Earth's procedure: the clerk verifies and issues, and two others review."""

from dataclasses import replace

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from permits.applications import actions as applications
from permits.applications.drafts import Draft
from permits.plans.actions import make_finding
from permits.plans.models import Finding
from permits.review import actions
from permits.review import through_the_clerk as clerks
from permits.review.states import State
from records.deadlines.sweep import sweep
from records.mail.models import Message
from records.projects.actions import correct_details
from records.projects.details import Details
from records.refusals import Refusal
from siltline.demo import figures
from tests.office import LARGE, PAPER_DETAILS, codes, dates, fresh, text_of


@pytest.fixture
def office(black_earth):
    return black_earth


def test_only_the_owner_signs_and_anyone_else_sends_a_notarized_statement(office):
    application = office.draft(**LARGE)
    with pytest.raises(Refusal, match="must sign as “Test Applicant”"):
        applications.submit(application, by=office.applicant, signature="Someone Else")
    assert "announced or not" in office.browser(office.applicant).read(reverse("check_answers", args=[application.pk]))
    agents = office.draft(**LARGE, applicant_is="agent", owner_name="An Owner", owner_address="1 Far Road")
    assert [("agent_statement" in Draft(one).tray.kinds) for one in (application, agents)] == [False, True]


def test_one_application_must_ask_for_everything_that_is_needed(office):
    assert "permits" in [task.key for task in Draft(office.draft(**LARGE, permit_erosion="on")).unfinished]


def test_the_clerk_sets_a_period_of_at_most_45_days_counted_from_receipt(office, clock):
    erosion, stormwater = office.large()
    with pytest.raises(Refusal, match="has verified it"):
        actions.approve(erosion, by=office.works, judged=True, inspections=2)
    clock("2027-03-05 09:00")
    for days, message in (46, "from 1 to 45"), (2, "ended on March 3"):
        with pytest.raises(Refusal, match=message):
            clerks.verify(erosion, days, by=office.clerk)
    clerks.verify(erosion, 20, by=office.clerk)
    assert dates(erosion) == dates(stormwater) == {"decision": "2027-03-21"}


def test_each_plan_has_its_own_reviewer_who_must_fix_the_inspections(office):
    erosion, stormwater = office.forwarded()
    for review, wrong in (erosion, office.engineer), (stormwater, office.works), (erosion, office.clerk):
        with pytest.raises(PermissionDenied):
            actions.approve(review, by=wrong, judged=True, inspections=2)
    with pytest.raises(Refusal, match="minimum number of inspections"):
        actions.approve(erosion, by=office.works, judged=True)


def test_nothing_is_deemed_approved_and_an_overdue_review_escalates_once(office, clock):
    erosion, _ = office.forwarded()
    clock("2028-03-01 09:00")
    sweep()
    sweep()
    assert (fresh(erosion).state, codes(erosion).count("review.overdue")) == (State.IN_REVIEW, 2)
    told = Message.objects.filter(subject__startswith=f"The review of {erosion} is overdue")
    assert sorted(told.values_list("to", flat=True)) == [f"{who}@example.org" for who in ("admin", "clerk", "works")]
    assert "Nothing is approved by the delay" in office.browser(office.clerk).read("/desk/")


def test_deficiencies_reach_the_applicant_only_through_the_clerk_and_a_correction_gets_a_new_period(office, clock):
    erosion, _ = office.forwarded()
    me, page = office.browser(office.applicant), erosion.project.get_absolute_url()
    clerks.report_deficiencies(erosion, by=office.works, items=["Size the culvert."])
    assert "Size the culvert." not in me.read(page)
    clerks.send_deficiencies(erosion, by=office.clerk)
    assert "Size the culvert." in text_of(erosion.notice.paper)
    clock("2027-04-01 09:00")
    actions.answer(erosion, ["18 inches"], by=office.applicant)
    clerks.verify(erosion, 10, by=office.clerk)
    assert dates(erosion) == {"decision": "2027-04-11"}


def test_there_is_no_disapproval_and_no_maximum_extent_practicable(office):
    erosion, _ = office.forwarded(soil_loss_tons="8", explained={"soil_loss": "It is steep."})
    with pytest.raises(PermissionDenied, match="does not have this step"):
        actions.disapprove(erosion, by=office.works, items=["No"])
    with pytest.raises(Refusal, match="does not allow that finding"):
        make_finding(erosion, "soil_loss", Finding.Kind.MEP, by=office.works, reasons="Steep")


def test_private_practices_wait_for_the_affidavit_and_a_zoning_permit_waits_for_both_permits(office):
    reviews = office.forwarded()
    clerk, page = office.browser(office.clerk), reviews[0].project.get_absolute_url()
    for review in reviews:
        office.approve(review)
        with pytest.raises(Refusal, match="must be recorded with the Register of Deeds"):
            clerks.issue_permit(review, by=office.clerk)
    office.record(reviews[1])
    clerks.issue_permit(reviews[0], by=office.clerk)
    assert "A zoning permit cannot be issued yet" in clerk.read(page)
    clerks.issue_permit(reviews[1], by=office.clerk)
    assert "A zoning permit may issue" in clerk.read(page)
    text = text_of(reviews[1].permit.paper)
    for words in "5550001", "Test Clerk", "Village Board within 15 days":
        assert words in text
    assert (reviews[1].permit.inspections, reviews[1].permit.last_day) == (2, None)


def test_public_practices_need_no_affidavit(office):
    _, stormwater = office.forwarded(**{"practices-0-ownership": "public"})
    office.approve(stormwater)
    clerks.issue_permit(stormwater, by=office.clerk)
    assert stormwater.state == State.APPROVED


def test_a_plan_whose_facts_change_after_approval_goes_back_to_review(office):
    typed = {"development": "redevelopment", "existing_use": "business", "added_impervious_sqft": "0"}
    _, review = office.forwarded(**typed, tss_reduction_percent="45", **{"practices-0-ownership": "public"})
    office.approve(review)
    details = Details.of(review.project)
    details = replace(details, facts=details.facts | {"existing_use": "other"})
    correct_details(review.project, details, by=office.clerk, reason="It is a field.")
    with pytest.raises(Refusal, match="must go back to review, for: sediment"):
        clerks.issue_permit(review, by=office.clerk)
    clerks.send_back(review, by=office.clerk, reason="The facts changed.")
    assert (review.state, dates(review)) == (State.IN_REVIEW, {"decision": "2027-03-31"})


def test_an_erosion_permit_on_paper_waits_for_the_stormwater_application_that_was_left_out(office):
    review = office.on_paper(details={"facts": PAPER_DETAILS.facts | figures.site(100_000)})
    clerks.verify(review, 30, by=office.clerk)
    office.approve(review)
    with pytest.raises(Refusal, match="stormwater permit must be applied for first"):
        clerks.issue_permit(review, by=office.clerk)

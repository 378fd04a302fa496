"""Which files are the plan now, and which version it is: every page and paper gives the same answer."""

from django.urls import reverse

from permits.applications import drafting
from permits.applications.actions import submit, withdraw
from permits.applications.drafts import Draft
from permits.plans import actions as plans
from permits.review import actions
from permits.review.steps.answering import answer_tray
from tests.office import fresh, pdf_file, text_of


def revise(office, review, name, **posted):
    actions.request_information(review, by=office.zoning, items=["Move the fence"])
    answer_tray(review, office.applicant).add(pdf_file(name, pages=2), kind="erosion_plan", by=office.applicant)
    sent = office.browser(office.applicant).send(reverse("answer", args=[review.pk]), {"item_1": "Moved"} | posted)
    assert sent.status_code == 302
    return fresh(review)


def test_the_permit_lists_only_the_present_files_under_the_version_that_the_review_shows(office):
    review = revise(office, office.in_review(), "second.pdf")
    review = revise(office, review, "detail.pdf", keeping=review.plan_files[0].pk)
    actions.request_information(review, by=office.zoning, items=["Where is the map?"])
    plans.save_revision(review, "plan-erosion-4", {"in_files": "on"}, by=office.applicant)
    actions.answer(review, ["In the files"], by=office.applicant)  # A new version, with no new file.
    office.approve(review)

    permit, zoning = fresh(review).permit, office.browser(office.zoning)
    paper = text_of(permit.paper)
    assert "version 4 (second.pdf)" in paper
    assert "version 4 (detail.pdf)" in paper
    assert "plan.pdf" not in paper
    assert "plan.pdf" not in zoning.read(permit.get_absolute_url())
    workspace = zoning.read(review.get_absolute_url())
    assert "detail.pdf (version 4)" in workspace
    assert "plan.pdf (version 1, replaced)" in workspace
    assert "Erosion control plan, version 1, replaced" in zoning.read(review.project.get_absolute_url())


def test_applying_again_carries_only_the_present_plan_and_says_so(office):
    review = revise(office, office.in_review(), "second.pdf")
    actions.disapprove(review, by=office.zoning, items=["No silt fence"])
    assert "So are these files: second.pdf." in office.browser(office.applicant).read(review.project.get_absolute_url())

    again = drafting.reapply(review.project, by=office.applicant)
    assert [upload.name for _, upload in Draft(again).files()] == ["second.pdf"]
    submit(again, by=office.applicant)
    assert "second.pdf (version 1)" in office.browser(office.zoning).read(again.reviews.get().get_absolute_url())


def test_applying_again_does_not_promise_files_that_are_only_on_paper(office):
    review = office.on_paper()
    review.project.members.add(office.applicant)
    withdraw(review.application, by=office.clerk)
    assert "There are no files to carry over" in office.browser(office.applicant).read(
        review.project.get_absolute_url()
    )

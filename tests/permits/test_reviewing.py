from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from accounts.models import Designation
from permits.applications.actions import withdraw
from permits.review import actions
from permits.review.states import State
from records.people.actions import designate, end_designation
from records.refusals import Refusal
from tests.office import day, fresh, text_of


def test_what_is_marked_lacking_starts_the_letter_and_holds_up_approval(office):
    review, zoning = office.in_review(), office.browser(office.zoning)
    marks = {"mark_soils": "lacking", "note_soils": "No borings.", "rest_met": ""}
    zoning.send(review.get_absolute_url(), marks)
    assert zoning.get(review.get_absolute_url()).context["form"]["mark_dust"].value() == "met"
    letter = zoning.read(reverse("request_information", args=[review.pk]))
    assert "Still needed: what is already known of the topsoil and subsoil (§ 445-6.11B(3)(h)). No borings." in letter
    with pytest.raises(Refusal, match="marks 1 item as lacking"):
        actions.approve(review, by=office.zoning, judged=True)
    assert "No borings" not in office.browser(office.applicant).read(review.project.get_absolute_url())


def test_a_disapproval_needs_its_reasons_in_writing(office):
    review = office.in_review()
    page = office.browser(office.zoning).send(reverse("disapprove", args=[review.pk]), {"items": " \n "})
    assert list(page.context["form"].errors) == ["items"]
    with pytest.raises(Refusal):
        actions.disapprove(review, by=office.zoning, items=[])


def test_an_older_form_is_refused_with_what_changed_and_keeps_what_was_typed(office):
    review, zoning = office.in_review(), office.browser(office.zoning)
    path = reverse("disapprove", args=[review.pk])
    old_tab = zoning.get(path)
    zoning.send(reverse("request_information", args=[review.pk]), {"items": "Soil data"})
    actions.answer(review, ["Silt loam"], by=office.applicant)

    page = zoning.send(path, {"items": "No soil data"}, old_tab)
    assert fresh(review).state == State.IN_REVIEW
    assert "what the village asked for was received online" in page.text
    assert "No soil data</textarea>" in page.text
    zoning.send(path, {"items": "No soil data"}, page)
    assert fresh(review).state == State.DISAPPROVED


def test_a_form_left_open_past_the_deadline_says_so(office, clock):
    path = reverse("disapprove", args=[office.in_review().pk])
    clock("2027-03-15 23:50")
    zoning = office.browser(office.zoning)
    opened = zoning.get(path)
    clock("2027-03-16 00:10")
    page = zoning.send(path, {"items": "My reasons"}, opened)
    assert "Too late" in page.text
    assert "My reasons</textarea>" in page.text


@pytest.mark.parametrize(
    ("building_permit", "last_day"), [(None, "2027-08-28"), ("2027-08-27", "2027-08-28"), ("2028-03-01", "2028-03-01")]
)
def test_the_term_is_the_longer_of_180_days_and_the_building_permit(office, clock, building_permit, last_day):
    review = office.in_review()
    actions.approve(review, by=office.zoning, judged=True, authorization_ends=building_permit and day(building_permit))
    assert review.permit.last_day == day(last_day)
    public = office.browser()
    clock(f"{last_day} 23:59")
    assert "EC-2027-0001 is in force" in public.read("/public/permits/?number=+ec-2027-0001")
    clock(f"{day(last_day) + timedelta(1)} 00:00")
    assert "EC-2027-0001 is not in force" in public.read(review.permit.public_url)


def test_the_public_page_names_no_person_and_no_undecided_application(office):
    review = office.in_review(applicant_phone="555-0199")
    assert office.browser().get(f"/public/permits/{review.number}/").status_code == 404
    actions.approve(review, by=office.zoning, judged=True)
    page = office.browser().read(review.permit.public_url)
    assert not [private for private in ("Test Applicant", "555-0199", "applicant@") if private in page]


def test_a_designee_can_decide_for_the_period_only(office, clock):
    first, second = office.in_review(), office.in_review()
    period = {"first_day": day("2027-03-02"), "last_day": day("2027-03-05")}
    designate(office.zoning, office.engineer, authority="The board", by=office.clerk, **period)
    with pytest.raises(PermissionDenied, match="Only the zoning administrator"):
        actions.approve(first, by=office.engineer, judged=True)
    clock("2027-03-05 16:00")
    actions.approve(first, by=office.engineer, judged=True)
    assert "Test Engineer, Designee of the Zoning Administrator" in text_of(first.permit.paper)
    end_designation(Designation.objects.get(), by=office.clerk)
    with pytest.raises(PermissionDenied):
        actions.approve(second, by=office.engineer, judged=True)


@pytest.mark.parametrize("end", ["approved", "disapproved", "withdrawn"])
def test_nothing_more_can_be_decided_once_a_review_has_ended(office, end):
    review, by = office.in_review(), office.zoning
    steps = {
        "approved": lambda: actions.approve(review, by=by, judged=True),
        "disapproved": lambda: actions.disapprove(review, by=by, items=["x"]),
        "withdrawn": lambda: withdraw(review.application, by=by),
        "asked": lambda: actions.request_information(review, by=by, items=["x"]),
        "answered": lambda: actions.answer(review, ["x"], by=by),
        "taken back": lambda: actions.take_back(review, by=by, reason="x"),
    }
    steps[end]()
    for step in steps.values():
        with pytest.raises(Refusal):
            step()
    assert fresh(review).state == end

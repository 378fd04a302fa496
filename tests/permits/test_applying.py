"""The applicant's pages."""

from functools import partial

import pytest
from django.urls import reverse

from permits.applications import actions, drafting
from permits.applications.drafts import Draft
from permits.applications.models import Application
from permits.review import actions as reviews
from permits.review.states import State
from records.documents.models import Upload
from records.mail.models import Message
from records.money.models import Entry
from records.projects.models import Invitation
from tests.office import FACTS, FEE, PAPER_FORM, PARTIES, PASSWORD, SITE, bill_of, fresh, pdf_file, text_of, together

AGREED = {"entry": "on", "told_online": "on"}
AS_TYPED = {"headers": {"HX-Request": "true"}}


def section(application, key):
    return reverse("section", args=[application.pk, key])


@pytest.mark.parametrize(
    ("wrong", "field", "message"),
    [
        ({"work_starts": "2/30/2027"}, "work_starts", "is not a real date"),
        ({"work_ends": "5/2/2027"}, "work_ends", "cannot be before the start of work, May 3, 2027"),
        ({"disturbed_sqft": "-900"}, "disturbed_sqft", "less than zero"),
        ({"disturbed_sqft": "1", "disturbed_sqft_unit": "acres"}, "disturbed_sqft", "more than the area of the site"),
    ],
)
def test_a_bad_answer_is_named_beside_its_field_and_everything_typed_is_kept(office, wrong, field, message):
    application, me = drafting.start(by=office.applicant), office.browser(office.applicant)
    errors = me.send(section(application, "facts"), FACTS | wrong).context["form"].errors
    assert list(errors) == [field]
    assert message in errors[field][0]
    assert me.get(section(application, "facts")).context["form"].as_typed() == FACTS | wrong
    assert "Size and dates" in [task.title for task in Draft(application).unfinished]


def test_an_applicant_who_is_not_the_owner_must_name_the_owner(office):
    application = drafting.start(by=office.applicant)
    page = office.browser(office.applicant).send(section(application, "parties"), PARTIES | {"applicant_is": "agent"})
    assert set(page.context["form"].errors) == {"owner_name", "owner_address"}


def test_each_plan_item_needs_an_answer_of_its_own_or_its_parts(office):
    application, me = office.draft(), office.browser(office.applicant)
    typed = {"part_narrative": "Page 1", "none_soil_loss": "on", "at_soils": "Page 4", "part_practices": "C-2"}
    assert list(me.send(section(application, "plan-erosion"), typed).context["form"].errors) == ["part_map"]
    me.send(section(application, "plan-erosion"), typed | {"part_map": "C-1"})
    plan = Draft(application).plans["erosion"].contents().items
    assert [plan[key] for key in ("areas", "soils", "soil_loss")] == [
        {"applies": True, "where": "Page 1"},
        {"applies": True, "where": "Page 4"},
        {"applies": False, "where": ""},
    ]


def test_submitting_needs_every_task_and_the_right_of_entry(office):
    application, me = office.draft(), office.browser(office.applicant)
    check = reverse("check_answers", args=[application.pk])
    opened = me.get(check)
    assert list(me.send(check, {"told_online": "on"}).context["form"].errors) == ["entry"]
    Draft(application).tray.remove()
    assert "Finish each task first" in me.send(check, AGREED, opened, follow=True).text
    assert not Application.objects.submitted().exists()


def test_submit_back_submit_makes_one_application_one_fee_and_one_email(office):
    application, me = office.draft(), office.browser(office.applicant)
    check = reverse("check_answers", args=[application.pk])
    one_tab, another = me.get(check), me.get(check)
    pages = [me.send(check, AGREED, opened, follow=True).text for opened in (one_tab, one_tab, another)]
    assert all("2027-0001" in page for page in pages)
    assert (Application.objects.count(), Entry.objects.count()) == (1, 1)
    assert Message.objects.filter(to="applicant@example.org").count() == 1


def test_a_double_click_submits_once(live_office):
    application = live_office.draft()
    check = reverse("check_answers", args=[application.pk])
    tabs = [live_office.browser(live_office.applicant) for _ in range(2)]
    opened = tabs[0].get(check)
    responses = together(*(partial(tab.send, check, AGREED, opened) for tab in tabs))
    assert [response.status_code for response in responses] == [302, 302]
    assert Entry.objects.get().amount == FEE


def test_ten_submissions_at_once_get_ten_numbers(live_office):
    people = [live_office.person(f"builder{n}") for n in range(10)]
    jobs = [partial(actions.submit, live_office.draft(by=person), by=person) for person in people]
    assert together(*jobs) == [None] * 10
    assert sorted(Application.objects.values_list("number", flat=True)) == [f"2027-{n:04}" for n in range(1, 11)]


def test_answers_changed_by_a_colleague_are_not_submitted_unseen(office):
    application, me = office.draft(), office.browser(office.applicant)
    check = reverse("check_answers", args=[application.pk])
    revision = {"revision": me.get(check).context["draft"].revision}
    drafting.save_section(application, "site", SITE | {"description": "Barn"}, by=office.applicant)
    page = me.send(check, AGREED | revision)
    assert "changed after you opened this page" in page.text
    assert "Barn" in page.text


def test_what_was_typed_is_there_after_signing_in_again(office):
    application, me = drafting.start(by=office.applicant), office.browser(office.applicant)
    path = section(application, "site")
    opened = me.get(path)
    me.logout()
    sign_in = me.send(path, SITE, opened).url
    page = me.post(sign_in, {"login": "applicant@example.org", "password": PASSWORD}, follow=True)
    assert page.context["form"].as_typed() == SITE


def test_a_form_outdated_by_signing_in_from_another_tab_is_kept_only_from_our_own_page(office):
    path = section(drafting.start(by=office.applicant), "site")
    me = office.browser(office.applicant, enforce_csrf_checks=True)
    assert me.post(path, SITE, headers={"Origin": "https://elsewhere.example"}).status_code == 403
    assert SITE["parcels"] not in me.read(path)
    assert SITE["parcels"] in me.post(path, SITE, headers={"Origin": "http://testserver"}, follow=True).text


def test_a_shared_draft_is_never_silently_overwritten(office):
    application = office.draft()
    me, colleague = office.browser(office.applicant), office.browser(office.neighbor)
    path = section(application, "site")
    assert colleague.get(path).status_code == 404
    me.send(reverse("share", args=[application.project_id]), {"email": "Neighbor@example.org"})
    link = Invitation.objects.get().get_absolute_url()
    assert link in Message.objects.get(to="neighbor@example.org").body
    colleague.post(link)
    assert office.browser(office.engineer).post(link).status_code == 404

    opened = me.get(path)
    for work in "Gar", "Garage":
        assert "Saved at" in me.send(path, SITE | {"description": work}, opened, **AS_TYPED).text
    colleague.send(path, SITE | {"description": "Barn"})
    assert "Not saved" in me.send(path, SITE | {"description": "Garage!"}, opened, **AS_TYPED).text
    page = me.send(path, SITE | {"description": "Garage!"}, opened)
    assert page.context["differences"] == [("What is the work?", "Barn")]
    assert 'value="Garage!"' in page.text
    assert Draft(application).typed["site"]["description"] == "Barn"

    me.post(reverse("remove_member", args=[application.project_id, office.neighbor.pk]))
    assert colleague.get(path).status_code == 404


def test_staff_do_not_see_a_draft_and_deleting_it_deletes_its_files(office, django_capture_on_commit_callbacks):
    application = office.draft()
    assert office.browser(office.zoning).get(application.project.get_absolute_url()).status_code == 404
    stored = Upload.objects.get().file
    with django_capture_on_commit_callbacks(execute=True):
        office.browser(office.applicant).send(reverse("discard", args=[application.pk]))
    assert not Application.objects.exists()
    assert not stored.storage.exists(stored.name)


def test_reapplying_needs_no_retyping_and_leaves_the_first_application_as_it_was(office):
    first, me = office.in_review(none_soil_loss="on"), office.browser(office.applicant)
    reapply = reverse("reapply", args=[first.project_id])
    assert "Apply again" not in me.read(first.project.get_absolute_url())
    reviews.disapprove(first, by=office.zoning, items=["No silt fence"])
    assert "No silt fence" in me.post(reapply, follow=True).text

    draft = Application.objects.drafts().get()
    assert Draft(draft).unfinished == []
    me.send(section(draft, "site"), SITE | {"description": "Smaller garage"})
    me.send(reverse("check_answers", args=[draft.pk]), AGREED)
    second = fresh(draft.reviews.get())
    assert (second.number, second.plan.items, bill_of(second).balance) == ("EC-2027-0002", first.plan.items, FEE)
    assert second.application.documents.get().sha256 == first.application.documents.get().sha256
    assert "Detached garage" in me.read(first.application.get_absolute_url())


def test_the_applicant_answers_each_item_and_a_revised_plan_is_a_new_version(office):
    review, me = office.in_review(), office.browser(office.applicant)
    reviews.request_information(review, by=office.zoning, items=["Soil data", "Stockpile"])
    path = reverse("answer", args=[review.pk])
    page = me.send(path, {"item_1": "Silt loam", "files-erosion_plan": pdf_file("revised.pdf", 2)})
    assert list(page.context["form"].errors) == ["item_2"]
    assert "revised.pdf" in page.text
    me.send(path, {"item_1": "Silt loam", "item_2": "On C-1", "day": "1/1/2027"}, page)
    review = fresh(review)
    assert review.notice.exchange == [("Soil data", "Silt loam"), ("Stockpile", "On C-1")]
    assert (review.state, review.received_on_paper) == (State.IN_REVIEW, False)
    assert dict(review.application.documents.values_list("name", "version")) == {"plan.pdf": 1, "revised.pdf": 2}


def test_a_site_with_no_street_address_works_everywhere(office):
    review = office.in_review(address="")
    staff = office.browser(office.zoning)
    for path in "/desk/", "/projects/?q=6150042", review.project.get_absolute_url(), review.get_absolute_url():
        assert "Parcel 615-0042-000" in staff.read(path)
    reviews.approve(review, by=office.zoning, judged=True)
    assert "Site Parcel 615-0042-000" in text_of(review.permit.paper)
    assert "Parcel 615-0042-000" in office.browser().read(review.permit.public_url)


def test_the_clerks_mistake_loses_neither_the_typing_nor_the_scan(office):
    clerk, path = office.browser(office.clerk), reverse("enter_paper")
    typed = PAPER_FORM | {"day": "2/29/2027", "amount": "$150", "method": "check"}
    page = clerk.send(path, typed | {"files-erosion_plan": pdf_file("scan.pdf")})
    assert list(page.context["form"].errors) == ["day"]
    for _ in range(2):
        clerk.send(path, typed | {"day": "2/26/2027"}, page)
    application = Application.objects.get()
    assert (application.documents.get().name, application.bill.balance) == ("scan.pdf", 0)
    assert str(application.reviews.get().clock_started_at.date()) == "2027-02-26"


def test_a_paper_applicant_who_follows_online_sees_nothing_of_an_unsent_decision(office):
    review = office.on_paper()
    review.project.members.add(office.applicant)
    reviews.disapprove(review, by=office.zoning, items=["Secret until sent"])
    me = office.browser(office.applicant)
    page = me.read(review.project.get_absolute_url())
    assert "In review" in page
    assert "isapprov" not in page
    assert me.get(review.notice.paper.get_absolute_url()).status_code == 404
    reviews.record_informed(review, by=office.clerk, how="hand")
    assert me.get(review.notice.paper.get_absolute_url()).status_code == 200

"""A permit's document follows what it states, and an amendment reaches the figures, the inventory and the agreement."""

from dataclasses import replace

import pytest
from django.db import connection
from django.urls import reverse
from django.utils.html import escape

from permits.agreements import amending
from permits.changes import asking, deciding
from permits.changes.models import Change
from permits.issued.models import Edition
from permits.plans import versions
from permits.plans.actions import save_revision
from permits.review.actions import record_informed
from permits.review.steps.mistelling import correct_telling
from records.append_only import lift_guards
from records.deadlines.reconciling import ask_to_reconcile, reconcile_if_asked
from records.deadlines.sweep import sweep
from records.papers.issuing import qr_code
from records.papers.models import Letter
from records.projects.actions import add_note, correct_details
from records.projects.details import Details
from records.refusals import AsksFirst, Refusal
from tests.enforcement import cases
from tests.office import day, fresh, mail, owing, text_of, when


def extend(office, permit, **options):
    change = asking.request_extension(permit, by=office.applicant, days=45, text="Rain")
    deciding.decide(change, by=office.zoning, verdict="approved", **options)
    return change


def readdress(office, project, address):
    correct_details(project, replace(Details.of(fresh(project)), address=address), by=office.clerk, reason="Typo")


def test_an_extension_issues_a_new_edition_and_the_old_one_is_shown_as_superseded(office, clock):
    permit, applicant = office.permit(), office.browser(office.applicant)
    first = permit.paper
    clock("2027-03-15 09:00")
    change = extend(office, permit, conditions=["Seed by June."])

    second = fresh(permit).paper
    assert "In force through August 28, 2027" in text_of(first)
    assert "In force through October 12, 2027" in text_of(second)
    assert "Seed by June." in text_of(second)
    assert second.appeal_by == first.appeal_by
    assert "Last day: now October 12, 2027, in place of August 28, 2027" in mail("applicant", permit.number)[-1].body
    page = applicant.read(permit.get_absolute_url())
    assert f'href="{second.get_absolute_url()}">Download the permit' in page
    assert f'href="{first.get_absolute_url()}">Edition 1</a> <span class="tag plain">Superseded' in page
    assert "is superseded" in applicant.read(first.get_absolute_url())
    assert applicant.get(first.get_absolute_url() + "?as-written")["Content-Type"] == "application/pdf"

    scanned, anyone = f"{permit.public_url}?edition=2", office.browser()
    assert escape(qr_code(f"https://permits.example.org{scanned}")) in second.html
    assert f"The first edition of {permit} is superseded" in anyone.read(permit.public_url)
    assert "is superseded</h2>" not in anyone.read(scanned)

    add_note(permit.project, "Nothing that the permit states.", by=office.clerk)
    assert fresh(permit).paper == second
    deciding.take_back(change, by=office.zoning, reason="Wrong permit")
    third = text_of(fresh(permit).paper)
    assert ("In force through August 28, 2027" in third, "Edition 3" in third) == (True, True)
    assert "Seed by June." not in third
    assert "The copy that you scanned is superseded" in anyone.read(scanned)


def test_a_corrected_detail_reaches_a_deemed_approval_and_a_permit_still_in_the_print_queue(office, clock):
    deemed, unsent = office.in_review(), office.on_paper()
    office.approve(unsent)
    readdress(office, unsent.project, "19 Elm Row")
    record_informed(unsent, by=office.clerk, how="phone")
    [letter] = Letter.objects.waiting().filter(paper__kind="permit")
    assert letter.paper == fresh(unsent).permit.paper
    assert "19 Elm Row" in text_of(letter.paper)

    clock("2027-05-03 09:00")
    sweep()
    readdress(office, deemed.project, "21 Test Street")
    words = text_of(fresh(deemed).permit.paper)
    assert ("21 Test Street" in words, "How the days were counted" in words) == (True, True)


def test_a_document_from_before_editions_is_searched_and_put_to_the_office_only_if_it_is_wrong(office):
    permit = office.permit()
    lift_guards(connection)
    Edition.objects.all()._raw_delete(connection.alias)
    add_note(permit.project, "It is as it was printed.", by=office.clerk)
    assert fresh(permit).paper == permit.paper

    type(permit).objects.update(last_day=day("2027-10-12"), extended_days=45)
    ask_to_reconcile()
    reconcile_if_asked()
    assert "Reissue the permit, because its document is out of date. Last day: now October 12, 2027" in owing(permit)


def revise_figures(permit, by, **typed):
    review = fresh(permit.review)
    pages = versions.revision(review, in_office=by.is_staff)
    save_revision(review, pages.figures.key, dict(pages.figures.initial) | typed, by=by)
    save_revision(review, pages.explanations.key, {}, by=by)


def test_an_approved_amendment_changes_the_figures_the_inventory_and_the_recorded_agreement(office):
    erosion, permit = office.permits()
    office.record(permit.review)
    applicant, zoning = office.browser(office.applicant), office.browser(office.zoning)
    asking_page = reverse("request_amendment", args=[permit.pk])
    aside = applicant.send(asking_page, {"text": "A second pond.", "revise": ""}, follow=True)
    assert f'href="{asking_page}">Go back to the amendment' in aside.text

    first_row = versions.revision(permit.review, in_office=False).figures.initial
    second_row = {name.replace("-0-", "-1-"): text for name, text in first_row.items() if "practices-0-" in name}
    second_row |= {"practices-1-practice": "Pond 2", "practices-0-served_acres": "1.5"}
    revise_figures(permit, office.applicant, **second_row)
    applicant.send(asking_page, {"text": "A second pond.", "disturbed_sqft": "120,000", "confirmed": "on"})
    change = Change.objects.get()
    assert "From 100,000 sq ft (2.3 acres) to 120,000 sq ft" in zoning.read(change.deciding_url)
    assert (permit.practices.count(), fresh(permit.review).plan.version) == (1, 1)

    revise_figures(permit, office.zoning, tss_reduction_percent="60")
    with pytest.raises(AsksFirst, match="does not meet “Suspended solids"):
        deciding.decide(change, by=office.zoning, verdict="approved")
    revise_figures(permit, office.zoning, tss_reduction_percent="85")
    deciding.decide(change, by=office.zoning, verdict="approved")

    assert fresh(permit.review).known.value("tss_reduction_percent") == 85
    assert list(permit.practices.order_by("id").values_list("name", "drainage_area")) == [
        ("Pond 1", "1.5 acres"),
        ("Pond 2", "2.4 acres"),
    ]
    assert all("120,000 sq ft" in text_of(fresh(changed).paper) for changed in (erosion, permit))
    assert "Decide whether the recorded maintenance agreement must be amended" in " ".join(owing(permit)).replace(
        "stormwater ", ""
    )

    agreement = fresh(permit.review.agreement)
    form = zoning.get(reverse("amend_agreement", args=[agreement.pk])).context["form"]
    amendment = amending.write(agreement, by=office.zoning, **form.initial)
    words = text_of(amendment.paper)
    assert "recorded on March 1, 2027 as document 5550001" in words
    assert "Pond 2 is added: Wet" in words
    assert "Responsible for Pond 2: Test Applicant" in words
    assert mail("applicant")[-1].paper == amendment.paper
    with pytest.raises(Refusal, match="its own number"):
        amending.record(amendment, by=office.clerk, number="5550001", day=day("2027-03-01"))
    amending.record(amendment, by=office.clerk, number="5550002", day=day("2027-03-01"))
    page = applicant.read(agreement.get_absolute_url())
    assert ("as document 5550001" in page, "as document 5550002" in page) == (True, True)
    assert not [label for label in owing(permit) if "amend" in label]


def test_an_edition_changes_nothing_about_an_appeal_or_about_having_told_the_applicant(office, clock):
    permit, on_paper = office.permit(), office.on_paper()
    office.approve(on_paper)
    record_informed(on_paper, by=office.clerk, how="phone")
    clock("2027-03-04 09:00")
    for project in permit.project, on_paper.project:
        readdress(office, project, "21 Test Street")

    filed = cases.appeal(office, fresh(permit).paper, by=office.clerk, on_paper=True, filed_at=when("2027-03-02 10:00"))
    assert (filed.against.edition.number, filed.lateness) == (2, "")

    correct_telling(on_paper, by=office.clerk, day=None, reason="It was another applicant")
    [letter] = Letter.objects.waiting().filter(paper__kind="permit")
    assert (letter.paper, letter.informs, fresh(on_paper).state) == (on_paper.notice.paper, True, "not_yet_informed")
    record_informed(on_paper, by=office.clerk, how="phone")
    assert "Site 21 Test Street" in text_of(fresh(on_paper).permit.paper)

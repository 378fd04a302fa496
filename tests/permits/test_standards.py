"""The standards check in a review, and Hales Corners' two permits."""

import re
from dataclasses import replace
from decimal import Decimal

import pytest
from django.urls import reverse

from permits.applications.actions import receive_on_paper
from permits.applications.drafts import Draft
from permits.plans import actions, versions
from permits.plans.models import Finding, Requirement
from permits.review import actions as reviews
from permits.review.states import State
from records.deadlines.sweep import sweep
from records.money.actions import record_payment
from records.money.ledger import Payment
from records.money.models import Method
from records.refusals import Refusal
from records.village.actions import change_settings
from siltline.demo import figures
from tests.office import LARGE, PAPER_DETAILS, dates, fresh, text_of

Kind = Finding.Kind
SHORT = {"tss_reduction_percent": "74", "explained": {"tss": "Bedrock is shallow."}}


def line(review, key):
    return next(line for line in fresh(review).lines if line.key == key)


def find(office, review, key, kind):
    actions.make_finding(review, key, kind, by=office.zoning, reasons="Seen on the plan.")


def revise(office, review, **figures):
    reviews.request_information(review, by=office.zoning, items=["Try again"])
    section = versions.revision(review, in_office=False).figures
    actions.save_revision(review, section.key, {**section.initial, **figures}, by=office.applicant)
    check = versions.revision(review, in_office=False).explanations
    actions.save_revision(review, check.key, check.initial, by=office.applicant)
    reviews.answer(review, ["Done"], by=office.applicant)


def test_one_application_has_two_clocks_and_stormwater_is_deemed_approved_first(office, clock):
    erosion, stormwater = office.large()
    assert (dates(erosion)["decision"], dates(stormwater)["deemed_approval"]) == ("2027-03-15", "2027-03-08")
    clock("2027-03-09 00:01")
    sweep()
    assert (fresh(erosion).state, fresh(stormwater).state) == (State.IN_REVIEW, State.DEEMED_APPROVED)
    assert "Work must still wait for the erosion" in office.browser(office.applicant).read(
        erosion.project.get_absolute_url()
    )


def test_the_stormwater_permit_has_its_ten_conditions_and_no_last_day(office):
    _, review = office.large()
    reviews.approve(review, by=office.zoning, judged=True)
    assert review.permit.last_day is None
    assert re.findall(r"§ 445-7\.9D\((\d+)\)", text_of(review.permit.paper)) == [str(n) for n in range(1, 11)]


def test_a_stormwater_application_needs_what_its_agreement_is_made_from(office):
    application = office.draft(**LARGE, legal_description="")
    assert [task.key for task in Draft(application).unfinished] == ["figures-stormwater"]
    assert office.large()[1].agreement.state == "draft"


def test_the_applicant_sees_a_miss_and_must_explain_it_before_submitting(office):
    application = office.draft(**LARGE, tss_reduction_percent="74")
    assert [task.key for task in Draft(application).unfinished] == ["standards-stormwater"]
    page = office.browser(office.applicant).read(reverse("section", args=[application.pk, "standards-stormwater"]))
    for words in "At least 80%", "74%", "Falls short", "§ 445-7.8D(1)(a)":
        assert words in page


def test_judgment_never_passes_by_itself(office):
    with pytest.raises(Refusal, match="need your finding"):
        reviews.approve(office.large()[1], by=office.zoning)


def test_a_miss_holds_up_approval_until_it_is_found_the_most_that_is_practicable(office):
    _, review = office.large(**SHORT)
    with pytest.raises(Refusal, match="resolved: suspended solids"):
        reviews.approve(review, by=office.zoning, judged=True)
    for kind in Kind.MET, Kind.WAIVER, Kind.OFF_SITE, Kind.FEE_IN_LIEU:
        with pytest.raises(Refusal):
            find(office, review, "tss", kind)
    find(office, review, "tss", Kind.MEP)
    reviews.approve(review, by=office.zoning, judged=True)
    assert "maximum extent practicable" in text_of(review.permit.paper)


def test_that_finding_needs_the_applicants_explanation(office):
    _, review = office.large()
    section = versions.revision(review, in_office=True).figures
    actions.save_revision(review, section.key, {**section.initial, "tss_reduction_percent": "70"}, by=office.zoning)
    actions.save_revision(review, "standards-stormwater-2-office", {}, by=office.zoning)
    actions.file_figures(review, by=office.zoning)
    with pytest.raises(Refusal, match="no written explanation"):
        find(office, review, "tss", Kind.MEP)


def test_a_revision_shows_what_changed_and_a_finding_on_the_old_figure_lapses(office):
    _, review = office.large(**SHORT)
    find(office, review, "tss", Kind.MEP)
    revise(office, review, tss_reduction_percent="60")
    assert not line(review, "tss").is_resolved
    assert versions.changes(review)[0]["rows"] == [("Reduction in suspended solids", "74%", "60%")]
    assert [plan.figures["tss_reduction_percent"] for plan in review.plans.order_by("version")] == ["74", "60"]


def test_a_stricter_figure_turns_a_pass_into_a_miss_and_prints_on_the_permit(office):
    _, review = office.large()
    more = {"by": office.zoning, "text": "Cut solids by 90%.", "reason": "A load limit", "standard": "tss"}
    with pytest.raises(Refusal, match="no stricter"):
        actions.require_more(review, figure=Decimal(80), **more)
    with pytest.raises(Refusal, match="more than 100%"):
        actions.require_more(review, figure=Decimal(150), **more)
    actions.require_more(review, figure=Decimal(90), **more)
    assert (line(review, "tss").is_miss, line(review, "tss").check.cite) == (True, "§ 445-7.8G")
    revise(office, review, tss_reduction_percent="90")
    reviews.approve(review, by=office.zoning, judged=True)
    assert "Cut solids by 90%." in text_of(review.permit.paper)


def test_an_off_site_facility_counts_once_it_is_found_to_meet_its_three_conditions(office):
    ticks = dict.fromkeys(["off_site", "off_site_in_place", "off_site_sized", "off_site_maintained"], "on")
    _, review = office.large(**SHORT, **ticks)
    with pytest.raises(Refusal, match="has not been found to qualify"):
        find(office, review, "tss", Kind.OFF_SITE)
    find(office, review, "off_site", Kind.MET)
    find(office, review, "tss", Kind.OFF_SITE)
    assert line(review, "tss").is_resolved
    find(office, review, "off_site", Kind.NOT_MET)
    assert not line(review, "tss").is_resolved


def test_a_fee_in_lieu_holds_up_the_permit_and_not_the_clock(office):
    _, review = office.large(**SHORT)
    actions.agree_fee_in_lieu(review, Decimal(9000), by=office.zoning, reason="The north pond")
    find(office, review, "tss", Kind.FEE_IN_LIEU)
    assert dates(review)["decision"] == "2027-03-08"
    assert "The village is waiting for you.</strong> Pay the fee in lieu of $9,000.00" in office.browser(
        office.applicant
    ).read("/mine/")
    with pytest.raises(Refusal, match=r"\$9,000.00 of the fee in lieu"):
        reviews.approve(review, by=office.zoning, judged=True)
    record_payment(review.lieu_bill, Payment(Decimal(9000), Method.CHECK), by=office.clerk)
    reviews.approve(review, by=office.zoning, judged=True)
    assert review.state == State.APPROVED


def test_a_standard_comment_goes_into_the_letter(office):
    change_settings("comments", {"standard_comments": ["Show the pad."]}, by=office.admin, described=["One"])
    review = office.in_review()
    typed = {"items": "Soil data", "comments": "Show the pad."}
    office.browser(office.zoning).send(reverse("request_information", args=[review.pk]), typed)
    assert review.notice.items == ["Soil data", "Show the pad."]


def test_a_finding_on_one_discharge_point_does_not_cover_another(office):
    _, review = office.large(**{"peaks-0-post_cfs": "1", "explained": {"peak_1yr": "The orifice would clog."}})
    find(office, review, "peak_1yr", Kind.MEP)
    cells = {"point": "North", "storm_years": "1", "pre_cfs": "0.2", "post_cfs": "9"}
    revise(office, review, **{f"peaks-4-{column}": text for column, text in cells.items()})
    assert not line(review, "peak_1yr").is_resolved
    assert "Also missed: 9 cfs at North" in line(review, "peak_1yr").check.why


def test_leaving_out_another_figure_does_not_let_a_miss_be_found_met(office):
    _, review = office.large(infiltration_percent="5", soil_rate_in_hr="", explained={"infiltration": "Clay"})
    with pytest.raises(Refusal, match="does not allow that finding"):
        find(office, review, "infiltration", Kind.MET)


def test_a_requirement_never_loosens_the_ordinance(office):
    _, review = office.large(**SHORT)
    Requirement.objects.create(review=review, standard="tss", figure=60, text="Set before the facts were known")
    assert (line(review, "tss").is_miss, line(review, "tss").check.required) == (True, 80)


def test_a_paper_plan_that_nobody_has_read_is_exempt_from_nothing(office):
    details = replace(PAPER_DETAILS, facts=PAPER_DETAILS.facts | figures.site(100_000))
    review = receive_on_paper(details, ["stormwater"], by=office.clerk).reviews.get()
    assert [line(review, key).awaits_judgment for key in ("fueling", "infiltration_sources")] == [True, True]


def test_going_off_to_revise_keeps_the_answer_and_a_worse_miss_must_be_looked_at(office):
    (_, review), me = office.large(**SHORT), office.browser(office.applicant)
    reviews.request_information(review, by=office.zoning, items=["Try again"])
    answer = reverse("answer", args=[review.pk])
    assert me.send(answer, {"item_1": "Half an answer", "revise": ""}).url == reverse("revision", args=[review.pk])
    section = versions.revision(review, in_office=False).figures
    page = reverse("revision_section", args=[review.pk, f"{section.key}--sediment"])
    assert "standards" in me.send(page, {"tss_reduction_percent": "50", "finish": ""}).url
    assert "Half an answer" in me.read(answer)
    assert "is not finished" in me.send(answer, {"item_1": "Done"}).text


def test_a_discharge_point_is_the_same_in_any_case(office):
    _, review = office.large(**{"peaks-1-point": "south DITCH"})
    assert line(review, "peak_1yr").is_resolved

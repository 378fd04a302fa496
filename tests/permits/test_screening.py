"""Whether a permit is needed: the public questions, and the village's written word."""

from datetime import date
from decimal import Decimal
from urllib.parse import urlencode

import pytest
from django.urls import reverse

from ordinances.screening import Outcome
from permits.applications.actions import withdraw
from permits.applications.drafts import Draft
from permits.applications.models import Application
from permits.screening import actions
from permits.screening.models import Determination
from permits.screening.needs import needs
from records.money.actions import refund
from records.projects.details import Details
from records.refusals import Refusal
from records.village.actions import set_fee
from siltline.demo import figures
from tests.office import FEE, LARGE, PAPER_APPLICANT, bill_of, text_of

PAGE, Kind = "/public/do-i-need-a-permit/", Determination.Kind


def ask(office, ticks=(), **answers):
    """The facts that were asked on each page, and the last page. It sends each form as a browser would."""
    visitor, pages, facts = office.browser(), [], office.village.pack().facts
    page = visitor.get(PAGE)
    while keys := page.context.get("keys"):
        assert keys not in pages
        pages.append(keys)
        if "applies" in page.context["form"].fields:
            typed = [("applies", key) for key in keys if key in ticks]
        else:
            typed = [(key, answers.get(key, "no" if facts[key].kind == "yes_no" else "0")) for key in keys]
        page = visitor.get(f"{PAGE}?{urlencode(page.context['hidden'] + typed)}")
    return pages, page


def outcomes(project, office):
    return [need.outcome for need in needs(project, office.village.pack())]


def enquiry(office, sqft=150, **facts):
    details = Details("Shed", "9 Elm Row", ("615-0099-000",), (PAPER_APPLICANT,), figures.site(sqft) | facts)
    return actions.open_project(details, by=office.clerk)


def test_a_farmer_is_asked_one_question_and_told_why_not(black_earth):
    asked, page = ask(black_earth, activity="farming")
    assert asked == [["activity"]]
    assert "Growing crops is exempt" in page.text
    assert "§ 140-7A" in page.text


def test_a_shed_is_not_asked_about_hard_surface_and_gets_its_fee_and_time(office):
    asked, page = ask(office, activity="addition", disturbed_sqft="200", structure_sqft="120")
    assert asked == [
        ["activity"],
        ["disturbed_sqft", "structure_sqft"],
        ["common_plan_sqft", "state_agency", "federal_exemption"],
    ]
    assert "larger development: None" in page.text
    for words in "more than 100 sq ft", "§ 445-6.8E", "$150.00", "10 business days", "starts at an acre":
        assert words in page.text


def test_a_no_gives_the_limit(black_earth):
    asked, page = ask(black_earth, activity="addition", disturbed_sqft="200", land_use="residential")
    assert asked[2:] == [["channel_ft", "new_road_ft", "plat", "survey_map", "adds_to_dwelling"]]
    assert "You need none of these permits" in page.text
    assert "200 sq ft, against a limit of 4,000 sq ft" in page.text


def test_a_long_drive_takes_four_pages_and_is_told_every_file_to_have(black_earth):
    home = {"activity": "construction", "land_use": "residential", "existing_use": "other", "site_sqft": "15000"}
    asked, page = ask(black_earth, ["new_road_ft"], **home, disturbed_sqft="4500", new_road_ft="200")
    assert asked[3:] == [["site_sqft", "existing_use"]]
    to_hand = page.text.partition("have these ready")[2]
    for words in "Erosion control plan", "Timetable", "silt fence May 1", "Cost estimate", "financial responsibility":
        assert words in to_hand
    assert "Stormwater management plan" not in to_hand


def test_a_figure_is_asked_only_once_it_is_ticked_and_can_then_decide(office):
    lot = {"activity": "dwelling", "disturbed_sqft": "9000", "common_plan_sqft": "90000"}
    hard = {"total_impervious_sqft": "3000", "connected_impervious_sqft": "3000"}
    asked, page = ask(office, ["common_plan_sqft"], **lot, **hard)
    assert asked[3:] == [["common_plan_sqft", *hard]]
    assert [offer.need.outcome for offer in page.context["offers"]] == [Outcome.REQUIRED, Outcome.REQUIRED]


def test_a_state_highway_can_still_tick_its_exemption(black_earth):
    road = {"activity": "transportation", "land_use": "residential", "existing_use": "other", "disturbed_sqft": "9000"}
    _, page = ask(black_earth, ["state_agency"], **road)
    assert "state highway projects are exempt" in page.text


def test_a_contradiction_is_shown_beside_the_answer_that_caused_it(black_earth):
    typed = {"activity": "addition", "disturbed_sqft": "5000", "site_sqft": "900", "asked": "site_sqft"}
    form = black_earth.browser().get(PAGE, typed).context["form"]
    assert (list(form.fields), list(form.errors)) == (["site_sqft", "disturbed_sqft"], ["disturbed_sqft"])


def test_a_bad_answer_is_asked_again_with_the_cause(office):
    page = office.browser().get(PAGE, {"activity": "construction", "disturbed_sqft": "-3", "asked": "disturbed_sqft"})
    assert page.context["form"].errors == {"disturbed_sqft": ["This cannot be less than zero."]}


def test_answers_in_acres_are_carried_into_an_application(office):
    query = "?activity=construction&disturbed_sqft=1.5&disturbed_sqft_unit=acres&state_agency=no"
    office.browser(office.applicant).post(reverse("apply") + query)
    assert Decimal(Draft(Application.objects.get()).facts["disturbed_sqft"]) == 65_340


def test_hard_surface_adds_up_over_a_parcels_projects_unless_they_came_to_nothing(black_earth):
    site = {"site_sqft": "90,000", "disturbed_sqft": "5,000"}
    first = black_earth.submitted(**site, added_impervious_sqft="18,000")
    later = site | {"added_impervious_sqft": "2,000", "parcels": "6150042000"}
    assert Draft(black_earth.draft(**later)).permits == ["erosion", "stormwater"]
    assert Draft(black_earth.draft(**later | {"parcels": "615-0043-000"})).permits == ["erosion"]
    withdraw(first.application, by=black_earth.applicant)
    assert Draft(black_earth.draft(**later)).permits == ["erosion"]


def test_what_the_ordinance_leaves_open_waits_on_the_desk_until_it_is_settled_by_letter(office):
    project, zoning = enquiry(office, activity="addition", structure_sqft="80"), office.browser(office.zoning)
    assert "the village decides" in text_of(project.papers.get(kind="screening"))
    assert "is the erosion control permit needed?" in zoning.read("/desk/")
    zoning.send(reverse("determine", args=[project.pk]), {"what": "erosion not_needed", "reasons": "It is on blocks."})
    assert "is the erosion control permit needed?" not in zoning.read("/desk/")
    assert outcomes(project, office)[0] == Outcome.NOT_REQUIRED
    letter = project.papers.get(kind="determination")
    assert "It is on blocks." in text_of(letter)
    assert "Board of Appeals" in text_of(letter)
    assert letter.letters.waiting().exists()


def test_a_determination_of_risk_brings_a_small_site_in_and_can_be_withdrawn(office):
    project = enquiry(office)
    with pytest.raises(Refusal, match="does not leave that to the village"):
        actions.determine(project, "erosion", Kind.NOT_NEEDED, by=office.zoning, reasons="A friend")
    actions.determine(project, "stormwater", Kind.RISK, by=office.zoning, reasons="It floods the road.")
    assert outcomes(project, office) == [Outcome.REQUIRED, Outcome.REQUIRED]
    assert "§ 445-7.4A(3)" in text_of(project.papers.get(kind="determination"))
    actions.determine(project, "stormwater", Kind.NO_RISK, by=office.zoning, reasons="The culvert is mended.")
    assert outcomes(project, office) == [Outcome.REQUIRED, Outcome.NOT_REQUIRED]


def test_a_preliminary_review_letter_promises_nothing(black_earth):
    project = enquiry(black_earth, 9000)
    actions.issue_preliminary_letter(project, by=black_earth.engineer, evaluation="It looks workable.")
    text = text_of(project.papers.get(kind="preliminary_review"))
    assert "It looks workable." in text
    assert "no promise" in text


@pytest.mark.parametrize(("whole_units", "fee"), [(False, "157.39"), (True, "175.00")])
def test_a_fee_can_grow_with_a_fact_from_its_first_day(office, clock, whole_units, fee):
    rate = {"rate": 25, "per_units": 43_560, "per_fact": "disturbed_sqft", "whole_units": whole_units}
    set_fee("stormwater", Decimal(100), date(2027, 3, 2), by=office.clerk, **rate)
    assert bill_of(office.submitted(**LARGE)).balance == 2 * FEE
    clock("2027-03-02 09:00")
    assert bill_of(office.submitted(**LARGE)).balance == FEE + Decimal(fee)


def test_the_stormwater_fee_cannot_be_refunded(office):
    erosion, _ = office.large()
    with pytest.raises(Refusal, match=r"only \$150.00"):
        refund(bill_of(erosion), 2 * FEE, by=office.clerk, reason="Withdrawn")


def test_the_public_rules_show_the_villages_reading(office):
    page = office.browser().read("/public/rules/")
    for words in "§ 445-7.8D(2)(a)", "Until the village chooses: after ten business days", "5 tons an acre a year":
        assert words in page


def test_a_settlement_lapses_when_a_risk_is_determined_afterwards(black_earth):
    project = enquiry(black_earth, 9000, activity="dwelling", outside_building_permit=True)
    actions.determine(project, "erosion", Kind.NOT_NEEDED, by=black_earth.works, reasons="It is flat.")
    actions.determine(project, "erosion", Kind.RISK, by=black_earth.works, reasons="It drains to the creek.")
    assert outcomes(project, black_earth)[0] == Outcome.STAFF_DECIDES


def test_work_that_was_only_asked_about_is_not_counted_twice(black_earth):
    enquiry(black_earth, 5000, added_impervious_sqft="12000")
    draft = black_earth.draft(parcels="615-0099-000", disturbed_sqft="15,000", added_impervious_sqft="12,000")
    assert Draft(draft).permits == ["erosion"]

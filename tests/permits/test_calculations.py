import html
from dataclasses import asdict, replace
from types import SimpleNamespace

import pytest
from django.template.loader import render_to_string
from django.urls import reverse

from ordinances.calculate.hydrology import runoff
from permits.applications.drafts import Draft
from permits.calculations.forms import HydrologyForm, SoilLossForm
from permits.calculations.peaks import Peak, Peaks
from permits.plans import actions, versions
from permits.plans.models import Plan
from permits.plans.pages import Contents
from records.village.models import Village
from siltline.demo.figures import CALCULATIONS
from tests.office import LARGE, fresh, text_in

STORMS = {"storm_inches": {"1": "2.3", "2": "2.7"}, "storm_distribution": "mse3", "storm_source": "A test"}
ONE_FIELD = {
    "areas": "Field, before, Ditch, 20\nLot, after, Ditch, 20",
    "covers": "Field, 5, woods good, C\nLot, 5, , , , 70",
}


def form_of(office, **typed):
    return HydrologyForm(typed, rules=office.village.pack().permits["stormwater"])


def peaks_of(office, figures=None, **typed):
    form = form_of(office, **typed)
    assert form.errors == {}
    return Peaks(office.village, form.hydrology, form.given(), figures or {})


@pytest.mark.parametrize(
    ("village", "before", "after", "used"),
    [
        ("office", "row crops straight row good, B", "open space good, B, heavy", (69, 61)),
        ("office", "Woodland, c", "open space good, B, , 50", (70, 61)),
        ("office", "meadow, A, , 45", "open space good, B, , 70", (30, 70)),
        ("office", "cropland, D, , 80", "open space good, B, , , 20", (80, 68)),
        ("black_earth", "row crops straight row good, B", "open space good, B, heavy", (68, 74)),
        ("black_earth", "pasture poor, B", "open space good, B, restored", (61, 61)),
        ("office", "open space poor, B", "impervious", (61, 98)),
        ("black_earth", "A parking lot, , , 98", "open space good, D, heavy", (98, 80)),
    ],
)
def test_curve_numbers_follow_the_ordinance_and_never_flatter_the_design(request, village, before, after, used):
    office = request.getfixturevalue(village)
    Village.objects.update(**STORMS)
    [point] = peaks_of(office, **ONE_FIELD | {"covers": f"Field, 5, {before}\nLot, 5, {after}"}).points
    assert (point.before[0].cn, point.after[0].cn) == used


@pytest.mark.parametrize(
    ("typed", "table", "message"),
    [
        ({"covers": "Field, 5, wods good, B"}, "covers", "The nearest is “woods good”"),
        (
            {"covers": "Field, 5, , , , 120"},
            "covers",
            "Field: The curve number is 120. The method takes from 30 to 100",
        ),
        ({"covers": "Field, 5, woods good"}, "covers", "needs its soil group"),
        ({"covers": "Field, 5, , , , 70\nLot, 5, woods good, B"}, "covers", "heavy, light or no disturbance"),
        ({"covers": "Feld, 5, , , , 70"}, "covers", "no area named “Feld”"),
        ({"covers": "Field, 5, , , , 70"}, "areas", "“Lot” has no row under"),
        ({"areas": "Field, before, Ditch\nLot, after, Ditch, 9"}, "areas", "needs a Tc or a flow path"),
        ({"areas": "Field, before, Ditch, 9\nLot, after, Ditch, 9, P"}, "areas", "not under “Ponds”"),
        ({"areas": "Field, before, Ditch, 0.2\nLot, after, Ditch, 9"}, "areas", "is 0.2 minutes"),
        ({"paths": "Field, sheet, 400, 2, 0.2"}, "paths", "sheet flow is 400 ft. The method takes from 1 to 300"),
        ({"paths": "Field, channel, 400, 2, 0.03"}, "paths", "a flow area and a wetted perimeter"),
        ({"paths": "Field, sheet, 40, 2, lawn"}, "paths", "“lawn” is not one"),
        ({"ponds": "P, 1, , 0, 0\nP, 2, , 90, 1"}, "ponds", "No area drains to “P”"),
        ({"ponds": "P, 2, , 0, 0\nP, 1, , 90, 1"}, "ponds", "The stage goes from 2 to 1"),
        ({"covers": "Field, 5, commercial, B, , , 40"}, "covers", "already allows for its pavement"),
        ({"ponds": "P, 1, 50\nP, 2, 90"}, "ponds", "list its outlets"),
        ({"ponds": "P, 1, 50\nP, 2, 90", "outlets": "P, 1, 4, 4"}, "outlets", "and not both"),
        ({"ponds": "".join(f"P{n}, 1\n" for n in range(11))}, "ponds", "The most is 10"),
    ],
)
def test_rows_that_the_method_cannot_take_are_named(black_earth, typed, table, message):
    assert message in " ".join(form_of(black_earth, **ONE_FIELD | typed).errors[table])


def test_the_plans_peaks_are_the_engines_and_a_claim_is_flagged_only_past_the_known_error(black_earth):
    question = {"areas": [{"acres": 5, "cn": 70}], "tc_minutes": 20, "rain_inches": 6.0, "distribution": "type_ii"}
    ours = runoff(question, None)["peak_cfs"]

    def flags(share):
        claim = {"point": "Any name", "storm_years": 100, "pre_cfs": ours, "post_cfs": round(ours * share, 2)}
        return " ".join(peaks_of(black_earth, {"peaks": [claim]}, **ONE_FIELD).flags)

    assert (flags(0.98), flags(1.02)) == ("", "")
    assert f"is lower than the recomputed {ours:.2f} cfs" in flags(0.96)
    assert "is higher than" in flags(1.04)
    assert Peak("", "", None, 1, (0, 0)).differs == ""


def test_a_pond_that_overtops_gives_no_peak(black_earth):
    small = {"areas": "Field, before, Ditch, 20\nLot, after, Ditch, 20, P", "ponds": "P, 1, , 0, 0\nP, 2, , 9000, 2"}
    result = peaks_of(black_earth, **ONE_FIELD | small)
    assert ["post_cfs" in row for row in result.as_figures()] == [True, False, False]
    assert "Ditch, 10-year storm: P overtops" in result.flags[0]
    assert list(result.runs[1].overflows()) == result.flags[:1]
    assert [one.name for one in result.runs[1].chart.series] == ["Before", "After, undetained"]


def test_hales_corners_says_that_it_has_no_storms_until_they_are_entered(office):
    _, review = office.large(**CALCULATIONS)
    zoning, page = office.browser(office.zoning), reverse("calculations", args=[review.pk])
    assert "has not entered its design storms" in zoning.read(page)
    typed = {"inches_1": "2.7", "inches_2": "2.3", "storm_distribution": "mse3", "storm_source": "A table"}
    assert "must be deeper" in zoning.post(reverse("settings_storms"), typed).text
    zoning.post(reverse("settings_storms"), typed | {"inches_1": "2.3", "inches_2": "2.7"})
    assert "1-year storm: the claimed peak after, 0.7 cfs, is lower than the recomputed 1.08" in zoning.read(page)


def test_a_flag_holds_up_no_approval_and_the_sheet_has_every_input(office):
    Village.objects.update(**STORMS)
    _, review = office.large(**CALCULATIONS | {"areas": CALCULATIONS["areas"].replace("South ditch", "<b>Ditch & co")})
    assert review.flags
    office.approve(review)
    assert fresh(review).state == "approved"
    sheet = office.browser(office.applicant).get(reverse("calculation_sheet", args=[review.pk]))
    text = text_in(b"".join(sheet.streaming_content))
    wanted = ["<b>Ditch & co", "cultivated with residue", "813.5", "10000", "MSE3", "not recomputed", "peak factor 484"]
    assert [one for one in wanted if one not in text] == []


@pytest.mark.parametrize(("village", "tons", "limit"), [("office", 3.77, 5), ("black_earth", 4.54, 7.5)])
def test_one_village_counts_the_soil_discharged_and_the_other_the_soil_lost(request, village, tons, limit):
    review, _ = request.getfixturevalue(village).large(**CALCULATIONS)
    [soil] = review.recomputed
    assert (round(soil.tons, 2), soil.limit) == (tons, limit)
    assert soil.chart.series[1].values[-1] == pytest.approx(soil.tons)
    assert bool(soil.flags) == (village == "black_earth")


def test_phases_need_their_r_and_source_and_cannot_overlap(office):
    rules, phases = office.village.pack().permits["erosion"], CALCULATIONS["phases"]
    assert set(SoilLossForm({"phases": phases}, rules=rules).errors) == {"r", "source"}
    overlapping = CALCULATIONS | {"phases": phases.replace("7/1", "6/30")}
    assert "Two phases cover 06/30/2027" in SoilLossForm(overlapping, rules=rules).errors["phases"][0]


def test_the_table_of_peaks_is_filled_from_the_results_and_the_other_figures_stay(black_earth):
    draft = black_earth.draft(**LARGE)
    page = reverse("section", args=[draft.pk, "hydrology-stormwater"])
    me = black_earth.browser(black_earth.applicant)
    assert "now holds the recomputed" in me.post(page, CALCULATIONS | {"fill_peaks": ""}, follow=True).text
    figures = Draft(draft).plans["stormwater"].contents().figures
    assert [(row["storm_years"], row["pre_cfs"]) for row in figures["peaks"]][::2] == [("2", "1.73"), ("100", "9.37")]
    assert (figures["tss_reduction_percent"], all("undetained_cfs" in row for row in figures["peaks"])) == ("83", True)
    assert "their agreement is no check" in me.read(page)


def test_a_revision_keeps_the_inputs_and_shows_the_rows_that_changed(black_earth):
    _, review = black_earth.forwarded(**CALCULATIONS)
    [section] = versions.revision(review, in_office=True).calculations
    typed = {**section.initial, "outlets": section.initial["outlets"].replace("810, 9", "810, 4")}
    before = review.plan.calculations
    actions.save_revision(review, section.key, typed, by=black_earth.engineer)
    actions.file_figures(review, by=black_earth.engineer)
    review = fresh(review)
    assert review.plan.calculations | {"outlets": before["outlets"]} == before
    assert versions.changes(review)[0]["rows"] == [("Outlets", "Pond 1, 810, 9", "Pond 1, 810, 4")]
    assert "Pond 1 rises to" in html.unescape(
        black_earth.browser(black_earth.engineer).read(reverse("calculations", args=[review.pk]))
    )


def test_a_permanent_pool_detains_nothing(black_earth):
    site = ONE_FIELD | {"areas": "Field, before, Ditch, 20\nLot, after, Ditch, 20, P", "outlets": "P, 810, 18"}
    above = "P, 810, 14000\nP, 815, 20000"
    wet, dry = (peaks_of(black_earth, **site | {"ponds": rows}) for rows in (f"P, 804, 8000\n{above}", above))
    assert wet.runs[2].after.cfs == pytest.approx(dry.runs[2].after.cfs, rel=0.005)
    assert "P is taken as full to 810 ft" in " ".join(wet.notes)


@pytest.mark.parametrize(
    ("typed", "flag"),
    [
        ({"paths": "Lot, unpaved, 100, 0.02"}, "read as 0.02%, and not as 2%"),
        ({"covers": "Field, 5, Corn, B, , 78\nLot, 5, , , , 70"}, "Field, Corn: CN 78 is taken as given"),
        ({"areas": "Field, before, Ditch, 1\nLot, after, Ditch, 20"}, "under TR-55's least"),
    ],
)
def test_an_input_that_would_flatter_the_design_is_flagged(black_earth, typed, flag):
    assert flag in " ".join(peaks_of(black_earth, **ONE_FIELD | typed).flags)


def test_a_season_that_straddles_two_years_is_still_held_against_the_limit(black_earth):
    phases = "Clearing, 7/15/2026, 3/31/2027, 0.32, 4, 150, 0.01\nBare, 4/1/2027, 10/31/2027, 0.32, 4, 150, 0.5"
    review, _ = black_earth.large(**CALCULATIONS | {"phases": phases})
    assert "Counted from another day, 12 months come to 10.5" in " ".join(review.flags)


def test_a_plan_filed_under_the_first_method_keeps_its_answers_until_its_figures_change(black_earth):
    _, review = black_earth.large(**CALCULATIONS)
    contents = Contents.of(review.plan)

    def answers():
        [peaks] = fresh(review).recomputed
        page = render_to_string(peaks.template, {"result": peaks})
        return peaks.as_figures()[2]["pre_cfs"], "so that the record does not change" in page

    def file(contents):
        versions.file_plan(SimpleNamespace(at=review.plan.received_at, by=None), review, contents, [])

    assert answers() == ("9.37", False)
    # As the upgrade leaves a plan that was already stored.
    stored = {"received_at": review.plan.received_at, "method_edition": 1}
    Plan.objects.create(review=review, version=2, **stored, **asdict(contents))
    assert answers() == ("9.17", True)
    file(contents)
    assert answers() == ("9.17", True)
    file(replace(contents, calculations=contents.calculations | {"weighted_runoff": True}))
    assert (fresh(review).plan.method_edition, answers()[1]) == (2, False)

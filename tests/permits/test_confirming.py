"""What a confirmed report puts in the plan, and what the reviewer is told of the rest."""

import re
from decimal import Decimal

from django.urls import reverse

from engineering.hydrographs import Storm
from engineering.network.model import read_site
from engineering.reports import reader
from ordinances.standards import Result
from permits.applications import actions
from permits.applications.drafts import Draft
from permits.calculations.study import claimed_peaks, recomputed_peaks
from permits.reading import figures
from permits.reading.confirming import ConfirmingForm
from siltline.demo import report
from siltline.demo.report.sites import AFTER, BEFORE, PAVED
from tests.office import PARTIES, words_in
from tests.permits.test_findings import STORMS, checked, rules_of, sound, study_of
from tests.permits.test_report_reading import defaults, read_and_confirm


def form_for(pages, **answers):
    options = {"reading": reader.read(pages), "storms": STORMS, "source": {"confirmed_by": "applicant"}}
    return ConfirmingForm(defaults(ConfirmingForm(**options)) | answers, **options)


def confirmed(pages, **answers):
    form = form_for(pages, **answers)
    assert form.errors == {}
    return form.study


def field_of(woods, crops, woods_cn=55):
    site = BEFORE.model_dump()
    site["areas"][0]["covers"] = [
        {"acres": woods, "cn": woods_cn, "description": "Woods, Good, HSG B"},
        {"acres": crops, "cn": 69, "description": "Row crops, HSG B"},
    ]
    return read_site(site)


def misread(pages):
    """The 2-year peak after the work has a wrong digit in its summary. Also returns that page's number."""
    number = reader.read(pages).storms[3].links["1L"].page
    wrong = re.sub(r"(Primary\s*=\s*)0\.35 cfs", r"\g<1>0.85 cfs", pages[number - 1].partition("Summary for Link")[2])
    page = pages[number - 1].partition("Summary for Link")[0] + "Summary for Link" + wrong
    return [*pages[: number - 1], page, *pages[number:]], number


def test_land_at_the_ordinances_numbers_passes_and_a_misread_peak_is_left_blank(office):
    pages, number = misread(report.pages(files={"existing": field_of(1.1, 1.7), "proposed": AFTER}))
    draft, me = office.large_draft(), office.browser(office.applicant)
    section = reverse("section", args=[draft.pk, "hydrology-stormwater"])
    _, done = read_and_confirm(me, section, pasted=report.text(pages))
    shown = words_in(me.read(done.url))
    assert re.search(f"2-year peak after development: it may have been misread.*?page {number} ", shown)

    plan = Draft(draft).plans["stormwater"].figures
    assert (plan.current["peaks-0-post_cfs"], plan.current.get("peaks-1-post_cfs", "")) == ("0.28", "")
    me.post(reverse("section", args=[draft.pk, plan.key]), {**plan.current, "peaks-1-post_cfs": "0.35"})
    actions.submit(draft, by=office.applicant, signature=PARTIES["applicant_name"])
    review = draft.reviews.get(permit_kind="stormwater")
    [check] = [line.check for line in review.lines if line.key == "predevelopment_cn"]
    assert (check.result, check.required, check.proposed_in_words) == (Result.PASS, Decimal("63.5"), "63.5")


def test_the_curve_number_is_never_rounded_up(db):
    for before, cn in (field_of(1, 2), "64.33"), (field_of(2, 1), "59.66"), (field_of(1, 2, 56), "64.66"):
        study = confirmed(report.pages({"2-Year": STORMS[2]}, files={"existing": before}))
        assert {figure.name: figure.text for figure in figures.given_by(study, rules_of())}["predevelopment_cn"] == cn


def test_the_right_peak_is_not_held_against_a_misread_one(db):
    pages, number = misread(sound())
    result = checked(study_of(pages), {"post_cfs": 0.35})
    assert result.findings == []
    assert [gap.source.page for gap in result.not_checked if "left blank" in gap.text] == [number]


def test_the_reviewer_is_told_of_each_area_and_file_that_was_left_out(db):
    after = AFTER.model_dump()
    after["areas"] = [*after["areas"], {"name": "4S: Dock", "covers": [{"acres": 1, **PAVED}], "tc_minutes": 6}]
    pages = report.pages(files={"existing": BEFORE, "proposed": read_site(after), "old proposed": BEFORE})
    keys = {(place.file, place.number): place.key for place in form_for(pages).places}
    answers = {f"when_{keys[node]}": "neither" for node in [("proposed", "4S"), ("old proposed", "1L")]}
    answers |= {f"{part}_{row}": "" for part in ("point", "before", "after") for row in (1, 2)}
    result = checked(confirmed(pages, **answers))
    [finding] = result.findings
    assert "area 4S (Dock) in “proposed”, of 1.00 acres, was left out" in finding.text
    assert "Summary for Subcatchment 4S: Dock" in pages[finding.source.page - 1]
    [gap] = [gap for gap in result.not_checked if "project file “old proposed”" in gap.text]
    assert "old proposed" in pages[gap.source.page - 1]


def test_one_site_alone_is_one_finding_and_two_pasted_texts_make_a_whole(db):
    existing, proposed = report.pages(files={"existing": BEFORE}), report.pages(files={"proposed": AFTER})
    for pages, missing, key in (proposed, "before", "pre_cfs"), (existing, "after", "post_cfs"):
        assert form_for(pages).is_one_sided()
        study = confirmed(pages)
        [finding] = checked(study).findings
        assert finding.text.startswith(f"The site {missing} development is missing")
        assert not any(key in row for row in claimed_peaks(study, [1, 2]) + recomputed_peaks(study, STORMS))
    assert not form_for(existing + proposed).is_one_sided()
    assert checked(confirmed(existing + proposed)).flags == []


def test_of_two_storms_with_one_return_period_a_person_chooses(db):
    def with_frozen(inches):
        storms = {"2-Year frozen": Storm(inches, "mse3"), "2-Year": STORMS[2]}
        return report.pages(storms, files={"existing": BEFORE, "proposed": BEFORE})

    pages = with_frozen(1.2)
    assert form_for(pages).asked == ["storm_2_0"]
    assert confirmed(pages).report.run("after", 2).name == "2-Year"
    assert confirmed(pages, storm_2_0="2-Year frozen").report.run("before", 2).rain_inches == 1.2
    assert form_for(with_frozen(2.64)).errors == {"storm_2_0": ["Choose one."]}

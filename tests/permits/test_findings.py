"""Reviewing a study of the whole site: what is found, what is not checked, and how a finding reaches a letter."""

import hashlib
import json
import re
from functools import cache

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.template.loader import render_to_string
from django.urls import reverse

from engineering.hydrographs import Storm
from engineering.network.model import read_site
from engineering.reports import reader, sites
from permits.applications import actions as applications
from permits.applications.drafts import Draft
from permits.calculations import checked_study
from permits.calculations.ceilings import ceiling_for
from permits.calculations.checked_study import CheckedStudy
from permits.calculations.study import KEY, Point, Report, Study, claimed_peaks, recomputed_peaks, years_named
from permits.plan_room.models import Comment
from permits.review import actions, through_the_clerk
from records.documents import lettering
from records.documents.sheets import sheet_of
from records.village.models import Village
from siltline.demo import figures, report
from siltline.demo.report.sites import AFTER, BEFORE
from tests.office import LARGE, PARTIES, bill_of, fresh, text_in, text_of, words_in
from ui import diagrams

STORMS = {1: Storm(2.35, "mse3"), 2: Storm(2.64, "mse3")}
SETTINGS = {"storm_inches": {"1": "2.35", "2": "2.64"}, "storm_distribution": "mse3", "storm_source": "Test"}
COPIED = "items", "figures", "explanations", "received_at"
POINT = Point(name="South ditch", before="1L", after="1L")


@cache
def sound():
    return report.pages()


def study_of(pages, sha256=""):
    reading = reader.read(pages)
    files = dict(zip(("before", "after"), reading.files, strict=True))
    before, after = (sites.site_of(reading, file) for file in reading.files)
    read = Report.of(reading, files, sha256=sha256, confirmed_by="applicant")
    return Study.given_in({KEY: Study(before=before, after=after, points=[POINT], report=read).stored()})


def changed(site, old, new):
    text = site.model_dump_json()
    assert old in text
    return read_site(json.loads(text.replace(old, new)))


def by_hand(before=BEFORE, after=AFTER):
    name = "1L: South ditch"
    return Study(before=before, after=after, points=[Point(name="South ditch", before=name, after=name)])


def rules_of(ordinance="hales-corners"):
    return Village(ordinance=ordinance).pack().permits["stormwater"].hydrology


def checked(study, *peaks, ordinance="hales-corners", **settings):
    claims = [{"point": "South ditch", "storm_years": 2} | peak for peak in peaks]
    return CheckedStudy(Village(**SETTINGS | settings), rules_of(ordinance), study, {"peaks": claims})


def only_finding(pages, *peaks):
    [finding] = checked(study_of(pages), *peaks).findings
    assert finding.source.figure in " ".join(pages[finding.source.page - 1].split())
    return finding.text


def test_a_sound_report_has_no_findings_and_claims_our_peaks(db):
    study = study_of(sound())
    ours = recomputed_peaks(study, STORMS)
    assert ours[0] == {
        "point": "South ditch",
        "storm_years": "1",
        "pre_cfs": "0.75",
        "undetained_cfs": "4.69",
        "post_cfs": "0.28",
    }
    assert [row["post_cfs"] for row in claimed_peaks(study, [1, 2, 10])] == [row["post_cfs"] for row in ours]
    assert checked(study, {"pre_cfs": 1.2, "post_cfs": 0.35}).flags == []
    names = "2-Year", "100yr", "MKE 10 YR, 24-hr", "24-hr", "1.5-year"
    assert [years_named(name) for name in names] == [2, 100, 10, None, None]


def test_each_fault_in_a_report_is_found_once_with_its_page(db):
    def with_sites(before=BEFORE, after=AFTER):
        return report.pages(files={"existing": before, "proposed": after})

    assert only_finding(report.pages(wrong_inches={"2-Year": 2.4})) == (
        "The report's 2-year storm has 2.40 inches of rain before and after development. "
        "The required depth is 2.64 inches."
    )
    other_shape = {name: Storm(storm.inches, "type_ii") for name, storm in report.STORMS.items()}
    assert "Type II 24-hr distribution (1-year, 2-year)" in only_finding(report.pages(other_shape))
    assert "no 1-year storm before and after" in only_finding(report.pages({"2-Year": STORMS[2]}))
    assert "from hour 0 to hour 20" in only_finding(report.pages(end_hour=20))
    assert "The most allowed is 69, for cropland on soil group B" in only_finding(
        with_sites(changed(BEFORE, '"cn":68.0', '"cn":78.0'))
    )
    assert "3.10 acres before development, and 2.80 after" in only_finding(
        with_sites(changed(BEFORE, '"acres":2.8', '"acres":3.1'))
    )
    assert "0.31 cfs, is not the report's 0.35 cfs" in only_finding(sound(), {"post_cfs": 0.31})
    assert "the report's 0.35 cfs, and is lower than the recomputed" in only_finding(sound(), {"post_cfs": 0.1})


def test_long_sheet_flow_high_water_and_a_peak_that_is_not_ours(db):
    study = study_of(sound())
    sheet = study.printed("before", "1S").segments[0]
    sheet.length_ft = 300
    assert checked(study).findings == []

    sheet.length_ft = 301
    run = study.report.run("after", 2)
    run.ponds["1P"].peak_elevation_ft = 815.2
    run.areas["1S"].peak_cfs = run.ponds["1P"].peak_cfs = run.links["1L"].peak_cfs = 0.1
    long, high, origin, at_point = checked(study, {"post_cfs": 0.1}).flags
    assert "1S (Field) has 301 ft of sheet flow before development" in long
    assert "1P (Wet pond) at 815.20 ft" in high
    assert "from 1S (Parking) after development, 0.10 cfs, is lower" in origin
    assert "from 1L (South ditch) after development, 0.10 cfs, is lower than the 0.35" in at_point


def test_what_lies_below_an_overtopped_pond_or_a_method_that_we_lack_is_not_checked(db):
    flooded = checked(by_hand(), {"post_cfs": 1}, storm_inches={"1": "2.35", "2": "25"})
    assert "2-year storm: 1P: Wet pond overtops after development. The water passes 815 ft" in " ".join(flooded.flags)
    assert [finding.is_overflow for finding in flooded.findings if "Wet pond overtops" in finding.text] == [True]
    assert not any("rises" in flag or "claimed" in flag for flag in flooded.flags)

    tailwater = checked(
        by_hand(after=changed(AFTER, '"lacks":[],"start_ft":810', '"lacks":["tailwater"],"start_ft":810'))
    )
    assert tailwater.findings == []
    assert "South ditch, 1-year storm: a peak could not be recomputed." in tailwater.flags
    assert "we lack: tailwater" in tailwater.not_checked[0].text

    bypass = changed(AFTER, '"name":"3S: Verge","to":"1L: South ditch"', '"name":"3S: Verge","to":null')
    assert "3S: Verge drains to no discharge point" in checked(by_hand(after=bypass)).flags[0]

    unset = checked(study_of(report.pages({"2-Year": STORMS[2]})), storm_inches={})
    assert ["no 1-year storm" in unset.flags[0], "cannot be recomputed" in unset.flags[1]] == [True, True]


def test_results_are_shown_for_a_site_with_a_loop_a_misprint_or_no_storms(db):
    def shown(result):
        return words_in("</head>" + render_to_string(result.template, {"result": result}))

    loop = changed(AFTER, '"name":"1R: Swale","to":"1L: South ditch"', '"name":"1R: Swale","to":"2P: Rain garden"')
    only_after = Study(before=read_site({}), after=loop, points=[Point(name="Pond", after="1P: Wet pond")])
    assert "The water runs in a loop" in shown(checked(only_after))
    misprinted = study_of([page.replace("56,628   98", "56,628   38") for page in sound()])
    assert re.search(r"1S \(Parking\) and all below it.*could not be read.*Page 7 of", shown(checked(misprinted)))
    assert "The site after development" in shown(checked(by_hand(), storm_inches={}))


@pytest.mark.parametrize(
    ("description", "hales_corners", "black_earth"),
    [
        ("Row crops, straight row, Good, HSG C", 78, 79),
        (">75% Grass cover, Good, HSG C", 71, 74),
        ("Woods, Poor, HSG B", 55, 55),
        ("Meadow, non-grazed, HSG B/D", 78, 78),
        ("cropland, A", 55, 51),
        ("Cropland", 83, 84),
        ("Grassed waterway, HSG B", 61, 61),
        ("Row crops (watershed A)", 83, 84),
        ("Grass, Type A swale, HSG C", 71, 74),
        ("Grass, Type A swale", 78, 80),
        ("Woodland, soil group C", 70, 70),
        ("Rock outcrop at the corner, HSG B", None, None),
        ("Paved parking, HSG B", None, None),
        ("", None, None),
    ],
)
def test_a_covers_ceiling_follows_its_description(db, description, hales_corners, black_earth):
    found = [ceiling_for(description, rules_of(ordinance)) for ordinance in ("hales-corners", "black-earth")]
    assert [ceiling and ceiling.cn for ceiling in found] == [hales_corners, black_earth]


def test_a_cover_that_is_both_open_and_built_is_listed_as_not_checked(db):
    for description, is_listed in ("Woods along road, HSG B", 1), ("Cropland, Lot 2", 1), ("Paved roads, HSG B", 0):
        result = checked(by_hand(changed(BEFORE, "Row crops, HSG B", description)), storm_inches={})
        assert sum(f"“{description}” names both" in gap.text for gap in result.not_checked) == is_listed


def test_a_diagram_keeps_to_few_lanes_and_names_a_loop():
    def stop(key, *leads_to):
        return diagrams.Stop(key, key, "", diagrams.CIRCLE, leads_to)

    ponds = [stop(f"P{number}", f"P{number + 1}") for number in range(12)]
    areas = [stop(f"S{number}", f"P{number}") for number in range(12)]
    diagram = diagrams.Diagram("Site", [*areas, *ponds, stop("P12"), stop("A", "B"), stop("B", "A")])
    marks = {mark["title"]: mark for piece in diagram.pieces() for mark in piece["marks"]}
    assert len({mark["y"] for mark in marks.values()}) == 27
    assert len({mark["left"] for mark in marks.values()}) == 2
    assert all(marks[node.key]["y"] < marks[node.leads_to[0]]["y"] for node in areas + ponds)
    assert marks["B"]["note"].startswith("Also to A")


def with_study(review, study):
    plan = review.plan
    copied = {name: getattr(plan, name) for name in COPIED}
    revised = review.plans.create(version=plan.version + 1, calculations={KEY: study.stored()}, **copied)
    revised.documents.set(plan.documents.all())
    Village.objects.update(**SETTINGS)
    return fresh(review)


def press(browser, review, words, token="first"):
    page = browser.get(reverse("calculations", args=[review.pk]))
    [row] = [row for row in page.context["findings"] if words in row.finding.text]
    sent = {"token": token, "finding": row.finding.key}
    return browser.post(reverse("comment_on_finding", args=[review.pk]), sent, follow=True)


def test_a_finding_is_boxed_on_its_page_and_becomes_one_comment(office, monkeypatch):
    pages = report.pages(wrong_inches={"2-Year": 2.4})
    pdf = report.pdf(pages)
    draft = office.draft(**LARGE)
    Draft(draft).tray.add(SimpleUploadedFile("report.pdf", pdf), kind="stormwater_plan", by=office.applicant)
    applications.submit(draft, by=office.applicant, signature=PARTIES["applicant_name"])
    review = draft.reviews.get(permit_kind="stormwater")
    office.pay(review, bill_of(review).balance)
    review = with_study(review, study_of(pages, hashlib.sha256(pdf).hexdigest()))
    address = reverse("calculations", args=[review.pk])

    engineer, zoning = office.browser(office.engineer), office.browser(office.zoning)
    page = press(engineer, review, "required depth")
    assert "may allow TP-40" in page.text
    press(zoning, review, "required depth", token="second")
    comment = Comment.objects.get()
    assert (comment.by, comment.document.name, comment.cite) == (office.engineer, "report.pdf", "§ 445-7.8D(2)(a)")
    [depth, *_] = lettering.find(sheet_of(comment.document, comment.page).words(), '2.40"')
    assert comment.spot.top < depth.place.top < depth.place.bottom < comment.spot.bottom < depth.place.bottom + 0.01
    link = re.search(r'href="([^"]*in-the-report[^"]*)"', page.text)[1].replace("&amp;", "&")
    assert zoning.get(link).url == comment.get_absolute_url().partition("#")[0]
    assert zoning.get(link.partition("?")[0], {"page": "x"}).url == address

    theirs = office.browser(office.applicant).read(address)
    assert ["required depth" in theirs, "Its comment" in theirs, "Make it a comment" in theirs] == [True, False, False]
    stale = zoning.post(reverse("comment_on_finding", args=[review.pk]), {"token": "third", "finding": "gone"})
    assert "no longer stands" in stale.text

    review.plans.create(version=3, **{name: getattr(review.plan, name) for name in (*COPIED, "calculations")})
    assert "“report.pdf”, which has since been replaced" in zoning.read(address)

    with monkeypatch.context() as patch:
        patch.delattr(checked_study, "Outcome")  # Neither the project's page nor an action routes anything.
        zoning.read(review.project.get_absolute_url())
        office.approve(fresh(review))
    assert fresh(review).permit


def test_a_finding_with_no_page_goes_out_and_can_be_reopened(office):
    review = with_study(office.large()[1], by_hand(before=changed(BEFORE, '"cn":68.0', '"cn":78.0')))
    zoning = office.browser(office.zoning)
    press(zoning, review, "curve number of 78")
    comment = Comment.objects.get()
    zoning.send(reverse("edit_comment", args=[comment.pk]), {"topic": "runoff", "text": "Use 69."})
    assert "Use 69." in zoning.read(review.plan_room_address)

    actions.request_information(review, by=office.zoning, items=[], comments=[comment])
    assert "The calculations: Use 69. (§ 445-7.8D(2)(a))" in text_of(fresh(comment).notice.paper)
    applicant = office.browser(office.applicant)
    assert "Use 69." in applicant.read(reverse("answer", args=[review.pk]))
    assert applicant.get(reverse("comment_clipping", args=[comment.pk])).status_code == 404
    actions.answer(fresh(review), ["We disagree."], by=office.applicant)
    zoning.send(reverse("reopen_comment", args=[comment.pk]), {"topic": "runoff", "text": "It is still 78."})
    press(zoning, review, "curve number of 78", token="second")
    assert [made.finding for made in Comment.objects.all()] == [comment.finding] * 2


def test_overtopping_cites_the_section_on_overflow_and_corrected_rows_are_named(office):
    study = study_of(sound())
    study.report.run("after", 2).ponds["1P"].peak_elevation_ft = 815.2
    edited = changed(study.before, '"cn":68.0', '"cn":78.0')
    review = with_study(office.large()[1], study.model_copy(update={"before": edited}))
    page = press(office.browser(office.zoning), review, "at 815.20 ft")
    assert Comment.objects.get().cite == "§ 445-7.8E(2)"
    assert [row.cite for row in page.context["findings"]][:2] == ["§ 445-7.8E(2)", "§ 445-7.8D(2)(a)"]
    assert "Changed by hand since: 1S before the work." in words_in(page.text)


def test_another_storm_is_shown_and_printed(office):
    review = with_study(office.large()[1], by_hand())
    engineer, address = office.browser(office.engineer), reverse("calculations", args=[review.pk])
    assert "Another storm" not in engineer.read(f"{address}?inches=lots&distribution=mse3")
    page = words_in(engineer.get(address, {"inches": "6", "distribution": "mse4"}).text)
    assert "Another storm: 6 inches in 24 hours, MSE4" in page
    assert "1P: Wet pond: stage, in feet" in page

    sheet = engineer.get(reverse("calculation_sheet", args=[review.pk]), {"inches": "25", "distribution": "mse3"})
    printed = text_in(sheet.getvalue())
    for words in "What was not checked", "The site after development", "outflow, in cfs", "Wet pond” overtops":
        assert words in printed


def test_a_plan_in_five_boxes_takes_another_storm_and_its_flags_reach_the_clerks_letter(black_earth):
    erosion, review = black_earth.forwarded(**figures.CALCULATIONS)
    engineer = black_earth.browser(black_earth.engineer)
    page = engineer.read(reverse("calculations", args=[review.pk], query={"inches": "7", "distribution": "type_ii"}))
    assert "South ditch, 7-inch storm" in page
    press(engineer, erosion, "claimed soil loss")
    through_the_clerk.report_deficiencies(erosion, by=black_earth.works, items=[], comments=[Comment.objects.get()])
    through_the_clerk.send_deficiencies(fresh(erosion), by=black_earth.clerk)
    assert "The calculations: The claimed soil loss" in text_of(Comment.objects.get().notice.paper)

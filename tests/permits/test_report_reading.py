import html

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from engineering.reports import reader
from permits.applications import actions, drafting
from permits.applications.drafts import Draft
from permits.calculations.study import Study
from permits.changes import asking, deciding
from permits.plan_room.models import room_address
from permits.plans import versions
from permits.plans.actions import file_figures
from permits.reading import files, job
from permits.reading.confirming import ConfirmingForm
from permits.reading.models import ReportReading
from permits.review.actions import request_information
from permits.review.steps.answering import answer_tray
from records import jobs
from records.documents.models import Upload
from siltline.demo import report
from siltline.demo.report import sites
from tests.asking import tick
from tests.office import PARTIES, bill_of, fresh, pdf_file

PAGES = report.pages()
PDF = report.pdf(PAGES)
DEEPER = report.pages(wrong_inches={"2-Year": 3.1})


def upload(content=PDF, name="report.pdf"):
    return SimpleUploadedFile(name, content)


def defaults(form):
    return {field.name: field.value() for field in form if field.value()}


def read_and_confirm(person, section, **source):
    opened = person.post(f"{section}report/", source, follow=True)
    answers = defaults(opened.context["form"]) | {"reading": opened.context["reading"].pk}
    return opened, person.send(f"{section}report/confirm/", answers, opened)


def claimed(figures):
    return [
        (row["point"], row["storm_years"], float(row["pre_cfs"]), float(row["post_cfs"])) for row in figures["peaks"]
    ]


def printed(pages):
    one_before, two_before, one_after, two_after = (run.links["1L"].peak_cfs for run in reader.read(pages).storms)
    return [("South ditch", "1", one_before, one_after), ("South ditch", "2", two_before, two_after)]


def test_a_report_fills_a_draft_and_follows_the_plan_through_its_versions(office):
    draft, me = office.large_draft(), office.browser(office.applicant)
    section = reverse("section", args=[draft.pk, "hydrology-stormwater"])
    opened, done = read_and_confirm(me, section, file=upload())
    assert opened.context["form"].asked == []
    assert "#2 orifice: 3 in, at 810 ft, through #1" in opened.text
    shown = me.read(done.url)
    assert "filled in from the report" in shown
    assert "Changed by hand" not in shown

    actions.submit(draft, by=office.applicant, signature=PARTIES["applicant_name"])
    review = draft.reviews.get(permit_kind="stormwater")
    figures = review.plan.figures
    assert claimed(figures) == printed(PAGES)
    assert (figures["predevelopment_cn"], figures["tss_reduction_percent"]) == ("68", "83")
    assert figures["predevelopment"] == [{"cover": "cropland", "soil": "B", "acres": "2.8"}]
    [pdf] = [file for file in review.plan_files if file.kind == files.KIND]
    page = reader.read(PAGES).storms[3].links["1L"].page
    assert f'href="{room_address(review.pk, pdf.pk, page)}"' in html.unescape(
        me.read(reverse("plan", args=[review.pk]))
    )
    assert "report.pdf" in office.browser(office.zoning).read(room_address(review.pk, pdf.pk, page))
    assert (ReportReading.objects.count(), Upload.objects.count()) == (0, 0)

    # The answer brings a new edition under the report's name, and nobody has it read.
    office.pay(review, bill_of(review).balance)
    request_information(fresh(review), by=office.zoning, items=["Use the right storm"])
    newer = upload(report.pdf(DEEPER))
    answer_tray(fresh(review), office.applicant).add(newer, kind="stormwater_plan", by=office.applicant)
    asked = me.post(reverse("answer", args=[review.pk]), {"item_1": "Done"})
    assert "figures still come from “report.pdf”" in asked.text
    me.post(reverse("answer", args=[review.pk]), {"item_1": "Done", **tick(asked)})
    review = fresh(review)
    assert review.flags[0] == files.GONE
    assert "no longer part of the plan" in versions.changes(review)[0]["rows"][-1][2]

    # The office reads it from the plan, and corrects an outlet.
    zoning = office.browser(office.zoning)
    section = reverse("revision_section", args=[review.pk, "hydrology-stormwater-3-office"])
    [edition] = [file for file in review.plan_files if file.name == "report.pdf"]
    read_and_confirm(zoning, section, chosen=edition.sha256)
    outlets = defaults(zoning.get(f"{section}rows/outlets/").context["form"])
    zoning.post(f"{section}rows/outlets/", outlets | {"outlets-1-diameter_in": "4"})
    file_figures(review, by=office.zoning)
    review = fresh(review)
    assert (claimed(review.plan.figures), files.GONE in review.flags) == (printed(DEEPER), False)
    changed = {label: (was, now) for label, was, now in versions.changes(review)[0]["rows"]}
    assert changed["Each pond's outlets"] == tuple(
        f"1P, #2, after: Kind orifice; Invert or crest (ft) 810; Diameter (in) {inches}; Goes through #1"
        for inches in (3, 4)
    )
    assert "Changed by hand since:</strong> 1P after the work" in zoning.read(reverse("plan", args=[review.pk]))


def test_an_amendment_carries_its_report_and_changes_nothing_until_it_is_approved(office):
    _, permit = office.permits()
    section = reverse("revision_section", args=[permit.review_id, "hydrology-stormwater-2"])
    read_and_confirm(office.browser(office.applicant), section, file=upload())
    change = asking.request_amendment(permit, by=office.applicant, text="A new pond")
    assert [file.name for file in change.documents.all()] == ["report.pdf"]
    assert fresh(permit.review).plan.calculations == {}
    deciding.decide(change, by=office.zoning, verdict="approved", reasons="Better", confirmed=True)
    review = fresh(permit.review)
    assert claimed(review.plan.figures) == printed(PAGES)
    assert [file.kind for file in review.plan_files] == ["stormwater_plan", files.KIND]


def test_what_cannot_be_read_says_why_and_a_report_can_be_removed(office):
    draft, me = office.large_draft(), office.browser(office.applicant)
    section = reverse("section", args=[draft.pk, "hydrology-stormwater"])
    for source, why in [
        ({}, "Give the report in one way"),
        ({"file": upload(b"", "empty.pdf")}, "“empty.pdf” is empty"),
        ({"file": pdf_file("scan.pdf", pages=2)}, "so it may be a scan"),
        ({"file": pdf_file("locked.pdf", password="secret")}, "locked with a password"),
        ({"pasted": "Dear village"}, "No HydroCAD summary"),
    ]:
        assert why in me.post(f"{section}report/", source, follow=True).text
    assert not Upload.objects.filter(kind=files.KIND).exists()

    with_a_blank = report.text([*PAGES[:2], "", *PAGES[2:]]).replace("\n", "\r\n")
    opened, _ = read_and_confirm(me, section, pasted=with_a_blank)
    assert "page 3" in opened.text.partition("What could not be read")[2].partition("</ul>")[0]
    assert claimed(Draft(draft).plans["stormwater"].contents().figures) == printed(PAGES)
    me.post(f"{section}remove/")
    contents = Draft(draft).plans["stormwater"].contents()
    assert (contents.calculations, "peaks" in contents.figures) == ({}, False)
    assert contents.figures["tss_reduction_percent"] == "83"

    # A report that was chosen among the draft's files, and then taken out of them.
    tray = Draft(draft).tray
    tray.add(upload(), kind="stormwater_plan", by=office.applicant)
    chosen = tray.uploads().get(name="report.pdf")
    read_and_confirm(me, section, chosen=chosen.sha256)
    tray.remove(chosen.pk)
    assert "no longer among the plan's files" in me.read(section)
    me.post(f"{section}report/", {"file": upload(name="again.pdf")})
    drafting.discard(draft, by=office.applicant)
    assert not Upload.objects.exists()


def test_a_long_report_is_read_by_a_job_that_can_be_killed(office, monkeypatch):
    draft, me = office.large_draft(), office.browser(office.applicant)
    section = reverse("section", args=[draft.pk, "hydrology-stormwater"])
    monkeypatch.setattr(job, "PAGES_AT_ONCE", 5)
    waiting = me.post(f"{section}report/", {"file": upload()}, follow=True).text
    assert "waiting its turn" in waiting
    assert "django_htmx/htmx" in waiting  # Without it the progress would never move.

    def killed(pages, characters):
        if ReportReading.objects.get().pages_done:
            raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):  # noqa: PT012
        patch.setattr(reader, "require_readable", killed)
        job.read_waiting()
    assert f"5 of {len(PAGES)} pages have been read" in me.read(f"{section}report/confirm/")
    assert jobs.run(jobs.JOBS[job.NAME])
    assert me.get(f"{section}report/confirm/", headers={"HX-Request": "true"})["HX-Refresh"] == "true"
    assert "Check what was read" in me.read(f"{section}report/confirm/")

    ReportReading.objects.update(result="", tries=job.MOST_TRIES)
    job.read_waiting()
    assert "The server stopped each time" in me.read(f"{section}report/confirm/")


def test_only_what_the_report_leaves_open_is_asked():
    twins = sites.AFTER.model_dump()
    twins["areas"] = [*twins["areas"], twins["areas"][1] | {"name": "4S: Twin", "to": "1P: Wet pond"}]
    files = {"Model A": sites.BEFORE, "Model B": type(sites.AFTER).model_validate(twins)}
    storms = {"Design": report.STORMS["2-Year"]}
    options = {"storms": {2: storms["Design"]}, "source": {"confirmed_by": "office"}}
    options["reading"] = reader.read(report.pages(storms, files=files))
    blank = ConfirmingForm(**options)
    keys = {place.number: place.key for place in blank.places if place.file == "Model B"}
    answers = defaults(blank)
    assert (answers["when_0_1"], answers[f"when_{keys['1L']}"], answers["storm_2"]) == ("before", "after", "Design")
    assert set(ConfirmingForm(answers, **options).errors) >= {f"to_{keys['2S']}", f"to_{keys['4S']}"}

    drains = {"1S": "1P", "2S": "2P", "3S": "1L", "4S": "1P", "2P": "1P", "1P": "1R", "1R": "1L"}
    answers |= {f"to_{keys[number]}": to for number, to in drains.items()}
    form = ConfirmingForm(answers, **options)
    assert form.errors == {}
    study = Study.model_validate(form.study.stored())
    assert {area.name: area.to for area in study.after.areas} == {"1S": "1P", "2S": "2P", "3S": "1L", "4S": "1P"}
    assert [(point.name, point.before, point.after) for point in study.points] == [("South ditch", "1L", "1L")]
    assert study.report.run("after", 2).name == "Design"
    assert "are both after the work" in str(ConfirmingForm(answers | {"when_0_1": "after"}, **options).errors)

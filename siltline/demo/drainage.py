"""The demo's plan whose drainage is read from an engineer's report. The report's 2-year storm is too small."""

from django.core.files.uploadedfile import SimpleUploadedFile

from engineering.reports import reader
from engineering.reports.sites import site_of
from permits.calculations.study import CONDITIONS, Point, Report, Study
from permits.reading import actions, desks
from permits.review.models import Review
from siltline.demo import figures, report
from siltline.demo.cases import Cases

PERMIT = "stormwater"
INCHES_SHORT = 0.3


def apartments(cases: Cases) -> list[Review]:
    """The report's peaks take the place of those that were typed first."""
    typed = figures.checked(cases.pack)
    draft = cases.draft("Apartments and parking", "154 Specimen Road", 120_000, tss_reduction_percent="76", **typed)
    rules = cases.pack.permits[PERMIT].hydrology
    assert rules
    storms = {f"{years}-Year": storm for years, storm in cases.village.storms(rules).items()}
    pages = report.pages(storms, wrong_inches={"2-Year": storms["2-Year"].inches - INCHES_SHORT})

    desk = desks.in_draft(draft, PERMIT, cases.applicant)
    pdf = actions.upload(desk, SimpleUploadedFile("drainage-report.pdf", report.pdf(pages)))
    reading = reader.read(pages)  # From the text, because opening the PDF would slow the demo's start.
    files = dict(zip(CONDITIONS, reading.files, strict=True))
    study = Study(
        before=site_of(reading, files["before"]),
        after=site_of(reading, files["after"]),
        points=(Point(name="South ditch", before="1L", after="1L"),),
        report=Report.of(reading, files, sha256=pdf.sha256, confirmed_by="applicant"),
    )
    actions.confirm(desk, study)
    return cases.submit(draft)

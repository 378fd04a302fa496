"""Choosing a report, confirming it and taking it out again, in a draft or in a plan's next version.

Like any typing of a plan, none of it is history until the plan is filed.
"""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass

from django.core.files.uploadedfile import UploadedFile

from accounts.models import User
from permits.applications import answers
from permits.applications.models import Application
from permits.applications.rechecking import note_grounds
from permits.calculations import study as studies
from permits.calculations.entry.forms import DrainageForm
from permits.calculations.study import Study
from permits.plans.pages import PlanPages
from permits.reading import figures, files, job
from permits.reading.models import ReportReading
from records import jobs
from records.act import Act
from records.documents import receiving
from records.documents.drawing.limits import PDF
from records.documents.models import SentFile
from records.documents.previews import Source
from records.documents.trays import Tray
from records.refusals import Refusal


@dataclass(frozen=True)
class Desk:
    """Where one side types one plan. `acting` is the frame of its actions, and `pages` reads the plan afresh.

    `others` are the files that this side has for the plan, apart from a report that was uploaded only to be read.
    """

    application: Application
    section: str
    by: User
    in_office: bool
    acting: Callable[[], AbstractContextManager[Act]]
    pages: Callable[[], PlanPages]
    others: Callable[[], Sequence[SentFile]]

    @property
    def tray(self) -> Tray:
        return files.tray(self.application, self.section, in_office=self.in_office)

    def drainage(self, pages: PlanPages) -> DrainageForm:
        if not pages.drainage:
            raise Refusal("This plan no longer needs to give peak flows.")
        return pages.drainage

    def pdfs(self) -> list[SentFile]:
        return [file for file in [*self.others(), *self.tray.uploads()] if file.content_type == PDF]

    def pdf(self, sha256: str) -> SentFile | None:
        return next((pdf for pdf in self.pdfs() if pdf.sha256 == sha256), None)

    def reading(self) -> ReportReading | None:
        return self.application.readings.filter(section=self.section).first()

    def store(self, key: str, typed: dict[str, str], seen: int | None = None) -> None:
        if self.application.is_draft:
            note_grounds(self.application, key)
        answers.store(self.application, key, typed, by=self.by, seen=seen, form="")


def upload(desk: Desk, file: UploadedFile) -> SentFile:
    """Keep a PDF that is to be read."""
    if receiving.content_type_of(file) != PDF:
        raise Refusal(f"“{receiving.name_of(file)}” is not a PDF. Send the PDF that the program printed.")
    sha256 = receiving.sha256_of(file)
    file.seek(0)
    if known := desk.pdf(sha256):
        return known
    desk.tray.add(file, kind=files.KIND, by=desk.by)
    return desk.tray.uploads().filter(sha256=sha256).latest("id")


def start(desk: Desk, pdf: SentFile | None, pasted: str = "") -> None:
    """Read a report, or have it read. What was confirmed before stays in the plan until this one is confirmed."""
    reading = ReportReading(application=desk.application, section=desk.section, name="Pasted text", pasted=pasted)
    if pdf:
        reading.name, reading.sha256 = pdf.name, pdf.sha256
    job.read_if_short(reading, Source.of(pdf) if pdf else None)
    with desk.acting():
        desk.application.readings.filter(section=desk.section).delete()
        reading.save()
        confirmed = desk.drainage(desk.pages()).report
        _keep_only(desk, [reading.sha256, confirmed.sha256 if confirmed else ""])
        if reading.is_waiting:
            jobs.nudge(job.NAME)


def confirm(desk: Desk, study: Study, *, seen: int | None = None) -> None:
    """Put the study in the place of whatever was typed, and fill in the figures that its report gives."""
    assert study.report
    typed = DrainageForm.typed_from({studies.KEY: study.stored()})
    with desk.acting():
        if study.report.sha256 and not desk.pdf(study.report.sha256):
            raise Refusal("The report's file has been removed. Add it again.")
        pages = desk.pages()
        filled = {figure.name: figure.text for figure in figures.given_by(study, desk.drainage(pages).hydrology)}
        desk.store(desk.section, typed, seen)
        kept = _without_report(pages)
        # The peaks of another design must not outlive it, even if this report gives none.
        kept = {name: text for name, text in kept.items() if not name.startswith("peaks-")}
        desk.store(pages.figures.key, pages.figures.form.filled_with(filled, kept))
        _keep_only(desk, [study.report.sha256])


def remove(desk: Desk, *, seen: int | None = None) -> None:
    """Empty the drainage section, and take out those of the report's figures that nobody has changed."""
    with desk.acting():
        pages = desk.pages()
        desk.store(desk.section, {}, seen)
        kept = _without_report(pages)
        if kept != pages.figures.current:
            desk.store(pages.figures.key, kept)
        files.clear(desk.application, desk.section)


def _without_report(pages: PlanPages) -> dict[str, str]:
    drainage = pages.drainage
    if not (drainage and drainage.study):
        return dict(pages.figures.current)
    return figures.without(figures.given_by(drainage.study, drainage.hydrology), pages.figures.current)


def _keep_only(desk: Desk, hashes: Sequence[str]) -> None:
    for unwanted in desk.tray.uploads().exclude(sha256__in=hashes):
        desk.tray.remove(unwanted.pk)

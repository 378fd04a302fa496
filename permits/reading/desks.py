"""The two places in which a report is read: a draft, and a plan's next version."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from accounts.models import User
from permits.applications.drafting import drafting
from permits.applications.drafts import Draft
from permits.applications.models import Application
from permits.applications.sections import Section
from permits.calculations.entry.forms import DrainageForm
from permits.changes.asking import amendment_tray
from permits.plans import versions
from permits.plans.actions import revising
from permits.plans.pages import PlanPages
from permits.reading import files
from permits.reading.actions import Desk
from permits.reading.sources import Sources
from permits.review.models import Review
from permits.review.states import WITH_APPLICANT
from permits.review.steps.answering import answer_tray
from records.documents.models import STAFF_FILES, Document, SentFile
from records.documents.trays import Tray
from records.refusals import Refusal


def in_draft(application: Application, permit: str, by: User) -> Desk:
    def pages() -> PlanPages:
        plans = Draft(application).plans
        if permit not in plans:
            raise Refusal("The application no longer asks for this permit.")
        return plans[permit]

    def others() -> list[SentFile]:
        kinds = application.pack.permits[permit].files
        tray = Tray(application.project, f"application-{application.pk}", kinds, in_office=False)
        uploads = tray.uploads().filter(kind__in=kinds)
        # A new application for the project starts from its last plan, and so from that plan's report.
        return [*uploads, *application.project.documents.for_parties().filter(kind=files.KIND)]

    return Desk(application, f"hydrology-{permit}", by, False, lambda: drafting(application, by=by), pages, others)


def in_revision(review: Review, by: User) -> Desk:
    in_office = review.project.is_office(by)
    section = f"hydrology-{versions.revision(review, in_office=in_office).suffix}"

    def pages() -> PlanPages:
        now = versions.revision(review, in_office=in_office)
        if not section.endswith(now.suffix):
            raise Refusal("A new version of the plan has just been filed. Start again from that.")
        return now

    def others() -> list[SentFile]:
        found: list[SentFile] = list(review.plan_files)
        if review.permit:
            found += amendment_tray(review.permit, by).uploads()
        elif review.state in WITH_APPLICANT:
            found += answer_tray(review, by).uploads().filter(kind__in=review.rules.files)
        if in_office:  # A plan that came on paper may have been scanned since, or sent with a note.
            found += review.project.documents.for_parties().filter(kind=STAFF_FILES)
        return found

    return Desk(
        review.application, section, by, in_office, lambda: revising(review, by).making(review, by=by), pages, others
    )


def desk_for(subject: Application | Review, section: Section, by: User) -> Desk:
    if isinstance(subject, Application):
        return in_draft(subject, section.key.removeprefix("hydrology-"), by)
    return in_revision(subject, by)


def room_for(subject: Application | Review, pdf: SentFile | None) -> Review | None:
    """The review in whose plan room this file opens. One that is not on record yet opens in none."""
    if isinstance(subject, Application) or not isinstance(pdf, Document):
        return None
    return subject


def shown(subject: Application | Review, section: Section, by: User) -> dict[str, Any]:
    """What the drainage section's page says about the report. Any other section has nothing."""
    form = section.form
    if not isinstance(form, DrainageForm):
        return {}
    desk = desk_for(subject, section, by)

    @cache
    def sources() -> Sources | None:
        """It reads the whole plan again, so it is left for a template to call."""
        if not (form.study and form.report):
            return None
        figures = desk.pages().figures
        pdf = desk.pdf(form.report.sha256)
        wanted = figures.options["keys"]
        return Sources(form.study, form.hydrology, dict(figures.current), wanted, pdf, room_for(subject, pdf))

    return {"reading": desk.reading(), "sources": sources}


def about_draft(draft: Draft, by: User) -> Iterator[str]:
    for permit, plan in draft.plans.items():
        report = plan.drainage and plan.drainage.report
        if report and report.sha256 and not in_draft(draft.application, permit, by).pdf(report.sha256):
            yield files.GONE

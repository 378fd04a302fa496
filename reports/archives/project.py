"""One project's whole file, for a records request."""

from collections.abc import Iterator

from django.template.loader import render_to_string
from django.utils import timezone

from inspections.site_log.book import Book
from inspections.site_log.views import printed
from inspections.visits.models import Visit
from permits.calculations.forms import FORMS
from permits.plans.models import Plan
from permits.review.models import Review
from records import events, heavy
from records.history.kinds import Audience
from records.papers.models import Paper
from records.papers.rendering import pdf_of, to_pdf
from records.projects.details import Details
from records.projects.models import Project
from records.village.models import Village
from reports.archives.zipping import Member, chunks_of, safe_name

# These can hold a phone number or an e-mail address.
SHARING = [kind.code for kind in (events.INVITED, events.INVITATION_CANCELLED, events.JOINED)]
REWORDED = [events.DETAILS_CORRECTED.code]


def members(village: Village, project: Project, *, with_staff_only: bool) -> Iterator[Member]:
    history, documents = project.history.for_display().order_by("at", "id"), project.documents.order_by("id")
    papers = project.papers.exclude(kind="cover")
    if not with_staff_only:
        history = history.exclude(audience=Audience.STAFF).exclude(code__in=SHARING)
        documents, papers = documents.filter(staff_only=False), papers.filter(pk__in=history.values("paper"))
    issued = {
        f"papers/{safe_name(number, one.file_name)}": one
        for number, one in enumerate(papers.defer("html").order_by("id"), 1)
    }
    sent = {f"files/{safe_name(number, one.name)}": one for number, one in enumerate(documents, 1)}
    reviews = [review for application in project.applications.submitted() for review in application.reviews.all()]
    permits = [review.permit for review in reviews if review.permit and review.permit.tracked and review.rules.life.log]
    logs = {f"papers/site-log-{one.pk}.pdf": Book(village, one) for one in permits}
    context = {
        "village": village,
        "project": project,
        "dated": timezone.now(),
        "with_staff_only": with_staff_only,
        "details": Details.of(project).spelled(village.pack()),
        "plans": [_plan(review, plan) for review in reviews for plan in review.plans.order_by("version")],
        "history": history,
        "reworded": [] if with_staff_only else REWORDED,
        "papers": issued,
        "documents": sent,
        "logs": logs,
        "complaints": [one for violation in project.violations.all() for one in violation.complaints.all()]
        * with_staff_only,
        "private_notes": Visit.objects.filter(permit__review__in=reviews).exclude(private_note="")
        if with_staff_only
        else [],
    }
    yield "index.html", [render_to_string("reports/archive_index.html", context).encode()]
    for name, paper in issued.items():
        with heavy.patiently():  # The download has begun, so it is too late to say "try again".
            pdf = pdf_of(Paper.objects.get(pk=paper.pk))
        yield name, [pdf]
    for name, document in sent.items():
        yield name, chunks_of(document.file)
    for name, book in logs.items():
        with heavy.patiently():
            pdf = to_pdf(printed(village, book))
        yield name, [pdf]


def _plan(review: Review, plan: Plan) -> tuple[object, ...]:
    tables = [table for form in FORMS.values() for table in form.tables(plan.calculations)]
    return review, plan, review.pack.known(plan.figures).spelled(), tables

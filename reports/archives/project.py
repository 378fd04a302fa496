"""One project's whole file, for a records request."""

from collections.abc import Callable, Iterator
from functools import partial

from django.template.loader import render_to_string
from django.utils import timezone

from enforcement.complaints.models import Complaint
from inspections.site_log.book import Book
from inspections.site_log.views import printed
from inspections.visits.models import Visit
from permits.calculations import study_inputs
from permits.calculations.forms import FORMS
from permits.plans.files import with_versions
from permits.plans.models import Plan
from permits.review.models import Review
from records import events, heavy
from records.papers.models import Paper
from records.papers.rendering import as_issued, to_pdf
from records.projects.details import Details
from records.projects.models import Project
from records.village.models import Village
from reports.archives.zipping import Member, chunks_of, safe_name

# These events can hold a phone number or an e-mail address. The copy for a requester leaves out those in SHARING,
# and shows those in REWORDED without their lists of changes.
SHARING = [kind.code for kind in (events.INVITED, events.INVITATION_CANCELLED, events.JOINED)]
REWORDED = [events.DETAILS_CORRECTED.code]


def members(village: Village, project: Project, *, with_staff_only: bool) -> Iterator[Member]:
    """The zip's contents: an index, everything that the village issued, the uploaded files, and the site logs."""
    history = project.history.for_display().order_by("at", "id")
    documents = project.documents.order_by("id")
    papers = project.papers.exclude(kind="cover")
    if not with_staff_only:
        history = history.for_parties().exclude(code__in=SHARING)
        documents = documents.for_parties()
        papers = papers.filter(pk__in=history.values("paper"))
    reviews: list[Review] = []
    for application in project.applications.submitted():
        reviews += application.reviews.all()

    papers_by_path = {}
    for number, paper in enumerate(papers.defer("html").order_by("id"), 1):
        papers_by_path[f"papers/{safe_name(number, paper.file_name)}"] = paper
    documents_by_path = {}
    for number, document in enumerate(with_versions(documents, reviews), 1):
        documents_by_path[f"files/{safe_name(number, document.name)}"] = document
    logs_by_path = {}
    for review in reviews:
        if review.permit and review.permit.tracked and review.rules.life.log:
            logs_by_path[f"papers/site-log-{review.permit.pk}.pdf"] = Book(village, review.permit)

    context = {
        "village": village,
        "project": project,
        "dated": timezone.now(),
        "with_staff_only": with_staff_only,
        "details": Details.of(project).spelled(village.pack()),
        "plans": list(_plans(reviews)),
        "history": history,
        "papers": papers_by_path,
        "documents": documents_by_path,
        "logs": logs_by_path,
    }
    if with_staff_only:
        context["reworded"] = []
        context["complaints"] = list(_complaints(project))
        context["private_notes"] = Visit.objects.filter(permit__review__in=reviews).exclude(private_note="")
    else:
        context["reworded"] = REWORDED
    yield "index.html", [render_to_string("reports/archive_index.html", context).encode()]

    for path, paper in papers_by_path.items():
        yield path, _when_wanted(partial(as_issued, Paper.objects.get(pk=paper.pk)))
    for path, document in documents_by_path.items():
        yield path, chunks_of(document.file)
    for path, book in logs_by_path.items():
        yield path, _when_wanted(partial(to_pdf, printed(village, book)))


def _when_wanted(make: Callable[[], bytes]) -> Iterator[bytes]:
    with heavy.patiently():  # The download has begun, so it is too late to say "try again".
        pdf = make()
    yield pdf


def _plans(reviews: list[Review]) -> Iterator[tuple[Review, Plan, object, object]]:
    """Each version of each plan, with its figures in words and the tables of its calculations."""
    for review in reviews:
        for plan in review.plans.order_by("version"):
            tables: list[object] = list(study_inputs.tables(plan.calculations))
            for form in FORMS.values():
                tables += form.tables(plan.calculations)
            yield review, plan, review.pack.known(plan.figures).spelled(), tables


def _complaints(project: Project) -> Iterator[Complaint]:
    for violation in project.violations.all():
        yield from violation.complaints.all()

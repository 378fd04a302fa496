"""A project's whole life on one page."""

from django.db.models import Exists, F, OuterRef, prefetch_related_objects
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from enforcement.appeals.filing import appealable
from enforcement.complaints.actions import enforcers
from inspections.visits.checklist import PHOTO
from ordinances.screening import Outcome
from permits.applications.actions import intake, withdrawers
from permits.review.models import with_reviews
from permits.review.standing import Standing
from permits.review.states import OPEN
from permits.screening.actions import advisers, determiners, preliminary_reviewers
from permits.screening.needs import latest_reviews, needs, zoning_waits_for
from records.access import CASHIER, FRONT_OFFICE, MEMBERS_OR_FRONT_OFFICE, WORKING_STAFF, fetch
from records.holds import stops_on
from records.papers.models import Letter
from records.projects.details import Details
from records.projects.models import Project
from records.request import Request


def project_file(request: Request, pk: int) -> HttpResponse:
    user, village, pack = request.user, request.village, request.village.pack()
    project = fetch(Project, pk, user)
    prefetch_related_objects([project], "members", "parcels", *with_reviews("agreement", "guarantee"))
    is_member = project.has_member(user)
    draft = project.applications.drafts().first() if is_member else None
    if not project.on_file:
        if draft:
            return redirect(draft)
        raise Http404
    current = list(latest_reviews(project).values())
    earlier = [one for application in project.applications.all() for one in application.reviews.all()]
    earlier = sorted(set(earlier) - set(current), key=lambda review: -review.pk)
    applications = list(dict.fromkeys(review.application for review in current))
    found = needs(project, pack)
    to_apply_for = [
        need for need in found if not need.is_applied_for and (need.review or need.outcome != Outcome.NOT_REQUIRED)
    ]
    documents = project.documents.exclude(kind__startswith=PHOTO).order_by("-id")  # Those are shown with their visit.
    papers = list(
        project.papers.visible_to(user)
        .exclude(kind="cover")
        .defer("html")
        .annotate(is_void=F("void_mark"), is_queued=Exists(Letter.objects.waiting().filter(paper=OuterRef("pk"))))
        .order_by("-id")
    )
    context = {
        "project": project,
        "pack": pack,
        "applications": applications,
        "standings": [Standing(review, village, user) for review in current],
        "earlier": [Standing(review, village, user) for review in earlier],
        "needs": found,
        "to_apply_for": to_apply_for,
        "zoning_waits": zoning_waits_for(project, pack) if pack.procedure.holds_up_zoning else None,
        "is_from_old_log": applications and all(one.imported for one in applications),
        "stops": stops_on(project),
        "violations": project.violations.order_by("-id"),
        "appeals": project.appeals.order_by("-id"),
        "draft": draft,
        "details": Details.of(project).spelled(pack),
        "bills": project.bills.order_by("-id").prefetch_related("entries"),
        "is_member": is_member,
        "documents": documents if user.is_staff else documents.filter(staff_only=False),
        "papers": papers,
        "history": project.history.visible_to(user).for_display(),
        "withdrawable": {
            review.application
            for review in current
            if review.state in OPEN and withdrawers(review.application).includes(user, project)
        },
        "may": {
            "enter_paper": not all(need.is_applied_for for need in found) and intake(pack).includes(user),
            "advise": advisers(pack).includes(user),
            "determine": determiners(pack).includes(user),
            "review_early": preliminary_reviewers(pack).includes(user),
            "enforce": enforcers(pack).includes(user),
            "appeal": pack.appeals
            and any(one.appealable_under for one in papers)
            and appealable(project, user).exists(),
            "share": MEMBERS_OR_FRONT_OFFICE.includes(user, project),
            "note": WORKING_STAFF.includes(user),
            "correct": FRONT_OFFICE.includes(user),
            "handle_money": CASHIER.includes(user),
        },
    }
    return render(request, "desk/project.html", context)

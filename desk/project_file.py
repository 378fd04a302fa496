"""A project's whole life on one page."""

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from permits.applications.actions import intake, withdrawers
from permits.applications.drafting import to_follow
from permits.review.models import OPEN
from permits.review.standing import Standing
from records.access import CASHIER, FRONT_OFFICE, MEMBERS_OR_FRONT_OFFICE, WORKING_STAFF, fetch
from records.papers.models import Letter, VoidMark
from records.projects.details import Details
from records.projects.models import Project
from records.village.middleware import Request


def project_file(request: Request, pk: int) -> HttpResponse:
    user, village = request.user, request.village
    project = fetch(Project, pk, user)
    is_member = project.has_member(user)
    draft = project.applications.drafts().first() if is_member else None
    applications = list(project.applications.submitted().order_by("-id").prefetch_related("reviews"))
    if not applications:
        if draft:
            return redirect(draft)
        raise Http404
    latest, *earlier = applications
    standings = [Standing(review, village, user) for review in latest.reviews.all()]
    can_follow = to_follow(project) is not None
    documents = project.documents.order_by("-id")
    context = {
        "project": project,
        "application": latest,
        "standings": standings,
        "earlier": [Standing(review, village, user) for application in earlier for review in application.reviews.all()],
        "draft": draft,
        "details": Details.of(project).spelled(latest.pack),
        "bills": project.bills.order_by("-id").prefetch_related("entries"),
        "payable": {latest.bill_id}
        if is_member and latest.bill and latest.bill.balance > 0 and not can_follow
        else set(),
        "documents": documents if user.is_staff else documents.filter(staff_only=False),
        "papers": project.papers.visible_to(user).exclude(kind="cover").defer("html").order_by("-id"),
        "void_papers": set(VoidMark.objects.filter(paper__project=project).values_list("paper", flat=True)),
        "unsent": set(Letter.objects.waiting().filter(paper__project=project).values_list("paper", flat=True)),
        "history": project.history.visible_to(user).for_display(),
        "may": {
            "withdraw": any(one.review.state in OPEN for one in standings)
            and withdrawers(latest).includes(user, project),
            "reapply": can_follow and is_member,
            "enter_paper": can_follow and intake(village.pack()).includes(user),
            "share": MEMBERS_OR_FRONT_OFFICE.includes(user, project),
            "note": WORKING_STAFF.includes(user),
            "correct": FRONT_OFFICE.includes(user),
            "handle_money": CASHIER.includes(user),
        },
    }
    return render(request, "desk/project.html", context)

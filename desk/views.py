"""The home page, the page that follows signing in, and an applicant's list of applications."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse
from django.shortcuts import redirect, render

from permits.applications.drafts import Draft
from permits.applications.models import Application
from permits.applications.offer import offer
from permits.parts import projects_naming
from permits.review.models import Review
from permits.review.standing import Standing
from records.deadlines.sweep import sweep
from records.projects.parts import parts_of
from records.request import Request


@login_not_required
def home(request: Request) -> HttpResponse:
    return render(request, "desk/home.html", {"offers": offer(request.village)})


def start(request: Request) -> HttpResponse:
    """After signing in, staff go to their desk and everyone else to their applications."""
    if request.user.is_staff:
        return redirect("desk")
    return redirect("my_applications")


def my_applications(request: Request) -> HttpResponse:
    sweep()
    reviews = Review.objects.filter(application__project__members=request.user).order_by("-id")
    reviews = reviews.select_related("application__project", "application__bill", "granted")
    drafts = Application.objects.drafts().filter(project__members=request.user).order_by("-id")
    context = {
        "standings": [Standing(review, request.village, request.user) for review in reviews],
        "drafts": [Draft(application) for application in drafts],
        "parts": [project for project in projects_naming(request.user) if parts_of(request.user, project)],
        "appeals": request.user.appeals.order_by("-id"),
        "enquiries": request.user.projects.filter(on_file=True, applications=None),
    }
    return render(request, "desk/my_applications.html", context)

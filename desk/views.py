from datetime import timedelta

from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from desk import work
from enforcement.complaints import models as complaints
from enforcement.pages import orders_in_force
from permits.applications.actions import intake
from permits.applications.drafts import Draft
from permits.applications.models import Application
from permits.applications.offer import offer
from permits.issued.models import Permit
from permits.review.standing import Standing
from permits.review.states import WITH_APPLICANT
from permits.screening.models import OpenQuestion
from records.access import ADMINISTRATOR, CASHIER, STAFF
from records.deadlines import timer
from records.deadlines.sweep import sweep
from records.mail.models import Message
from records.request import Request
from records.village.checklist import checklist
from records.village.status import warnings

LATELY = timedelta(days=14)


@login_not_required
def home(request: Request) -> HttpResponse:
    return render(request, "desk/home.html", {"offers": offer(request.village)})


def start(request: Request) -> HttpResponse:
    """Where signing in leads."""
    return redirect("desk" if request.user.is_staff else "my_applications")


@STAFF.only
def desk(request: Request) -> HttpResponse:
    sweep()
    user, village = request.user, request.village
    due, duties = work.due(village), work.duties()
    deemed = Permit.objects.standing().filter(deemed=True, issued_on__gte=timezone.localdate() - LATELY)
    context = {
        "urgent": [one for one in due if one.urgent],
        "mine": [one for one in due if work.is_for(user, one)],
        "others": [one for one in due if not work.is_for(user, one)],
        "orders": orders_in_force(),
        "complaints": complaints.waiting(),
        "my_duties": [one for one in duties if work.owes(user, one)],
        "others_duties": [one for one in duties if one.owners and not work.owes(user, one)],
        "late_duties": [one for one in duties if not one.owners and getattr(one, "is_overdue", False)],
        "overdue": [one for one in due if one.overdue],
        "deems": any(rules.first_round.deemed_approval for rules in village.pack().permits.values()),
        "open_questions": [
            (one, village.pack().permits.get(one.permit_kind))
            for one in OpenQuestion.objects.select_related("project").order_by("id")
        ],
        "unpaid": work.unpaid(village),
        "with_applicant": work.reviews().filter(state__in=WITH_APPLICANT).order_by("id"),
        "deemed": deemed.select_related("review__application__project").order_by("-issued_on"),
        "timer_stopped": timer.has_stopped(),
        "stuck": timer.stuck(),
        "failed_mail": Message.objects.failing().count(),
        "unset": [topic for topic in checklist(village) if topic.unset] if ADMINISTRATOR.includes(user) else [],
        "warnings": warnings(village) if ADMINISTRATOR.includes(user) else [],
        "takes_paper": intake(village.pack()).includes(user),
        "takes_money": CASHIER.includes(user),
    }
    return render(request, "desk/desk.html", context)


def my_applications(request: Request) -> HttpResponse:
    sweep()
    reviews = work.reviews().filter(application__project__members=request.user).order_by("-id")
    drafts = Application.objects.drafts().filter(project__members=request.user).order_by("-id")
    context = {
        "standings": [Standing(review, request.village, request.user) for review in reviews],
        "drafts": [Draft(application) for application in drafts],
        "appeals": request.user.appeals.order_by("-id"),
        "enquiries": request.user.projects.filter(on_file=True, applications=None),
    }
    return render(request, "desk/my_applications.html", context)

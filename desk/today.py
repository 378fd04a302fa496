"""The desk: what is this person's, soonest first, and then a glance at the rest of the office."""

from datetime import timedelta

from django.db.models import F
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone

from desk import work
from enforcement.complaints import models as complaints
from enforcement.pages import orders_in_force
from permits.applications.actions import intake
from permits.review.models import Review
from permits.review.states import WITH_APPLICANT, State
from permits.screening.models import OpenQuestion
from records.access import ADMINISTRATOR, CASHIER, STAFF
from records.deadlines import timer
from records.deadlines.duties import overdue
from records.deadlines.sweep import sweep
from records.mail.models import Message
from records.projects.models import find_places
from records.request import Request
from records.village.checklist import checklist
from records.village.status import warnings
from ui.paging import FEW, Rows, Section, section

LATELY = timedelta(days=14)
GLANCE = 4


def _sections(request: Request) -> dict[str, Section]:
    user, village = request.user, request.village
    reviews, duties = work.reviews_of(user, village), work.duties_of(user)
    deemed = Review.objects.filter(state=State.DEEMED_APPROVED, granted__issued_on__gte=timezone.localdate() - LATELY)
    parts: dict[str, Rows] = {
        "mine": lambda most: work.due(village, reviews, most),
        "my_duties": lambda most: work.duties(duties, most),
        "others": lambda most: work.due(village, ~reviews, most),
        "others_duties": lambda most: work.duties(~duties & ~work.OWED_BY_OTHERS, most),
        "late_duties": lambda most: overdue(work.OWED_BY_OTHERS, most=most),
        "orders": orders_in_force,
        "complaints": lambda most: complaints.waiting()[:most],
        "unpaid": lambda most: work.unpaid(village, most),
        "open_questions": lambda most: OpenQuestion.objects.select_related("project").order_by("id")[:most],
        "with_applicant": lambda most: work.listed(
            Review.objects.filter(state__in=WITH_APPLICANT).order_by("id"), most
        ),
        "deemed": lambda most: work.listed(deemed.annotate(on=F("granted__issued_on")).order_by("-on"), most),
    }
    own = "mine", "my_duties"
    sections = {name: section(request, name, rows, FEW if name in own else GLANCE) for name, rows in parts.items()}
    find_places(one.project for one in sections["open_questions"])
    return sections


@STAFF.only
def desk(request: Request) -> HttpResponse:
    any_fell_due = sweep()
    user, village, pack = request.user, request.village, request.village.pack()
    sections = _sections(request)
    due = [*sections["mine"], *sections["others"]]
    context = {
        "urgent": [one for one in due if one.urgent],
        "overdue": [one for one in due if one.overdue],
        "questions": [(one, pack.permits.get(one.permit_kind)) for one in sections["open_questions"]],
        "deems": any(rules.first_round.deemed_approval for rules in pack.permits.values()),
        "timer_stopped": timer.has_stopped(),
        "stuck": timer.stuck() if any_fell_due else [],
        "failed_mail": Message.objects.failing().count(),
        "unset": [topic for topic in checklist(village) if topic.unset] if ADMINISTRATOR.includes(user) else [],
        "warnings": warnings(village) if ADMINISTRATOR.includes(user) else [],
        "takes_paper": intake(pack).includes(user),
        "takes_money": CASHIER.includes(user),
    }
    return render(request, "desk/desk.html", sections | context)

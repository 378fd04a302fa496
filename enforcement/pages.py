"""The pages that show a violation whole, and all that is open."""

from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from enforcement import in_force
from enforcement.abatement import preconditions
from enforcement.abatement.actions import AUTHORIZE
from enforcement.appeals.models import PENDING, Appeal, board_terms
from enforcement.complaints import models as complaints
from enforcement.complaints.actions import enforcers
from enforcement.court import actions as court
from enforcement.court.forfeitures import exposures
from enforcement.court.models import CourtOrder
from enforcement.measures import moves
from enforcement.measures.cure import cure_of
from enforcement.measures.models import Measure
from enforcement.violations import actions
from enforcement.violations.models import State, Violation
from records.access import WORKING_STAFF, fetch
from records.deadlines.duties import owed
from records.holds import stops_on
from records.list_page import Choices, ListPage
from records.moves import Button, buttons, open_buttons
from records.projects.models import find_places
from records.request import Request
from records.village.models import Village
from ui.paging import section

KEEPING = [
    actions.ADD_EVIDENCE,
    actions.ADD_PARTY,
    actions.AMEND,
    actions.REFER,
    court.CITE,
    court.RECORD_ORDER,
    actions.DISMISS,
    actions.REOPEN,
]


def orders_in_force(most: int | None = None) -> list[Measure]:
    found = list(in_force.stop_work_orders().select_related("violation__project").order_by("id")[:most])
    find_places(one.project for one in found)
    return found


def listed_appeals() -> QuerySet[Appeal]:
    every: QuerySet[Appeal] = Appeal.objects.select_related(
        "project", "appellant", "against", "variance__review__application"
    )
    return every.defer("against__html").prefetch_related("project__parcels")


class Overview(ListPage):
    title = "Enforcement"
    template_name = "violations/overview.html"
    empty = "There has been none. One opens from an inspection, a complaint or a project's page."
    sorts = {**ListPage.sorts, "first_day": ("By first day", "first_day")}
    columns = {
        "Violation": str,
        "Site": lambda one: one.project.place,
        "Description": lambda one: one.description,
        "Responsible": lambda one: "; ".join(map(str, one.responsible)),
        "First day": lambda one: one.first_day,
        "Corrected": lambda one: one.corrected_on,
        "Status": lambda one: one.get_state_display(),
    }

    def rows(self) -> QuerySet[Violation]:
        every: QuerySet[Violation] = Violation.objects.select_related("project").prefetch_related("project__parcels")
        return every

    def filters(self) -> dict[str, Choices]:
        return {"status": {state.value: (state.label, Q(state=state)) for state in State}}

    def context(self, rows: list[Violation]) -> dict[str, Any]:
        pending = listed_appeals().filter(state__in=PENDING).order_by("id")
        return {
            "complaints": section(self.request, "complaints", lambda most: complaints.waiting()[:most]),
            "dealt_with": complaints.Complaint.objects.exclude(closed_because="").order_by("-id")[:10],
            "orders": section(self.request, "orders", orders_in_force),
            "appeals": section(self.request, "appeals", lambda most: pending[:most]),
            "may_open": enforcers(self.request.village.pack()).includes(self.request.user),
            "year": timezone.localdate().year,
        }


def _work_buttons(village: Village, violation: Violation, user: User) -> list[Button]:
    if not (AUTHORIZE.is_in_step(violation) and AUTHORIZE.who(violation).includes(user)):
        return []
    return [
        Button(
            AUTHORIZE.route,
            f"Authorize {power.label.lower()}",
            reverse(AUTHORIZE.route, args=[violation.pk, key]),
            preconditions.unmet(village, violation, power),
        )
        for key, power in violation.powers.abatement.items()
    ]


def violation(request: Request, pk: int) -> HttpResponse:
    user, village = request.user, request.village
    found = fetch(Violation, pk, user)
    offered = [*moves.TAKING, *(moves.SANCTIONING if found.permit else ())]
    steps = buttons(offered, found, user) + _work_buttons(village, found, user)
    orders, evidence = found.court_orders.order_by("id"), found.evidence.order_by("id")
    context = {
        "violation": found,
        "project": found.project,
        "stops": stops_on(found.project),
        "owed": [one for one in owed(project=found.project, about=found.number) if user.is_staff or not one.owners],
        "steps": open_buttons([actions.CORRECT], found, user) + [step for step in steps if not step.obstacle],
        "blocked": [step for step in steps if step.obstacle],
        "keeping": buttons(KEEPING, found, user),
        "cure": cure_of(village, found) if found.state == "open" else None,
        "board_terms": board_terms(found),
        "unposted": user.is_staff
        and next((one for one in found.standing(Measure.Kind.STOP_WORK) if not one.is_served), None),
        "limit": preconditions.work_is_limited(village, found),
        "measures": [
            (
                one,
                open_buttons([moves.SERVE, moves.RETRACT], one, user),
                [(each, open_buttons([moves.TRACK, moves.STRIKE], each, user)) for each in one.served],
            )
            for one in found.measures.order_by("-id")
        ],
        "exposures": exposures(found),
        "citations": [
            (
                one,
                open_buttons([court.ADJUDGE, court.DISMISS, court.PAY, court.REOPEN], one, user),
                [(paid, open_buttons([court.STRIKE], paid, user)) for paid in one.payments.filter(struck=False)],
            )
            for one in found.citations.order_by("id")
        ],
        "court_orders": [
            (one, open_buttons([court.RECORD_END], one, user))
            for one in (orders if user.is_staff else orders.exclude(kind=CourtOrder.Kind.WARRANT))
        ],
        "evidence": evidence if user.is_staff else evidence.filter(staff_only=False),
        "appeals": found.project.appeals.order_by("-id"),
        "makes_packets": WORKING_STAFF.includes(user),
    }
    return render(request, "violations/violation.html", context)

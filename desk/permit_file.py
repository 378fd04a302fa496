"""An issued permit on one page: what is owed, by whom and when, and all that has happened under it."""

from django.http import Http404, HttpResponse
from django.shortcuts import render

from inspections.inventory import summaries
from inspections.site_log.actions import ENTER
from inspections.site_log.book import Book
from inspections.visits.actions import INSPECT
from inspections.visits.duties import VISIT
from inspections.visits.showing import deficiencies_for, visits_for
from permits.changes import moves as changes
from permits.guarantees.moves import DEMAND
from permits.issued import closing
from permits.issued.models import Permit
from permits.old_log.actions import TRACK
from permits.practices import actions as practices
from permits.review.standing import Standing
from permits.work import actions as work
from records.access import fetch
from records.deadlines.duties import owed
from records.holds import stops_on
from records.moves import buttons, open_buttons
from records.request import Request

ASKING = [ENTER, changes.EXTEND, changes.AMEND, changes.TRANSFER]
OFFICE = [changes.ORDER, practices.ADD, practices.HAND_OVER, closing.CLOSE_UNBUILT, closing.CLOSE_TRANSFERRED]


def permit_file(request: Request, pk: int) -> HttpResponse:
    user, village = request.user, request.village
    permit = fetch(Permit, pk, user)
    if not permit.stands:
        raise Http404
    standing, duties = Standing(permit.review, village, user), owed(project=permit.project, about=permit.number)
    may_give = permit.tracked and work.GIVE.is_in_step(permit) and work.GIVE.who(permit).includes(user, permit.project)
    own = [one for one in duties if one.owners and one.is_for(user)]
    others = [one for one in duties if not one.is_permittees and one not in own]
    context = {
        "permit": permit,
        "project": permit.project,
        "stops": stops_on(permit.project),
        "violations": permit.project.violations.filter(permit_kind=permit.review.permit_kind).order_by("-id"),
        "standing": standing,
        "own_duties": own,
        "others_owe": [one for one in others if user.is_staff or one.kind == VISIT],
        "can_give": list(work.offered(permit)) if may_give else [],
        "asking": buttons(ASKING, permit, user) if permit.tracked else [],
        "main_steps": open_buttons([INSPECT, closing.CLOSE] if permit.tracked else [TRACK], permit, user),
        "office": open_buttons(OFFICE, permit, user) + open_buttons([DEMAND], permit.review, user),
        "lacking": [] if permit.closed_on or not permit.tracked else closing.lacking(permit),
        "notices": [(one, open_buttons([work.STRIKE], one, user)) for one in reversed(permit.notices_given)],
        "changes": [
            (one, open_buttons([changes.DECIDE, changes.WITHDRAW, changes.LIFT], one, user))
            for one in permit.changes.order_by("-id")
        ],
        "visits": visits_for(permit, user),
        "deficiencies": deficiencies_for(permit, user),
        "book": Book(village, permit) if permit.life.log and permit.tracked else None,
        "practices": summaries(village, list(permit.practices.order_by("id"))),
        "plans": permit.review.plan.documents.order_by("-id"),
    }
    return render(request, "desk/permit.html", context)

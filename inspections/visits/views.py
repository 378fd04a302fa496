import uuid
from datetime import timedelta
from functools import cached_property
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import render
from django.utils import timezone

from inspections.site_log.actions import gauge_readers
from inspections.visits import actions, checklist, duties, forms
from inspections.visits.models import Observation, Visit, inspecting_url
from inspections.visits.showing import stopped_among
from ordinances import words
from permits.issued.models import Permit
from permits.practices.models import Practice
from records.access import STAFF
from records.deadlines.duties import owed
from records.deadlines.sweep import sweep
from records.documents import previews
from records.documents.trays import Tray
from records.move_page import OwnPage
from records.papers.images import draw_ahead
from records.request import Request
from records.strike_page import StrikePage
from ui.paging import PAGE, page_of, section

HORIZON = timedelta(days=45)
SHEETS = 4  # Of each file. A phone keeps these for when there is no signal.


@STAFF.only
def visits_due(request: Request) -> HttpResponse:
    sweep()
    listing = page_of(request, Permit.objects.unclosed().prefetch_related("review__application__project__parcels"))
    sites = [one for one in listing.rows if one.life.inspections]
    due = section(request, "due", lambda most: owed(kind=duties.VISIT, until=timezone.now() + HORIZON, most=most), PAGE)
    context = {
        "listing": listing,
        "due": due,
        "days": HORIZON.days,
        "stopped": stopped_among(dict.fromkeys(one.project for one in (*due, *sites))),
        "sites": [(one, actions.INSPECT.who(one).includes(request.user) and inspecting_url(one)) for one in sites],
        "reads_gauge": gauge_readers(request.village.pack()).includes(request.user),
    }
    return render(request, "visits/due.html", context)


@login_not_required
def worker(request: HttpRequest) -> FileResponse:
    """A service worker can look after only the pages under its own address, so this is not served as a static file."""
    script = (settings.ASSETS / "static" / "inspection-worker.js").open("rb")
    return FileResponse(script, content_type="text/javascript", headers={"Cache-Control": "no-cache"})


class VisitPage(OwnPage[Any]):
    form_class = forms.VisitForm
    template_name = "visits/inspect.html"
    button = "Finish and issue the report"
    done = "The report is issued."
    # The form may have waited on a phone for days. What the inspector saw is true whatever has happened since.
    minds_changes = False

    @cached_property
    def items(self) -> list[checklist.Item]:
        posted = [name for name, text in self.typed.items() if text] if self.typed else []
        answered = {name.rpartition("_")[2] for name in posted} | {
            name.rpartition("-")[2] for name in self.request.FILES
        }
        return checklist.items(self.subject, answered)

    def get(self, request: Request, **_: Any) -> HttpResponse:
        """It opens even when it cannot be filed, so that what a phone has kept can be read or discarded."""
        form = self.form(self.typed).unjudged() if self.typed else self.form()
        return self.show(form, refusal=self.blocked())

    def post(self, request: Request, **kwargs: Any) -> HttpResponse:
        """A phone deletes its copy of the visit only on an answer that says that this very visit is on file."""
        response = self._file(request, **kwargs)
        wants_receipt = request.headers.get("Accept") == "application/json"
        is_done = isinstance(response, HttpResponseRedirect)
        if wants_receipt and is_done and Visit.objects.filter(token=self.token).exists():
            return JsonResponse({"filed": self.token})
        return response

    def _file(self, request: Request, **kwargs: Any) -> HttpResponse:
        if repeated := self.repeated():
            return repeated
        if Visit.objects.filter(token=self.token).exists():
            self.token = uuid.uuid4().hex
            refusal = "This report was already filed, and you have changed it since. Finish again to file a second."
            return self.show(self.form(request.POST).unjudged(), refusal=refusal)
        if "all_photos" in request.POST:
            self.tray().remove()  # The device has sent every photo that it still wants.
        return super().post(request, **kwargs)

    def prepare(self) -> None:
        draw_ahead(self.tray().uploads())

    def tray(self) -> Tray:
        return actions.photo_tray(self.subject, self.token, self.items)

    def form_options(self) -> dict[str, Any]:
        return {"subject": self.subject, "items": self.items}

    def context(self) -> dict[str, Any]:
        permit, earlier = getattr(self.subject, "permit", self.subject), Visit.objects.of(self.subject)
        as_built = [one for notice in permit.notices_given for one in notice.documents.all() if notice.marks]
        return {
            "permit": permit,
            "practice": None if permit is self.subject else self.subject,
            "plans": [
                (one, range(1, min(previews.page_count(one), SHEETS) + 1))
                for one in (*as_built, *permit.review.plan.documents.order_by("-id"))
            ],
            "last": earlier.last(),
            "noted": earlier.exclude(private_note="").last(),
            "slots": self.files.slots() if self.files else [],
            "most_photos": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
        }

    def perform(self, **answers: Any) -> None:
        actions.inspect(self.subject, by=self.request.user, token=self.token, **answers)


class Inspect(VisitPage):
    model = Permit
    move = actions.INSPECT


class InspectPractice(VisitPage):
    model = Practice
    move = actions.INSPECT_PRACTICE
    title = "Maintenance inspection"


class Strike(StrikePage[Visit], OwnPage[Visit]):
    model = Visit
    move, action = actions.STRIKE, actions.strike
    follows = "It stays on file marked void, and its findings no longer count."

    def entry(self) -> str:
        return f"{self.subject}, {words.day(self.subject.day)}"


class DeficiencyPage(OwnPage[Observation]):
    model = Observation

    def context(self) -> dict[str, Any]:
        return {"lead": str(self.subject)}


class SayCorrected(DeficiencyPage):
    move, action = actions.SAY_CORRECTED, actions.say_corrected
    form_class = forms.CorrectedForm
    button = "Tell the village"
    done = "The village will check it."


class AllowTime(DeficiencyPage):
    move, action = actions.ALLOW_TIME, actions.allow_time
    form_class = forms.TimeForm

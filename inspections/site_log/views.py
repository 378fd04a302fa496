from functools import cached_property
from typing import Any

from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import timezone

from inspections import paper_kinds
from inspections.site_log import actions, forms
from inspections.site_log.book import Book
from inspections.site_log.models import LogEntry, Rainfall
from ordinances import words
from permits.issued.models import Permit
from permits.issued.page import PermitPage
from records.access import Who, fetch
from records.moves import open_buttons
from records.papers.issuing import page
from records.papers.rendering import to_pdf
from records.papers.views import pdf_response
from records.request import Request
from records.step_page import StepPage
from records.strike_page import StrikePage
from records.village.models import Village


def _book(request: Request, pk: int) -> Book:
    permit = fetch(Permit, pk, request.user)
    if not (permit.stands and permit.life.log):
        raise Http404
    return Book(request.village, permit)


def site_log(request: Request, pk: int) -> HttpResponse:
    book = _book(request, pk)
    moves = [actions.ENTER, actions.ENTER_RAIN, *[actions.EXCUSE] * bool(book.rains)]
    context = {
        "book": book,
        "permit": book.permit,
        "buttons": open_buttons(moves, book.permit, request.user),
        "reads_gauge": actions.gauge_readers(request.village.pack()).includes(request.user),
    }
    return render(request, "site_log/log.html", context)


def printed(village: Village, book: Book) -> str:
    title = f"Site erosion control log {book.permit}"
    return page(village, paper_kinds.SITE_LOG, title, book=book, project=book.permit.project, dated=timezone.now())


def printed_log(request: Request, pk: int) -> HttpResponseBase:
    """It is the permittee's own record as it stands, so the village does not keep it as an issued paper."""
    book = _book(request, pk)
    return pdf_response(request, lambda: to_pdf(printed(request.village, book)), f"site-log-{book.permit}.pdf")


class LogPage(PermitPage):
    done = "It is in the log."

    def back(self) -> str:
        return reverse("site_log", args=[self.subject.pk])

    @cached_property
    def book(self) -> Book:
        return Book(self.request.village, self.subject)

    def initial(self) -> dict[str, Any]:
        return {} if self.in_office else {"person": self.request.user.name}


class Enter(LogPage):
    move, action = actions.ENTER, actions.enter
    form_class = forms.EntryForm
    lead = "An entry cannot be changed afterwards. To mend one, add another."
    button = "Add it"
    minds_changes = False

    def initial(self) -> dict[str, Any]:
        phase = next((entry.phase for entry in reversed(self.book.entries) if entry.phase), "")
        kind = LogEntry.Kind.RAIN if self.book.uninspected_rains else LogEntry.Kind.WEEKLY
        return super().initial() | {"kind": kind, "phase": phase}


class EnterRain(LogPage):
    move, action = actions.ENTER_RAIN, actions.enter_rain
    form_class = forms.RainForm
    title = "Enter a rainfall on this site"
    minds_changes = False


class Excuse(LogPage):
    move, action = actions.EXCUSE, actions.excuse
    form_class = forms.NoRunoffForm
    lead = (
        "Only a rain that runs off while work is active calls for an inspection. The village reads what you say here."
    )

    def blocked(self) -> str:
        return super().blocked() or "No rain has called for an inspection." * (not self.book.rains)

    def form_options(self) -> dict[str, Any]:
        return {"rains": list(self.book.rains)[::-1]}


class GaugePage(StepPage[Rainfall]):
    minds_changes = False

    def allowed(self) -> Who:
        return actions.gauge_readers(self.request.village.pack())

    def back(self) -> str:
        return reverse("visits")


class EnterVillageRain(GaugePage):
    form_class = forms.VillageRainForm
    template_name = "site_log/village_rain.html"
    title = "Enter a rainfall on the whole village"
    lead = "If it is enough to call for an inspection, every site with work under way is told at once."

    def context(self) -> dict[str, Any]:
        return {"rainfalls": Rainfall.objects.filter(project=None, struck=False).order_by("-ended_at")[:10]}

    def perform(self, **answers: Any) -> None:
        sites = actions.enter_village_rain(by=self.request.user, **answers)
        self.done = f"The rain is entered. {words.counted(sites, 'site')} must now be inspected by the permittee."


class StrikeRain(StrikePage[Rainfall], GaugePage):
    title = "Strike this rainfall"
    follows = "It stays on file, and calls for no inspection."

    def entry(self) -> str:
        return str(get_object_or_404(Rainfall, pk=self.kwargs["pk"]))

    def perform(self, **answers: Any) -> None:
        actions.strike_rain(get_object_or_404(Rainfall, pk=self.kwargs["pk"]), by=self.request.user, **answers)

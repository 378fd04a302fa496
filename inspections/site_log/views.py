"""The site log's page and its printed copy, and the pages for adding entries and rainfall."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from decimal import Decimal
from functools import cached_property
from typing import Any

from django.contrib import messages
from django.db.models import Q
from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import timezone

from inspections import paper_kinds
from inspections.site_log import actions, forms
from inspections.site_log.book import Book
from inspections.site_log.models import LogEntry, Rainfall
from ordinances import words
from ordinances.wisconsin import local_day, start_of
from permits.issued.models import Permit
from permits.issued.page import PermitPage
from records.access import Who, fetch
from records.moves import open_buttons
from records.papers.issuing import page
from records.papers.rendering import to_pdf
from records.papers.views import pdf_response
from records.projects.models import Project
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
    moves = [actions.ENTER, actions.ENTER_RAIN]
    if book.rains:
        moves.append(actions.EXCUSE)
    context = {
        "book": book,
        "permit": book.permit,
        "buttons": open_buttons(moves, book.permit, request.user),
        "may_strike": not book.permit.closed_on and Who(book.permit.rules.roles("intake")).includes(request.user),
        "reads_gauge": actions.gauge_readers(request.village.pack()).includes(request.user),
    }
    return render(request, "site_log/log.html", context)


def printed(village: Village, book: Book) -> str:
    title = f"Site erosion control log {book.permit}"
    return page(village, paper_kinds.SITE_LOG, title, book=book, project=book.permit.project, dated=timezone.now())


def printed_log(request: Request, pk: int) -> HttpResponseBase:
    """The log as a PDF. It is the permittee's own record, so the village does not keep a copy as an issued paper."""
    book = _book(request, pk)
    return pdf_response(request, lambda: to_pdf(printed(request.village, book)), f"site-log-{book.permit}.pdf")


def ask_to_phone(request: Request, rain: Rainfall) -> None:
    """A letter would come after the time to inspect has run out."""
    names = [f"{letter.to.name} ({letter.to.phone or 'no number on file'})" for letter in actions.letters_about(rain)]
    if names:
        text = f"Phone {words.listed(names)} today. They have no e-mail, and their letter is in the print queue."
        messages.warning(request, text)


class LogPage(PermitPage):
    done = "The entry is added to the site log."

    def back(self) -> str:
        return reverse("site_log", args=[self.subject.pk])

    @cached_property
    def book(self) -> Book:
        return Book(self.request.village, self.subject)

    def initial(self) -> dict[str, Any]:
        if self.in_office:
            return {}
        return {"person": self.request.user.name}


class Enter(LogPage):
    move, action = actions.ENTER, actions.enter
    form_class = forms.EntryForm
    lead = "Entries cannot be edited. To correct one, add another that explains it, or ask the office to remove it."
    button = "Add this entry to the log"
    minds_changes = False
    previews = False

    def initial(self) -> dict[str, Any]:
        initial = super().initial()
        initial["kind"] = LogEntry.Kind.WEEKLY
        if self.book.uninspected_rains:
            initial["kind"] = LogEntry.Kind.RAIN
        initial["phase"] = self._latest_phase()
        return initial

    def _latest_phase(self) -> str:
        for entry in reversed(self.book.entries):
            if entry.phase:
                return entry.phase
        return ""


def _about_same_day(ended_at: datetime, project: Project | None) -> Iterator[str]:
    """A rain that is already on file for that day, on the whole village or on this site."""
    here = Rainfall.objects.filter(Q(project=None) | Q(project=project), struck=False)
    day = local_day(ended_at)
    earlier = here.filter(ended_at__gte=start_of(day), ended_at__lt=start_of(day + timedelta(days=1))).last()
    if earlier:
        where = "this site" if earlier.project_id else "the whole village"
        yield f"That day already has {earlier}, for {where}. Go on only if it rained again."


class EnterRain(LogPage):
    move, action = actions.ENTER_RAIN, actions.enter_rain
    form_class = forms.RainForm
    title = "Enter a rainfall on this site"
    minds_changes = False

    def doubts(self, answers: dict[str, Any]) -> Iterator[str]:
        return _about_same_day(answers["ended_at"], self.project)

    def follow_up(self) -> None:
        if self.in_office:
            ask_to_phone(self.request, Rainfall.objects.filter(project=self.project).latest("id"))


class Excuse(LogPage):
    move, action = actions.EXCUSE, actions.excuse
    form_class = forms.NoRunoffForm
    lead = (
        "You must inspect after a rain only if it runs off the site while work is active. "
        "If this rain did not, explain why here. Village staff can read your answer."
    )
    previews = False

    def blocked(self) -> str:
        if obstacle := super().blocked():
            return obstacle
        if not self.book.rains:
            return "No rain has required an inspection of this site."
        return ""

    def form_options(self) -> dict[str, Any]:
        return {"rains": list(reversed(self.book.rains))}


class GaugePage(StepPage[Rainfall]):
    minds_changes = False

    def allowed(self) -> Who:
        return actions.gauge_readers(self.request.village.pack())

    def back(self) -> str:
        return reverse("visits")


class EnterVillageRain(GaugePage):
    form_class = forms.VillageRainForm
    template_name = "site_log/village_rain.html"
    previews = True
    title = "Enter a rainfall on the whole village"
    lead = (
        "If there was enough rain to require an inspection, every permittee with work under way is told at once. "
        "One who has no e-mail gets a letter in the print queue, and you are shown whom to phone."
    )

    def context(self) -> dict[str, Any]:
        return {"rainfalls": Rainfall.objects.filter(project=None, struck=False).order_by("-ended_at")[:10]}

    def doubts(self, answers: dict[str, Any]) -> Iterator[str]:
        return _about_same_day(answers["ended_at"], None)

    def perform(self, *, ended_at: datetime, inches: Decimal, gauge: str) -> None:
        sites = actions.enter_village_rain(by=self.request.user, ended_at=ended_at, inches=inches, gauge=gauge)
        self.done = f"The rain is entered. {words.counted(sites, 'site')} must now be inspected by the permittee."

    def follow_up(self) -> None:
        ask_to_phone(self.request, Rainfall.objects.filter(project=None).latest("id"))


class StrikeRain(StrikePage[Rainfall], GaugePage):
    title = "Remove this rainfall as a mistake"
    follows = "The rainfall stays on file, but no longer requires an inspection."
    previews = True

    @cached_property
    def rain(self) -> Rainfall:
        return get_object_or_404(Rainfall, pk=self.kwargs["pk"])

    def entry(self) -> str:
        return str(self.rain)

    def concerned_project(self) -> Project | None:
        return self.rain.project

    def perform(self, *, reason: str) -> None:
        actions.strike_rain(self.rain, by=self.request.user, reason=reason)

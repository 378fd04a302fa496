"""Opening an issued paper, and working through the print queue."""

from collections.abc import Iterable, Iterator
from copy import copy
from datetime import date, timedelta
from functools import cached_property
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.db.models import Case, F, OuterRef, QuerySet, Subquery, When
from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache

from ordinances import words
from records.access import FRONT_OFFICE, fetch
from records.act import moment_on
from records.deadlines.kinds import KINDS
from records.deadlines.models import Deadline
from records.deadlines.sweep import sweep
from records.papers import actions, rendering
from records.papers.envelopes import ServiceRule, printed, service_rule
from records.papers.models import Delivery, Letter, Paper, VoidMark
from records.papers.responses import pdf_response as pdf_response
from records.projects.forms import StaffReasonForm
from records.refusals import Refusal
from records.request import Request
from records.step_page import StepPage
from ui import fields
from ui.forms import Form

AT_ONCE = 50
PRINTED_LATELY = timedelta(days=7)


def paper(request: Request, pk: int) -> HttpResponseBase:
    found = fetch(Paper, pk, request.user)
    if not Paper.objects.visible_to(request.user).filter(pk=pk).exists():
        raise Http404
    mark = VoidMark.objects.filter(paper=found).first()
    if mark and "as-written" not in request.GET:
        return render(request, "papers/void.html", {"paper": found, "mark": mark})
    return pdf_response(request, lambda: rendering.pdf_of(found), found.file_name)


def _letters() -> QuerySet[Letter]:
    return Letter.objects.select_related("paper__project", "to").defer("paper__html").order_by("id")


def _chosen(request: Request) -> QuerySet[Letter]:
    return _letters().filter(pk__in=[pk for pk in request.GET.getlist("letter") if pk.isdecimal() and len(pk) < 18])


def _page_for(route: str, letters: Iterable[Letter]) -> str:
    return reverse(route, query={"letter": [letter.pk for letter in letters]})


def _printed_in_vain() -> QuerySet[Letter]:
    """Letters that became void after they were printed. Their copies may still be in the clerk's tray."""
    lately = timezone.now() - PRINTED_LATELY
    return _letters().filter(printed_at__gt=lately, sent_at=None, paper__void_mark__isnull=False)[:AT_ONCE]


@never_cache  # Going back from the PDF must show what has just been printed.
@FRONT_OFFICE.only
def print_queue(request: Request) -> HttpResponse:
    sweep()
    grave = [name for name, kind in KINDS.items() if kind.consequence]
    running = Deadline.objects.open().filter(kind__in=grave, project=OuterRef("paper__project")).order_by("due_at")
    waiting = (
        _letters()
        .filter(pk__in=Letter.objects.waiting())
        .annotate(
            clock=Case(When(informs=True, then=Subquery(running.values("pk")[:1]))),
            due_at=Case(When(informs=True, then=Subquery(running.values("due_at")[:1]))),
        )
    )
    most_urgent_first = waiting.order_by(F("due_at").asc(nulls_last=True), "-informs", "paper__issued_at", "id")
    letters = list(most_urgent_first.prefetch_related("paper__project__parcels")[:AT_ONCE])
    clocks = Deadline.objects.in_bulk([letter.clock for letter in letters if letter.clock])
    rows = [(letter, clocks.get(letter.clock), service_rule(letter)) for letter in letters]
    unprinted = [letter for letter in letters if not letter.printed_at]
    context = {
        "rows": rows,
        "spoiled": _printed_in_vain(),
        "unprinted": len(unprinted),
        "print_the_rest": _page_for("print_letters", unprinted),
        "more": Letter.objects.waiting().count() - len(rows),
        "sent": _letters().filter(sent_at__isnull=False).order_by("-sent_at")[:10],
    }
    return render(request, "papers/queue.html", context)


@FRONT_OFFICE.only
def print_letters(request: Request) -> HttpResponseBase:
    sweep()
    letters = list(_chosen(request).filter(cancelled=False))
    if not letters:
        messages.warning(request, "Tick at least one letter that is still in the queue.")
        return redirect("print_queue")
    response = _to_print(request, letters)
    if response.status_code < HTTPStatus.BAD_REQUEST:
        actions.note_printed(letters)
    return response


def _to_print(request: Request, letters: list[Letter]) -> HttpResponseBase:
    if len(letters) == 1 and not letters[0].cover:
        return redirect(letters[0].paper)
    name = f"letters-{timezone.localdate()}.pdf"
    return pdf_response(request, lambda: rendering.merged(printed(request.village, letters)), name)


class DeliveryForm(Form):
    how = fields.Radios(label="How did it go out?", choices=fields.labelled(Delivery))
    day = fields.Day(label="When did it go out?", past=True, initial=timezone.localdate)
    reference = fields.Line(label="Tracking number, or who took it", required=False)

    def __init__(self, *args: Any, rule: ServiceRule | None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if rule:
            self.offer("how", dict(fields.labelled(rule.ways)))
            self.sometimes_needed = ["reference"]


class RecordSent(StepPage[Letter]):
    who = FRONT_OFFICE
    form_class = DeliveryForm
    template_name = "papers/record_sent.html"
    title = "Record what went out"
    button = "Record as sent"
    minds_changes = False
    previews = True

    def back(self) -> str:
        return reverse("print_queue")

    @cached_property
    def rules(self) -> dict[Letter, ServiceRule | None]:
        return {letter: service_rule(letter) for letter in _chosen(self.request)}

    @cached_property
    def letters(self) -> list[Letter]:
        """One that must be served has its own way and number, so it is never recorded along with others."""
        return [letter for letter, rule in self.rules.items() if not rule or len(self.rules) == 1]

    @property
    def rule(self) -> ServiceRule | None:
        return self.rules[self.letters[0]] if self.letters else None

    def blocked(self) -> str:
        if not self.rules:
            return "Tick at least one letter."
        if not self.letters:
            return "Each of those letters must be served in a way that the ordinance sets. Record them one at a time."
        return ""

    def refuse(self) -> HttpResponse:
        """A queue that was opened before the printing has nothing ticked. What is meant is what was printed."""
        in_hand = _letters().filter(pk__in=Letter.objects.waiting(), printed_at__isnull=False)[:AT_ONCE]
        if not self.rules and in_hand:
            return redirect(_page_for("record_sent", in_hand))
        return super().refuse()

    def doubts(self, answers: dict[str, Any]) -> Iterator[str]:
        """One letter alone was chosen on purpose, and may have been printed from its project's page."""
        yield from super().doubts(answers)
        if len(self.rules) == 1:
            return
        for letter in self.letters:
            if not letter.printed_at:
                yield f"“{letter}” has not been printed from the queue, so it may not have gone out."

    def form_options(self) -> dict[str, Any]:
        return {"rule": self.rule}

    def context(self) -> dict[str, Any]:
        apart = [(letter, rule) for letter, rule in self.rules.items() if letter not in self.letters]
        return {"letters": self.letters, "rule": self.rule, "apart": apart}

    def perform(self, *, how: str, day: date, reference: str) -> None:
        if not self.letters:
            raise Refusal(self.blocked())
        for letter in map(copy, self.letters):  # The page lists them again after a preview.
            actions.record_sent(letter, by=self.request.user, how=Delivery(how), at=moment_on(day), reference=reference)
        self.done = f"{words.counted(len(self.letters), 'letter')} recorded as sent."


class DropLetter(StepPage[Letter]):
    model = Letter
    who = FRONT_OFFICE
    form_class = StaffReasonForm
    title = "Do not send this letter"
    button = "Take the letter out of the queue"
    done = "The letter is out of the queue. A copy stays in the project's file."
    minds_changes = False
    previews = False

    def back(self) -> str:
        return reverse("print_queue")

    def context(self) -> dict[str, Any]:
        return {"lead": str(self.subject)}

    def perform(self, *, reason: str) -> None:
        actions.drop_letter(self.subject, by=self.request.user, reason=reason)

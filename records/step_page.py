"""A form that calls one action: once however often it is sent, and never over a change that its sender has not seen."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from records.access import Row
from records.form_page import FormPage
from records.history.models import Event, EventQuerySet, SentForm
from records.locking import locked
from records.lookups import by_key
from records.papers.previewing import preview_of
from records.papers.responses import pdf_response
from records.projects.models import Project
from records.refusals import AsksFirst, Refusal, TryLater
from records.remembering import reload
from records.request import Request
from records.village.middleware import as_try_later
from ui.forms import Form
from ui.questions import Questions, accepts_consequence

# What a higher app asks of every step that staff take, whichever app's page it is on.
MORE_DOUBTS: list[Callable[["StepPage[Any]", Form], Iterable[str]]] = []


class Stale(Exception):
    def __init__(self, changes: list[Event]) -> None:
        self.changes = changes


class StepPage(FormPage[Row]):
    done = "Saved."
    minds_changes = True
    # Whether staff get a Preview button. Unless a page says, they do wherever it is about a project.
    previews: bool | None = None

    def perform(self, *args: Any, **answers: Any) -> str | None:
        """Call the action, and perhaps say where to go next. A page names the form's answers as its own parameters."""
        raise NotImplementedError

    def doubts(self, answers: dict[str, Any]) -> Iterator[str]:
        """As `Form.doubts`, for what must be held against the page's subject."""
        yield from ()

    def concerned_project(self) -> Project | None:
        """The project that this step is about. A page that has no `model` says so here, if there is one."""
        return self.project

    def stays_in_office(self, answers: dict[str, Any]) -> bool:
        """Whether only staff will ever see what is typed and uploaded here. A form can also say so of single fields."""
        return False

    def all_doubts(self, form: Form) -> Iterator[str]:
        yield from form.doubts()
        yield from self.doubts(form.cleaned_data)
        if self.request.user.is_staff:
            for source in MORE_DOUBTS:
                yield from source(self, form)

    def prepare(self) -> None:
        """Do here whatever is slow, such as drawing photos or making a PDF. `perform` runs under the lock."""

    def follow_up(self) -> None:
        """Do here whatever is slow and comes after the action. The lock has been given up by then."""

    def post(self, request: Request, **kwargs: Any) -> HttpResponse:
        return self.repeated() or super().post(request, **kwargs)

    def submit(self, form: Form) -> HttpResponse:
        if not form.is_valid() or (self.files and self.files.errors):
            return self.show(form)
        questions = Questions.about(self.all_doubts(form))
        if not (self.is_preview or questions.are_answered(self.request.POST)):
            return self.show(form, questions=questions)
        try:
            self.prepare()
            if self.is_preview:
                return self.show_preview(form)
            with locked():
                if repeated := self.repeated():
                    return repeated
                self.refuse_if_stale()
                next_page = self.perform(**form.cleaned_data) or self.back()
                SentForm.objects.create(digest=self.digest(), led_to=next_page)
        except Stale as stale:
            self.seen = self.latest()
            return self.show(form, changes=stale.changes)
        except AsksFirst as question:
            return self.show(form, questions=replace(questions, consequence=question.message))
        except Refusal as refusal:
            form.add_error(refusal.field if refusal.field in form.fields else None, refusal.message)
            if isinstance(refusal, TryLater):
                return as_try_later(self.show(form), self.request, refusal)
            return self.show(form)
        self.follow_up()
        if self.done:
            messages.success(self.request, self.done)
        return redirect(next_page)

    @property
    def confirmed(self) -> bool:
        return self.is_preview or accepts_consequence(self.request.POST)

    @property
    def offers_preview(self) -> bool:
        if self.previews is None:
            return self.project is not None and self.request.user.is_staff
        return self.previews and self.request.user.is_staff

    @property
    def is_preview(self) -> bool:
        return "preview" in self.request.POST

    def show_preview(self, form: Form) -> HttpResponse:
        """The form again, with a list of what it would send, or else the PDF of one paper in that list."""
        if not self.offers_preview:
            raise Refusal("This step has no preview.")
        try:
            preview = preview_of(lambda: self.perform(**form.cleaned_data))
        finally:
            if self.model and self.project:
                reload(self.subject, self.project)  # They still hold what was rolled back.
        for number, draft in enumerate(preview.drafts, start=1):
            if self.request.POST["preview"] == str(number):
                return pdf_response(self.request, draft.pdf, "preview.pdf")
        return self.show(form, preview=preview)

    def history(self) -> EventQuerySet:
        user = self.request.user
        if self.project and not (user.is_staff or self.project.has_member(user)):
            return Event.objects.none()  # Someone with only a part in the project does not see its history.
        return Event.objects.filter(project=self.project).visible_to(user)

    def latest(self) -> int:
        return self.history().order_by("id").values_list("id", flat=True).last() or 0

    def refuse_if_stale(self) -> None:
        if not self.minds_changes:
            return
        since_opened = self.history().filter(id__gt=self.seen).for_display()
        changes = [event for event in since_opened if not event.is_quiet]
        if changes:
            raise Stale(changes)

    def digest(self) -> str:
        """Going back and sending other answers is a new request, so the answers count too."""
        answers = dict(self.request.POST.lists())
        for name in "csrfmiddlewaretoken", "seen":
            answers.pop(name, None)
        request = (self.request.user.pk, self.request.get_full_path(), self.token, sorted(answers.items()))
        return hashlib.sha256(repr(request).encode()).hexdigest()

    def repeated(self) -> HttpResponse | None:
        sent = by_key(SentForm, self.digest())
        if sent is None:
            return None
        messages.info(self.request, "That form had already been sent, so nothing was done twice.")
        return redirect(sent.led_to)

"""A form that calls one action: once however often it is sent, and never over a change that its sender has not seen."""

import hashlib
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from records.access import Row
from records.form_page import FormPage
from records.history.models import Event, EventQuerySet, SentForm
from records.locking import locked
from records.refusals import AsksFirst, Refusal, TryLater
from records.request import Request
from records.village.middleware import as_try_later
from ui.forms import Form


class Stale(Exception):
    def __init__(self, changes: list[Event]) -> None:
        self.changes = changes


class StepPage(FormPage[Row]):
    done = "Saved."
    minds_changes = True

    def perform(self, *args: Any, **answers: Any) -> str | None:
        """Call the action, and perhaps say where to go next. A page names the form's answers as its own parameters."""
        raise NotImplementedError

    def prepare(self) -> None:
        """Do here whatever is slow, such as drawing photos or making a PDF. `perform` runs under the lock."""

    def follow_up(self) -> None:
        """Do here whatever is slow and comes after the action. The lock has been given up by then."""

    def post(self, request: Request, **kwargs: Any) -> HttpResponse:
        return self.repeated() or super().post(request, **kwargs)

    def submit(self, form: Form) -> HttpResponse:
        if not form.is_valid() or (self.files and self.files.errors):
            return self.show(form)
        try:
            self.prepare()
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
            return self.show(form, question=question.message)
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
        return "confirmed" in self.request.POST

    def history(self) -> EventQuerySet:
        return Event.objects.filter(project=self.project).visible_to(self.request.user)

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
        sent = SentForm.objects.filter(digest=self.digest()).first()
        if sent is None:
            return None
        messages.info(self.request, "That form had already been sent, so nothing was done twice.")
        return redirect(sent.led_to)

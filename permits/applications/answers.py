"""Saving a page as it is typed, without writing over what someone else has saved there."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from accounts.models import User
from permits.applications.models import Answers, Application
from permits.applications.sections import Section
from records.access import Row
from records.form_page import FormPage
from records.refusals import Refusal
from ui.forms import Form


class SavedByAnother(Exception):
    def __init__(self, answers: Answers) -> None:
        self.answers = answers


def saved(application: Application, section: str) -> Answers:
    return application.answers.filter(section=section).first() or Answers(application=application, section=section)


def store(
    application: Application, section: str, typed: Mapping[str, str], *, by: User, seen: int | None, form: str
) -> None:
    """Inside an action. `form` is the token of the open form, which may save over its own earlier saves."""
    answers = saved(application, section)
    typed = {name: text.replace("\0", "") for name, text in typed.items() if text}
    if typed == answers.typed and answers.pk:
        return
    if seen is not None and seen != answers.revision and form != answers.saved_from:
        raise SavedByAnother(answers)
    answers.typed, answers.saved_by, answers.saved_from = typed, by, form
    answers.revision += 1
    answers.save()


class AnswersPage(FormPage[Row]):
    """htmx posts it whenever the typing pauses. Without JavaScript, its buttons save it."""

    autosaves = True

    def answers(self) -> Answers:
        raise NotImplementedError

    def save(self, typed: dict[str, str]) -> None:
        raise NotImplementedError

    def after_saving(self, form: Form) -> HttpResponse:
        raise NotImplementedError

    def latest(self) -> int:
        return self.answers().revision

    def form(self, data: QueryDict | None = None) -> Form:
        answers = self.answers()
        if data is None and answers.pk:
            return self.form_class(data=answers.typed, **self.form_options()).unjudged()
        return super().form(data)

    def submit(self, form: Form) -> HttpResponse:
        problem: dict[str, Any] = {}
        try:
            self.save(form.as_typed())
        except SavedByAnother as clash:
            problem = {"clash": clash.answers, "differences": self._differences(form, clash.answers)}
        except Refusal as refusal:
            problem = {"refusal": refusal.message}
        if self.request.headers.get("HX-Request"):
            return render(self.request, "ui/saved.html", problem)
        if problem:
            self.seen = self.latest()
            return self.show(form.unjudged(), **problem)
        if "later" in self.request.POST:
            return redirect(self.back())
        return self.after_saving(form)

    def _differences(self, mine: Form, answers: Answers) -> list[tuple[str, str]]:
        theirs, ours = self.form_class(data=answers.typed, **self.form_options()).spelled(), mine.spelled()
        return [(str(mine[name].label), text) for name, text in theirs.items() if text != ours[name]]


class SectionPage(AnswersPage[Row]):
    """One of several sections, named in the URL."""

    button = "Save and continue"

    def sections(self) -> dict[str, Section]:
        raise NotImplementedError

    def onward(self) -> str:
        raise NotImplementedError

    @cached_property
    def section(self) -> Section:
        if self.kwargs["section"] not in self.sections():
            raise Http404
        return self.sections()[self.kwargs["section"]]

    def form(self, data: QueryDict | None = None) -> Form:
        section = self.section
        self.title, self.form_class, self.template_name = section.title, section.form_class, section.template
        if data is None and not section.started and section.initial:
            return self.form_class(data=section.initial, **section.options).unjudged()
        return super().form(data)

    def form_options(self) -> dict[str, Any]:
        return self.section.options

    def after_saving(self, form: Form) -> HttpResponse:
        if "more_rows" in self.request.POST:
            return self.show(form.unjudged())
        return redirect(self.onward()) if form.is_valid() else self.show(form)

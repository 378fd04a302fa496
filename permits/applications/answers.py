"""Saving a page as it is typed, without writing over what someone else has saved there."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts.models import User
from permits.applications.models import Answers, Application
from permits.applications.sections import Section
from permits.plans.pages import PlanPages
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

    def store(self, key: str, typed: dict[str, str], **guard: Any) -> None:
        raise NotImplementedError

    def address_of(self, key: str) -> str:
        assert self.request.resolver_match
        return reverse(self.request.resolver_match.view_name, args=[self.subject.pk, key])

    def plans(self) -> list[PlanPages]:
        """As they are saved at this moment."""
        raise NotImplementedError

    def save(self, typed: dict[str, str]) -> None:
        self.store(self.section.key, typed, seen=self.seen, form=self.token)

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
        if not form.is_valid():
            return self.show(form)
        if "fill_peaks" in self.request.POST:
            return self._fill_peaks(form)
        return redirect(f"{self.request.path}#results" if "recompute" in self.request.POST else self.onward())

    def _fill_peaks(self, form: Form) -> HttpResponse:
        pages = next((one for one in self.plans() if self.section.key in [own.key for own in one.calculations]), None)
        if pages is None:
            raise Http404
        try:
            self.store(pages.figures.key, pages.with_recomputed_peaks())
        except Refusal as refusal:
            return self.show(form, refusal=refusal.message)
        messages.success(self.request, "The table of peaks now holds the recomputed figures.")
        return redirect(f"{self.address_of(pages.figures.key)}#id_peaks")

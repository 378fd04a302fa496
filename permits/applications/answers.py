"""Saving a page as it is typed, without writing over what someone else has saved there."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.cache import add_never_cache_headers

from accounts.models import User
from permits.applications.models import Answers, Application
from permits.applications.sections import Section
from permits.plans.figures import FiguresForm, TopicPage
from permits.plans.pages import PlanPages
from records.access import Row
from records.form_page import FormPage
from records.refusals import Refusal
from records.request import Request
from ui.forms import Form
from ui.questions import Questions

# In an address, this stands between a section's key and one of its pages: figures-stormwater--peak-flows.
PAGE_MARK = "--"
MOST_REMEMBERED = 50  # Confirmed doubts.


class SavedByAnother(Exception):
    """Someone else saved these answers after the form was opened."""

    def __init__(self, answers: Answers) -> None:
        self.answers = answers


def saved(application: Application, section: str) -> Answers:
    """The answers saved for this section, or else an empty row that is not saved yet."""
    return application.answers.filter(section=section).first() or Answers(application=application, section=section)


def store(
    application: Application, section: str, typed: Mapping[str, str], *, by: User, seen: int | None, form: str
) -> None:
    """Save a section as it was typed. Call this inside an action.

    `seen` is the section's revision when the form was opened, or None to save over whatever is there.
    `form` is the token of the open form, which may always save over its own earlier saves.
    """
    answers = saved(application, section)
    typed = {name: text.replace("\0", "") for name, text in typed.items() if text}
    if typed == answers.typed and answers.pk and answers.rested_on is None:
        return
    if seen is not None and seen != answers.revision and form != answers.saved_from:
        raise SavedByAnother(answers)
    answers.typed = typed
    answers.rested_on = None
    answers.saved_by = by
    answers.saved_from = form
    answers.revision += 1
    answers.save()


class AnswersPage(FormPage[Row]):
    """A form that htmx saves whenever the typing pauses. Without JavaScript, its buttons save it."""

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
            return self.form_of(answers).unjudged()
        return super().form(data)

    def form_of(self, answers: Answers) -> Form:
        """This page's form, holding what was saved."""
        return self.form_class(data=answers.typed, **self.form_options())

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
        """The label of each field that the other person answered differently, with their answer."""
        theirs = self.form_of(answers)
        my_answers = mine.spelled()
        differences = []
        for name, text in theirs.spelled().items():
            if text != my_answers.get(name, ""):  # They may have added rows to a table.
                differences.append((str(theirs[name].label), text))
        return differences


class RemembersTicks(FormPage[Row]):
    """For the pages of one draft or one revision, so that what a person has confirmed is not asked again."""

    @property
    def confirmed_key(self) -> str:
        return f"confirmed-{self.subject._meta.model_name}-{self.subject.pk}"

    @property
    def confirmed_doubts(self) -> list[str]:
        return list(self.request.session.get(self.confirmed_key, []))

    def unconfirmed(self, doubts: Iterable[str]) -> list[str]:
        return [doubt for doubt in doubts if doubt not in self.confirmed_doubts]

    def remember(self, questions: Questions) -> None:
        if questions.doubts:
            self.request.session[self.confirmed_key] = [*self.confirmed_doubts, *questions.doubts][-MOST_REMEMBERED:]


class SectionPage(AnswersPage[Row], RemembersTicks[Row]):
    """One section of a draft or of a revised plan, named in the URL.

    A long list of figures is shown one topic to a page, but is still saved as one section.
    """

    button = "Save and continue"
    route: str  # Of a section's own page.

    def sections(self) -> dict[str, Section]:
        raise NotImplementedError

    def onward(self) -> str:
        """Where to go once the whole section is saved."""
        raise NotImplementedError

    def store(self, key: str, typed: dict[str, str], *, seen: int | None = None, form: str = "") -> None:
        raise NotImplementedError

    def plans(self) -> list[PlanPages]:
        """The plans as they are saved at this moment."""
        raise NotImplementedError

    def doubts(self) -> Iterator[str]:
        """As `Form.doubts`, for what must be held against other sections. This one has just been saved."""
        yield from ()

    def address_of(self, key: str) -> str:
        return reverse(self.route, args=[self.subject.pk, key])

    def _address_of_topic(self, topic: TopicPage) -> str:
        return self.address_of(f"{self.section.key}{PAGE_MARK}{topic.slug}")

    @cached_property
    def section(self) -> Section:
        key, _, _ = self.kwargs["section"].partition(PAGE_MARK)
        if key not in self.sections() or self.sections()[key].url:
            raise Http404
        return self.sections()[key]

    @cached_property
    def topic(self) -> TopicPage | None:
        """The page of figures that the URL names, if it names one."""
        _, _, slug = self.kwargs["section"].partition(PAGE_MARK)
        if not slug:
            return None
        for topic in self.section.topic_pages:
            if topic.slug == slug:
                return topic
        raise Http404

    def topic_links(self) -> list[tuple[TopicPage, str]]:
        return [(topic, self._address_of_topic(topic)) for topic in self.section.topic_pages]

    def can_skip_ahead(self) -> bool:
        """Someone who has come back to change one figure need not go through every later page."""
        pages = self.section.topic_pages
        return self.section.done and self.topic in pages[:-1] and self.section.form.has_seen(pages[-1])

    def show(self, form: Form, **more: Any) -> HttpResponse:
        response = super().show(form, **more)
        if self.topic:
            # The pages share one revision, so a copy kept for the browser's Back button would be out of date.
            add_never_cache_headers(response)
        return response

    def get(self, request: Request, **kwargs: Any) -> HttpResponse:
        """The section's own address leads to its first page, or to the page with the `figure` that is asked for."""
        if self.typed or self.blocked() or self.topic or not self.section.topic_pages:
            return super().get(request, **kwargs)
        for topic in self.section.topic_pages:
            if request.GET.get("figure") in topic.keys:
                return redirect(self._address_of_topic(topic))
        return redirect(self._address_of_topic(self.section.topic_pages[0]))

    def form_options(self) -> dict[str, Any]:
        if self.topic:
            return self.section.options | {"page": self.topic}
        return self.section.options

    def form(self, data: QueryDict | None = None) -> Form:
        section = self.section
        self.title = section.title
        self.form_class = section.form_class
        self.template_name = section.template
        if self.topic:
            self.title = f"{section.title}, page {self.topic.number} of {len(section.topic_pages)}"
            if data is not None:
                return self.form_class(data=self.topic.merged(section.current, data.dict()), **self.form_options())
        if data is None and not section.started and section.initial:
            return self.form_class(data=section.initial, **self.form_options()).unjudged()
        return super().form(data)

    def save(self, typed: dict[str, str]) -> None:
        self.store(self.section.key, typed, seen=self.seen, form=self.token)

    def after_saving(self, form: Form) -> HttpResponse:
        pressed = self.request.POST
        if "more_rows" in pressed:
            return self.show(form.unjudged())
        if not form.is_valid():
            return self.show(form)
        questions = Questions.about(self.unconfirmed([*form.doubts(), *self.doubts()]))
        if not questions.are_answered(pressed):
            return self.show(form, questions=questions, form_is_kept=True)
        self.remember(questions)
        if "fill_peaks" in pressed:
            return self._fill_peaks(form)
        if "recompute" in pressed:
            return redirect(f"{self.request.path}#results")
        if self.topic:
            assert isinstance(form, FiguresForm)
            return self._after_topic(form)
        return redirect(self.onward())

    def _after_topic(self, form: FiguresForm) -> HttpResponse:
        """Go to the next page of figures. After the last, go back to any that is not finished, or else onward."""
        following = form.next_page()
        if following and "finish" not in self.request.POST:
            return redirect(self._address_of_topic(following))
        if unfinished := form.unfinished_page():
            messages.warning(self.request, f"“{unfinished.title}” has a missing or wrong answer. Finish it to go on.")
            return redirect(self._address_of_topic(unfinished))
        return redirect(self.onward())

    def _fill_peaks(self, form: Form) -> HttpResponse:
        plan = self._plan_being_calculated()
        try:
            self.store(plan.figures.key, plan.with_recomputed_peaks())
        except Refusal as refusal:
            return self.show(form, refusal=refusal.message)
        messages.success(self.request, "The table of peaks now holds the recomputed figures.")
        return redirect(f"{self.address_of(plan.figures.key)}?figure=peaks#id_peaks")

    def _plan_being_calculated(self) -> PlanPages:
        for plan in self.plans():
            for calculation in plan.calculations:
                if calculation.key == self.section.key:
                    return plan
        raise Http404

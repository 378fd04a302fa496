"""Filling in a draft."""

from functools import cached_property
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from permits.applications import actions, answers, drafting
from permits.applications.drafts import FILES, Draft
from permits.applications.forms import PlanForm, SubmissionForm
from permits.applications.models import Answers, Application
from permits.applications.offer import advice, offer
from permits.review.models import plan_rows
from records.access import MEMBERS, fetch
from records.documents.trays import Tray
from records.form_page import FormPage
from records.projects.models import Project
from records.refusals import Refusal
from records.step import Step
from records.village.middleware import Request
from ui.forms import Form


def start(request: Request) -> HttpResponse:
    if request.method == "POST":
        return redirect(drafting.start(by=request.user))
    return render(request, "applications/start.html", {"offers": offer(request.village)})


def task_list(request: Request, pk: int) -> HttpResponse:
    application = fetch(Application, pk, request.user)
    MEMBERS.require(request.user, application.project)
    if not application.is_draft:
        return redirect(application.project)
    return render(request, "applications/tasks.html", {"draft": Draft(application), "application": application})


@require_POST
def reapply(request: Request, pk: int) -> HttpResponse:
    project = fetch(Project, pk, request.user)
    try:
        return redirect(drafting.reapply(project, by=request.user))
    except Refusal as refusal:
        messages.warning(request, refusal.message)
        return redirect(project)


class DraftPage(FormPage[Application]):
    model = Application
    who = MEMBERS
    back_label = "Your application"

    @cached_property
    def draft(self) -> Draft:
        return Draft(self.subject)

    def blocked(self) -> str:
        return "" if self.subject.is_draft else "This application has been submitted."

    def back(self) -> str:
        return reverse("draft", args=[self.subject.pk])

    def context(self) -> dict[str, Any]:
        return {"caption": self.draft.name, "draft": self.draft}


class SectionPage(DraftPage, answers.AnswersPage[Application]):
    template_name = "applications/section.html"
    button = "Save and continue"

    def form(self, data: QueryDict | None = None) -> Form:
        self.key = self.kwargs["section"]
        if self.key not in self.draft.sections:
            raise Http404
        section = self.draft.sections[self.key]
        self.title, self.form_class = section.title, section.form_class
        if section.form_class is PlanForm:
            self.template_name = "applications/plan.html"
        return super().form(data)

    def form_options(self) -> dict[str, Any]:
        return self.draft.sections[self.key].options

    def initial(self) -> dict[str, Any]:
        return {"applicant_name": self.request.user.name, "applicant_email": self.request.user.email}

    def answers(self) -> Answers:
        return answers.saved(self.subject, self.key)

    def save(self, typed: dict[str, str]) -> None:
        drafting.save_section(self.subject, self.key, typed, by=self.request.user, seen=self.seen, form=self.token)

    def after_saving(self, form: Form) -> HttpResponse:
        return redirect(Draft(self.subject).after(self.key)) if form.is_valid() else self.show(form)


class FilesPage(DraftPage):
    title = "Your files"
    button = "Continue"

    def tray(self) -> Tray:
        return self.draft.tray

    def latest(self) -> int:
        return 0

    def submit(self, form: Form) -> HttpResponse:
        assert self.files
        for key, kind in self.draft.tray.kinds.items():
            if kind in self.draft.tray.missing():
                self.files.errors.setdefault(key, [f"Add the {kind.label.lower()}."])
        return self.show(form) if self.files.errors else redirect(self.draft.after(FILES))


class CheckAnswers(DraftPage, Step[Application]):
    form_class = SubmissionForm
    template_name = "applications/check.html"
    title = "Check your answers"
    button = "Submit the application"
    done = ""
    minds_changes = False

    def blocked(self) -> str:
        return super().blocked() or ("Finish each task first." if self.draft.unfinished else "")

    def form_options(self) -> dict[str, Any]:
        pack, rules = self.subject.pack, self.subject.rules
        clauses = [self.request.village.worded(pack, key, rules[key].right_of_entry) for key in rules]
        return {"right_of_entry": " ".join(f"{clause['text']} ({clause['cite']})" for clause in clauses)}

    def submit(self, form: Form) -> HttpResponse:
        if reason := self.blocked():
            messages.info(self.request, reason)
            return redirect(self.back())
        return super().submit(form)

    def context(self) -> dict[str, Any]:
        village, pack = self.request.village, self.subject.pack
        self.draft = Draft(self.subject)
        if self.draft.unfinished or not self.subject.is_draft:
            return super().context()
        details = self.draft.details()
        facts = pack.read_facts(details.facts)
        return super().context() | {
            "details": details.spelled(pack),
            "plans": {
                key: plan_rows(rules.plan_for(facts), self.draft.plan(key)) for key, rules in self.subject.rules.items()
            },
            "fee": sum(village.fee(key, timezone.localdate()) or 0 for key in self.subject.permits),
            "advice": advice(village, self.subject, details.facts),
        }

    def perform(self, **answers: Any) -> str:
        actions.submit(self.subject, by=self.request.user, seen=answers["revision"])
        return reverse("submitted", args=[self.subject.pk])


class Discard(DraftPage, Step[Application]):
    title = "Delete this draft?"
    lead = "Its answers and files will be deleted, for everyone with whom it is shared."
    button = "Delete the draft"
    warning_button = True
    done = "The draft is deleted."
    minds_changes = False

    def perform(self, **answers: Any) -> str:
        drafting.discard(self.subject, by=self.request.user)
        return reverse("my_applications")

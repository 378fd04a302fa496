"""The pages on which an applicant starts a draft, fills it in, checks it and submits it."""

from collections.abc import Iterator
from decimal import Decimal
from functools import cached_property
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from permits.applications import actions, answers, checklists, drafting
from permits.applications.doubts import about_section
from permits.applications.drafts import FILES, Draft
from permits.applications.forms import SubmissionForm
from permits.applications.models import Answers, Application
from permits.applications.offer import advice, offer, rights_of_entry
from permits.applications.sections import Section
from permits.plans.pages import PlanPages
from permits.reading import desks
from permits.review.models import plan_rows
from permits.screening.needs import latest_reviews
from permits.screening.questionnaire import answered
from records.access import MEMBERS, fetch
from records.documents.trays import Tray
from records.form_page import FormPage
from records.projects.models import Project
from records.refusals import Refusal
from records.request import Request
from records.step_page import StepPage
from ui.forms import Form


@login_not_required
def start(request: Request) -> HttpResponse:
    """Say what is needed to apply, and start a draft.

    Someone who brings answers from "Do I need a permit?" has just read all this, so their draft starts at once.
    So does that of someone who has chosen to draw their plan.
    They are probably new, so they are asked to create an account and not to sign in.
    """
    screened = answered(request.GET, request.village.pack()).as_typed()
    drawing = "draw" in request.GET
    if not request.user.is_authenticated:
        if screened or drawing:
            return redirect_to_login(request.get_full_path(), reverse("account_signup"))
        return redirect_to_login(request.get_full_path())
    if screened or drawing or request.method == "POST":
        try:
            application = drafting.start(by=request.user, screened=screened, drawing=drawing)
        except Refusal as refusal:
            messages.warning(request, refusal.message)
            return redirect("my_applications")
        return redirect("section", application.pk, "site")
    return render(request, "applications/start.html", {"offers": offer(request.village)})


def task_list(request: Request, pk: int) -> HttpResponse:
    application = fetch(Application, pk, request.user)
    MEMBERS.require(request.user, application.project)
    if not application.is_draft:
        return redirect(application.project)
    return render(
        request,
        "applications/tasks.html",
        {
            "draft": Draft(application),
            "application": application,
            "earlier": latest_reviews(application.project).values(),
        },
    )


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
        if not self.subject.is_draft:
            return "This application has been submitted."
        return ""

    def back(self) -> str:
        return reverse("draft", args=[self.subject.pk])

    def context(self) -> dict[str, Any]:
        return {"caption": self.draft.name, "draft": self.draft}


class DraftSection(DraftPage, answers.SectionPage[Application]):
    route = "section"

    def sections(self) -> dict[str, Section]:
        return self.draft.sections

    def initial(self) -> dict[str, Any]:
        return {"applicant_name": self.request.user.name, "applicant_email": self.request.user.email}

    def answers(self) -> Answers:
        return answers.saved(self.subject, self.section.key)

    def store(self, key: str, typed: dict[str, str], *, seen: int | None = None, form: str = "") -> None:
        drafting.save_section(self.subject, key, typed, by=self.request.user, seen=seen, form=form)

    def context(self) -> dict[str, Any]:
        cautions = []
        if self.section.stale:
            cautions.append(
                "You have changed other answers since you filled in this page. Check it, and save it again."
            )
        return super().context() | {"cautions": cautions} | desks.shown(self.subject, self.section, self.request.user)

    def tray(self) -> Tray | None:
        return self.draft.tray_beside(self.section.key)

    def after_saving(self, form: Form) -> HttpResponse:
        if self.files and self.files.errors:
            return self.show(form)
        return super().after_saving(form)

    def doubts(self) -> Iterator[str]:
        return about_section(Draft(self.subject), self.section.key, self.request.user)

    def plans(self) -> list[PlanPages]:
        return list(Draft(self.subject).plans.values())

    def onward(self) -> str:
        return Draft(self.subject).after(self.section.key)


class FilesPage(DraftPage):
    title = "Your files"
    button = "Continue"

    def tray(self) -> Tray:
        return self.draft.tray

    def latest(self) -> int:
        return 0

    def submit(self, form: Form) -> HttpResponse:
        assert self.files
        tray = self.draft.tray
        or_else = ""
        if tray.uploads().exists():
            or_else = ", or say which file it is inside"
        for key, kind in tray.kinds.items():
            if kind in tray.missing():
                self.files.errors.setdefault(key, [f"Add the {kind.label.lower()}{or_else}."])
        if self.files.errors:
            return self.show(form)
        return redirect(self.draft.after(FILES))


class CheckAnswers(DraftPage, StepPage[Application], answers.RemembersTicks[Application]):
    form_class = SubmissionForm
    template_name = "applications/check.html"
    title = "Check your answers"
    button = "Submit the application"
    done = ""
    minds_changes = False

    def blocked(self) -> str:
        if self.subject.is_draft and self.draft.unfinished:
            return "Finish each task first."
        return super().blocked()

    def form_options(self) -> dict[str, Any]:
        return {"owner_signs": actions.owner_signs(self.draft)}

    def submit(self, form: Form) -> HttpResponse:
        if reason := self.blocked():
            messages.info(self.request, reason)
            return redirect(self.back())
        return super().submit(form)

    def context(self) -> dict[str, Any]:
        village = self.request.village
        pack = self.subject.pack
        draft = Draft(self.subject)  # Read again, since a colleague may have changed it.
        self.draft = draft
        if draft.unfinished or not self.subject.is_draft:
            return super().context()

        plans = []
        for pages in draft.plans.values():
            contents = pages.contents()
            item_rows = plan_rows(pages.items.options["parts"], contents.items)
            plans.append((pages, item_rows, pack.known(contents.figures).spelled()))
        return super().context() | {
            "details": draft.details().spelled(pack),
            "plans": plans,
            "fee": self._total_fee(),
            "advice": advice(village, pack, draft.permits, draft.known),
            "entry": rights_of_entry(village, pack, draft.permits),
        }

    def _total_fee(self) -> Decimal:
        total = Decimal(0)
        for permit in self.draft.permits:
            line = self.request.village.fee_line(permit, timezone.localdate())
            if line:
                total += line.for_site(self.draft.known) or 0
        return total

    def doubts(self, answers: dict[str, Any]) -> Iterator[str]:
        """A page is saved as it is typed, so a person can leave it without having met its questions."""
        for key, section in self.draft.sections.items():
            yield from self.unconfirmed([*section.form.doubts(), *about_section(self.draft, key, self.request.user)])
        yield from desks.about_draft(self.draft, self.request.user)

    def prepare(self) -> None:
        self.printed = checklists.print_out(self.draft)

    def perform(self, *, entry: bool, told_online: bool, revision: int | None, signature: str = "") -> str:
        """The form has already insisted on `entry` and `told_online`."""
        actions.submit(self.subject, by=self.request.user, seen=revision, signature=signature, printed=self.printed)
        return reverse("submitted", args=[self.subject.pk])


class Discard(DraftPage, StepPage[Application]):
    title = "Delete this draft?"
    lead = "Its answers and files will be deleted, for everyone with whom it is shared."
    button = "Delete the draft"
    warning_button = True
    done = "The draft is deleted."
    minds_changes = False
    previews = False

    def perform(self) -> str:
        drafting.discard(self.subject, by=self.request.user)
        return reverse("my_applications")

"""The page on which a sketch is drawn, for a draft or for an answer to the village."""

from dataclasses import asdict
from functools import cached_property
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import FileResponse, Http404, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse

from ordinances.sketching import Mark
from permits.applications import answers
from permits.applications.applicant_views import DraftPage
from permits.applications.drafts import Draft
from permits.applications.models import Answers, Application
from permits.plans import versions
from permits.review.models import Review
from permits.review.steps.plan_work import REVISE
from permits.sketches import actions, drawing, surveys
from permits.sketches.board import Board, SketchForm
from permits.sketches.marks import CORNERS, DISTURBS, LOOKS
from records.access import MEMBERS, Row
from records.refusals import Refusal
from records.request import Request
from ui.forms import Form
from ui.questions import Questions

# In the order in which most people need them.
TOOLS: tuple[Mark, ...] = (
    "building",
    "disturbed",
    "slope",
    "fence",
    "pad",
    "pile",
    "inlet",
    "paving",
    "existing",
    "label",
    "lot",
)


class SketchPage(answers.AnswersPage[Row], answers.RemembersTicks[Row]):
    """The survey's photo is sent to this address and fetched from it, so both pass the page's own check."""

    who = MEMBERS
    form_class = SketchForm
    template_name = "sketches/page.html"
    title = "Draw your plan"
    button = "Save and continue"

    @property
    def place(self) -> actions.Place:
        raise NotImplementedError

    def onward(self) -> str:
        raise NotImplementedError

    def upload_instead(self) -> str:
        raise NotImplementedError

    @cached_property
    def board(self) -> Board:
        return self.place.board()

    def blocked(self) -> str:
        if self.place.is_offered:
            return ""
        return actions.NOT_OFFERED

    def answers(self) -> Answers:
        return answers.saved(self.board.application, self.board.key)

    def form(self, data: QueryDict | None = None) -> Form:
        if data is None:
            return SketchForm(self.board.current, board=self.board).unjudged()
        return SketchForm(data, board=self.board)

    def get(self, request: Request, **kwargs: Any) -> Any:
        if "photo" not in request.GET or self.blocked():
            return super().get(request, **kwargs)
        survey = self.board.survey(request.GET["photo"].replace("\0", ""))
        if survey is None:
            raise Http404
        try:
            picture = surveys.picture(survey)
        except Refusal as refusal:
            raise Http404 from refusal
        headers = {"Cache-Control": "private, max-age=3600"}
        return FileResponse(picture.open("rb"), content_type="image/jpeg", headers=headers)

    def post(self, request: Request, **kwargs: Any) -> HttpResponse:
        if "survey" in request.FILES:
            return self._add_survey()
        if self.blocked():
            if request.headers.get("HX-Request"):
                return render(request, "ui/saved.html", {"refusal": self.blocked()})
            return self.refuse()
        if "delete" in request.POST:
            actions.delete(self.place, by=request.user)
            return redirect(self.upload_instead())
        return super().post(request, **kwargs)

    def _add_survey(self) -> JsonResponse:
        if reason := self.blocked():
            return JsonResponse({"problem": reason})
        try:
            survey = surveys.add(self.board.application, self.request.FILES.getlist("survey")[0], by=self.request.user)
        except Refusal as refusal:
            return JsonResponse({"problem": refusal.message})
        return JsonResponse({"photo": survey.sha256})

    def save(self, typed: dict[str, str]) -> None:
        actions.save(self.place, typed.get("drawing", ""), by=self.request.user, seen=self.seen, form=self.token)

    def _differences(self, mine: Form, answers: Answers) -> list[tuple[str, str]]:
        return [("The sketch", "changed. Open this page in another tab to see their drawing")]

    def after_saving(self, form: Form) -> HttpResponse:
        self.board = self.place.board()
        form = self.form(self.request.POST)
        if not form.is_valid():
            return self.show(form)
        questions = Questions.about(self.unconfirmed(form.doubts()))
        if not questions.are_answered(self.request.POST):
            return self.show(form, questions=questions, form_is_kept=True)
        self.remember(questions)
        try:
            actions.finish(self.place, by=self.request.user, form=self.token)
        except Refusal as refusal:
            form.add_error(None, refusal.message)
            return self.show(form)
        disturbed = self.board.sketch.areas["disturbed"]
        messages.success(self.request, f"Your sketch is now a PDF to scale. It disturbs {disturbed:,} sq ft.")
        return redirect(self.onward())

    def context(self) -> dict[str, Any]:
        setup = {
            "looks": {kind: asdict(look) for kind, look in LOOKS.items()},
            "disturbs": DISTURBS,
            "county": asdict(self.board.county),
            "most": {
                "shapes": drawing.MOST_SHAPES,
                "corners": drawing.MOST_CORNERS,
                "cornersOfShape": max(CORNERS["outline"]),
                "feet": drawing.MOST_FEET,
                "bytes": settings.MAX_UPLOAD_BYTES,
            },
        }
        tools = [(kind, LOOKS[kind]) for kind in TOOLS]
        return super().context() | {"board": self.board, "setup": setup, "tools": tools}


class DraftSketch(DraftPage, SketchPage[Application]):
    @property
    def place(self) -> actions.Place:
        return actions.InDraft(self.subject)

    def blocked(self) -> str:
        return DraftPage.blocked(self) or SketchPage.blocked(self)

    def context(self) -> dict[str, Any]:
        return DraftPage.context(self) | SketchPage.context(self)

    def onward(self) -> str:
        return Draft(self.subject).after(self.board.key)

    def upload_instead(self) -> str:
        return Draft(self.subject).after("parties")


class RevisedSketch(SketchPage[Review]):
    model = Review
    back_label = "Revise the plan"

    @property
    def place(self) -> actions.Place:
        return actions.InRevision(self.subject)

    def blocked(self) -> str:
        return REVISE.obstacle(self.subject) or super().blocked()

    def back(self) -> str:
        if self.blocked():
            return super().back()
        return reverse("revision", args=[self.subject.pk])

    def context(self) -> dict[str, Any]:
        return super().context() | {"asked_for": self.subject.request}

    def onward(self) -> str:
        """A changed sketch can leave an item of the plan without its answer."""
        items = versions.revision(self.subject, in_office=False).items
        if items.done:
            return self.upload_instead()
        return reverse("revision_section", args=[self.subject.pk, items.key])

    def upload_instead(self) -> str:
        return reverse("answer", args=[self.subject.pk])

"""The reviewer's page, which shows the plan beside the ordinance's checklist."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts.models import User
from ordinances.permit_rules import PlanPart
from permits.applications.answers import AnswersPage
from permits.applications.models import Answers
from permits.plans import versions
from permits.plans.files import with_versions
from permits.review import checklist
from permits.review.all_steps import Place, moves_in
from permits.review.models import Review
from permits.review.standing import Standing
from permits.review.steps.plan_work import MARK, mark
from records.access import STAFF, fetch
from records.documents import previews
from records.documents.drawing.limits import CannotDraw
from records.documents.models import STAFF_FILES, Document
from records.request import Request
from ui.forms import Form


def viewer_context(request: Request, review: Review) -> dict[str, Any]:
    """The files that can be shown, and the file and page that the address asks for, or else the first of each."""
    documents = _documents_in_order(review, request.user)
    context: dict[str, Any] = {"review": review, "documents": documents, "shown": None, "sheets": [], "sheet": 1}
    if not documents:
        return context

    shown = documents[0]
    for document in documents:
        if str(document.pk) == request.GET.get("file"):
            shown = document
    context["shown"] = shown
    try:
        context["sheets"] = range(1, previews.Source.of(shown).count_pages() + 1)
    except CannotDraw as why:
        context["why_not"] = why
    for number in context["sheets"]:
        if str(number) == request.GET.get("page"):
            context["sheet"] = number
    return context


def _documents_in_order(review: Review, user: User) -> list[Document]:
    """The plan as it is now comes first, then the files that it replaced, then the others."""
    kinds = list(review.rules.files)

    def position(document: Document) -> tuple[bool, int, int, int]:
        kind = len(kinds)
        if document.kind in kinds:
            kind = kinds.index(document.kind)
        return document not in review.plan_files, kind, -document.version, document.pk

    # An amendment's sheets are in the plan, though they did not come with the application.
    documents = {*review.application.documents.all(), *review.plan_files}
    documents.update(review.project.documents.visible_to(user).filter(kind=STAFF_FILES, withdrawals=None))
    return sorted(with_versions(documents, review.application.reviews.all()), key=position)


def viewer(request: Request, pk: int) -> HttpResponse:
    """The viewer alone, so that turning a page leaves the checklist as it is."""
    review = fetch(Review, pk, request.user)
    STAFF.require(request.user)
    return render(request, "review/viewer.html", viewer_context(request, review))


class Workspace(AnswersPage[Review]):
    """All staff can read the checklist. Only the reviewer can fill it in."""

    model = Review
    who = STAFF
    form_class = checklist.ChecklistForm
    template_name = "review/workspace.html"
    title = "Review the plan"

    def form_options(self) -> dict[str, Any]:
        return {"parts": self.subject.plan_parts}

    def answers(self) -> Answers:
        return checklist.marks(self.subject)

    def save(self, typed: dict[str, str]) -> None:
        marks = {}
        if "rest_met" in self.request.POST:
            for part in self.subject.plan_parts:
                for item in part.items:
                    marks[f"mark_{item.key}"] = checklist.MET
            for item in checklist.to_confirm(self.subject):
                del marks[f"mark_{item.key}"]
        marks.update(typed)
        mark(self.subject, marks, by=self.request.user, seen=self.seen, form=self.token)

    def after_saving(self, form: Form) -> HttpResponse:
        """A decision's button saves the checklist, and then leads to that decision's page."""
        for move in moves_in(Place.DECISIONS):
            if self.request.POST.get("then") != move.route:
                continue
            obstacle = move.obstacle(self.subject)
            if not obstacle:
                return redirect(move.route, self.subject.pk)
            messages.warning(self.request, obstacle)
        return redirect(self.request.get_full_path())

    def _rows(self, form: Form) -> list[tuple[PlanPart, list[dict[str, Any]]]]:
        """Each part of the checklist, with each item beside the applicant's answer and the reviewer's fields."""
        parts = []
        for part, items in self.subject.plan_rows:
            rows = []
            for item, answer in items:
                rows.append(
                    {"item": item, "answer": answer, "mark": form[f"mark_{item.key}"], "note": form[f"note_{item.key}"]}
                )
            parts.append((part, rows))
        return parts

    def show(self, form: Form, **more: Any) -> HttpResponse:
        review = self.subject
        user = self.request.user
        return super().show(
            form,
            parts=self._rows(form),
            unconfirmed=checklist.unconfirmed(review),
            standing=Standing(review, self.request.village, user),
            can_mark=MARK.who(review).includes(user) and not MARK.obstacle(review),
            facts=review.known.spelled(),
            standards=review.standards_for(user),
            requirements=review.requirements.filter(withdrawn=False),
            versions=versions.changes(review)[:1],
            exchanges=review.notices.exclude(answered_at=None).order_by("-id"),
            **viewer_context(self.request, review),
            **more,
        )

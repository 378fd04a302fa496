"""The plan beside the ordinance's checklist."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from permits.applications.answers import AnswersPage
from permits.applications.models import Answers
from permits.plans import versions
from permits.review import actions, checklist, moves
from permits.review.models import Review
from permits.review.standing import Standing
from records.access import STAFF, fetch
from records.documents import previews
from records.projects.actions import STAFF_FILES
from records.request import Request
from ui.forms import Form


def viewer_context(request: Request, review: Review) -> dict[str, Any]:
    """The newest plan first, then earlier versions and other files."""
    kinds = list(review.rules.files)
    documents = sorted(
        [*review.application.documents.all(), *review.project.documents.filter(kind=STAFF_FILES)],
        key=lambda one: (kinds.index(one.kind) if one.kind in kinds else len(kinds), -one.version, one.pk),
    )
    shown = next((one for one in documents if str(one.pk) == request.GET.get("file")), next(iter(documents), None))
    pages = range(1, (previews.page_count(shown) if shown else 0) + 1)
    sheet = next((page for page in pages if str(page) == request.GET.get("page")), 1)
    return {"review": review, "documents": documents, "shown": shown, "sheets": pages, "sheet": sheet}


def viewer(request: Request, pk: int) -> HttpResponse:
    """The viewer alone, so that turning a page leaves the checklist as it is."""
    review = fetch(Review, pk, request.user)
    STAFF.require(request.user)
    return render(request, "review/viewer.html", viewer_context(request, review))


class Workspace(AnswersPage[Review]):
    """All staff can read it. Only the reviewer can mark it."""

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
        if "rest_met" in self.request.POST:
            items = [item for part in self.subject.plan_parts for item in part.items]
            typed = {f"mark_{item.key}": checklist.MET for item in items} | typed
        actions.mark(self.subject, typed, by=self.request.user, seen=self.seen, form=self.token)

    def after_saving(self, form: Form) -> HttpResponse:
        for move in moves.DECISIONS:
            if self.request.POST.get("then") == move.route:
                if not (obstacle := move.obstacle(self.subject)):
                    return redirect(move.route, self.subject.pk)
                messages.warning(self.request, obstacle)
        return redirect(self.request.get_full_path())

    def show(self, form: Form, **more: Any) -> HttpResponse:
        review, user = self.subject, self.request.user
        rows = [
            (part, [(item, said, form[f"mark_{item.key}"], form[f"note_{item.key}"]) for item, said in items])
            for part, items in review.plan_rows
        ]
        return super().show(
            form,
            rows=rows,
            standing=Standing(review, self.request.village, user),
            can_mark=moves.MARK.who(review).includes(user) and not moves.MARK.obstacle(review),
            facts=review.known.spelled(),
            standards=review.standards_for(user),
            requirements=review.requirements.filter(withdrawn=False),
            versions=versions.changes(review)[:1],
            exchanges=review.notices.exclude(answered_at=None).order_by("-id"),
            **viewer_context(self.request, review) | more,
        )

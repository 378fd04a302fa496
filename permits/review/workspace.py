"""The reviewer's page, which shows the plan beside the ordinance's checklist."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from ordinances.permit_rules import PlanPart
from permits.applications.answers import AnswersPage
from permits.applications.models import Answers
from permits.plan_room import advising
from permits.plan_room.room import Room
from permits.plans import versions
from permits.review import checklist
from permits.review.all_steps import Place, moves_in
from permits.review.models import Review
from permits.review.standing import Standing
from permits.review.steps.plan_work import MARK, mark
from records.access import STAFF, fetch
from records.moves import open_buttons
from records.request import Request
from ui.forms import Form


def viewer_context(request: Request, review: Review) -> dict[str, Any]:
    """The files that can be shown, and the file and page that the address asks for, or else the first of each."""
    room = Room(request, review)
    viewing = room.viewing
    context = {"review": review, "room": room, "viewing": viewing, "drawn": room.for_script()}
    page = viewing.sheet.page if viewing.sheet else 1
    sheets = range(1, len(viewing.sheets) + 1)
    return context | {"documents": viewing.documents, "shown": viewing.document, "sheets": sheets, "sheet": page}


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

    def _advice(self) -> dict[str, Any]:
        review, user = self.subject, self.request.user
        advice = advising.latest(review) if user.sees_notes else None
        return {
            "advice": advice,
            "may_withdraw_advice": advice and advising.office_of(advice).includes(user),
            "advice_buttons": open_buttons([advising.RECOMMEND, advising.ASK], review, user),
        }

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
            **self._advice(),
            **viewer_context(self.request, review),
            **more,
        )

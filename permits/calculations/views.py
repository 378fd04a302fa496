"""A plan's claimed figures beside the recomputed ones, as a page and as a PDF."""

import uuid
from typing import Any

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone

from permits import paper_kinds
from permits.calculations import raising, study_inputs
from permits.calculations.checked_study import CheckedStudy
from permits.calculations.findings import Source
from permits.calculations.forms import FORMS
from permits.calculations.other_storm import StormForm
from permits.calculations.peaks import Peaks
from permits.plan_room.comparing import READERS
from permits.plan_room.models import room_address
from permits.plans.actions import revising
from permits.review.models import Review
from records.access import fetch
from records.moves import open_buttons
from records.papers.issuing import page
from records.papers.rendering import to_pdf
from records.papers.views import pdf_response
from records.request import Request


def _storm_form(request: Request, review: Review) -> StormForm | None:
    for result in review.recomputed:
        if isinstance(result, CheckedStudy) or (isinstance(result, Peaks) and result.runs):
            return StormForm(request.GET, result)
    return None


def _shown(request: Request, review: Review) -> dict[str, Any]:
    inputs = list(study_inputs.tables(review.plan.calculations))
    for form in FORMS.values():
        inputs.extend(form.tables(review.plan.calculations))
    cautions = []
    for result in review.recomputed:
        if isinstance(result, CheckedStudy):
            cautions += result.cautions
    report_file = raising.report_file(review, request.user)
    if report_file and report_file not in review.plan_files:
        cautions.append(f"The site was read from “{report_file}”, which has since been replaced. Read the new report.")
    storm_form = _storm_form(request, review)
    return {
        "review": review,
        "project": review.project,
        "results": review.recomputed,
        "inputs": inputs,
        "findings": raising.listed(review, request.user),
        "cautions": cautions,
        "report_file": report_file,
        "other_storm": storm_form.storm() if storm_form else None,
    }


def calculations(request: Request, pk: int) -> HttpResponse:
    review = fetch(Review, pk, request.user)
    move = revising(review, request.user)
    may_enter = move.who(review).includes(request.user, review.project) and not move.obstacle(review)
    may_comment = bool(open_buttons([raising.RAISE], review, request.user))
    context: dict[str, Any] = {"may_enter": may_enter, "may_comment": may_comment, "token": uuid.uuid4().hex}
    context["storm_form"] = _storm_form(request, review)
    return render(request, "calculations/calculations.html", _shown(request, review) | context)


def in_the_report(request: Request, pk: int) -> HttpResponseBase:
    """Go to a figure in the plan room. Finding its place means reading the page, so that waits for the click."""
    review = fetch(Review, pk, request.user)
    READERS.require(request.user, review.project)
    document, number = raising.report_file(review, request.user), request.GET.get("page", "")
    if not (document and number.isdecimal() and len(number) < 6):
        return redirect("calculations", pk)
    source = Source(int(number), request.GET.get("figure", "")[:200], request.GET.get("node", "")[:200])
    _, place = raising.located(document, source)
    return redirect(room_address(pk, document.pk, source.page, look=str(place or "")))


def sheet(request: Request, pk: int) -> HttpResponseBase:
    review = fetch(Review, pk, request.user)
    title = f"Calculation sheet {review.number}"
    shown = _shown(request, review)
    html = page(request.village, paper_kinds.CALCULATION_SHEET, title, dated=timezone.now(), on_paper=True, **shown)
    return pdf_response(request, lambda: to_pdf(html), f"calculation-sheet-{review.number}.pdf")

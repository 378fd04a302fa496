"""A plan's claimed figures beside the recomputed ones, as a page and as a PDF."""

from typing import Any

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone

from permits import paper_kinds
from permits.calculations.forms import FORMS
from permits.plans.actions import revising
from permits.review.models import Review
from records.access import fetch
from records.papers.issuing import page
from records.papers.rendering import to_pdf
from records.papers.views import pdf_response
from records.request import Request


def _shown(review: Review) -> dict[str, Any]:
    inputs: list[dict[str, Any]] = []
    for form in FORMS.values():
        inputs.extend(form.tables(review.plan.calculations))
    return {"review": review, "project": review.project, "results": review.recomputed, "inputs": inputs}


def calculations(request: Request, pk: int) -> HttpResponse:
    review = fetch(Review, pk, request.user)
    move = revising(review, request.user)
    may_enter = move.who(review).includes(request.user, review.project) and not move.obstacle(review)
    return render(request, "calculations/calculations.html", _shown(review) | {"may_enter": may_enter})


def sheet(request: Request, pk: int) -> HttpResponseBase:
    review = fetch(Review, pk, request.user)
    title = f"Calculation sheet {review.number}"
    html = page(
        request.village, paper_kinds.CALCULATION_SHEET, title, dated=timezone.now(), on_paper=True, **_shown(review)
    )
    return pdf_response(request, lambda: to_pdf(html), f"calculation-sheet-{review.number}.pdf")

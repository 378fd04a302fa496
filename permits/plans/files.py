"""Telling a plan's present files from those that were replaced, wherever files are listed.

`Review.plan_files` says which files are the plan now, and `Review.plan.version` which version that is.
"""

from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet

from permits.plan_room.models import StampedCopy
from permits.plans.models import Plan
from permits.reading.files import KIND as REPORT
from permits.review.models import Review
from records.documents.models import Document
from ui.prebuilt import Gap, Prebuilt


def with_versions(documents: Iterable[Document], reviews: Iterable[Review]) -> list[Document]:
    """The documents, each marked with its place in these reviews' plans."""
    documents = list(documents)
    if not any(document.is_versioned for document in documents):
        return documents
    reviews = list(reviews)
    permit_kinds = [review.permit_kind for review in reviews]
    for review in reviews:
        whose = ""
        if permit_kinds.count(review.permit_kind) > 1:
            whose = f" of {review}"
        _mark(documents, review, whose)
    return documents


@Prebuilt
def _filings(review: Gap) -> QuerySet[Any, tuple[int, int]]:
    filings = Plan.documents.through.objects.filter(plan__review=review).order_by("plan__version")
    return filings.values_list("document", "plan__version")


def _mark(documents: list[Document], review: Review, whose: str) -> None:
    last_versions = dict(_filings(review))
    for document in documents:
        if document in review.plan_files:
            document.place = f"version {review.plan.version}{whose}"
        elif document.pk in last_versions:
            document.place = f"version {last_versions[document.pk]}{whose}, replaced"
        elif document.kind == StampedCopy.KIND:
            _mark_stamped(document, review)
        elif document.kind in (*review.rules.files, REPORT) and not document.place:
            document.place = "not part of the plan"  # Such as the sheets of an amendment that is not approved.


def _mark_stamped(document: Document, review: Review) -> None:
    if copy := review.stamped_copies.filter(document=document).first():
        document.place = "superseded" if copy.superseded else "current"


def place_of(document: Document) -> str:
    [marked] = with_versions([document], Review.objects.filter(application__project=document.project_id))
    return marked.place

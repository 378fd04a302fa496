"""A file of the plan with its comments as annotations, for the engineer's own PDF program."""

import shutil
import tempfile
from collections import Counter
from pathlib import PurePosixPath
from typing import Any

from django.contrib import messages
from django.http import FileResponse, Http404, HttpResponseBase
from django.shortcuts import redirect

from permits.plan_room.comparing import READERS
from permits.plan_room.listing import Listed, listed
from permits.review.models import Review
from records.access import fetch
from records.documents.drawing.limits import PDF, CannotDraw
from records.documents.drawing.places import PIN, Place
from records.documents.previews import Source
from records.request import Request

# Where a comment on the whole sheet is pinned. Each is a step below the last.
MARGIN, STEP = 0.03, 0.04


def marked_up(request: Request, pk: int, file: int) -> HttpResponseBase:
    """It has the comments that this person may see, so a reviewer's copy has those that are not sent yet."""
    review = fetch(Review, pk, request.user)
    READERS.require(request.user, review.project)
    rows = [row for row in listed(review, request.user) if row.comment.document_id == file]
    document = rows[0].comment.document if rows else None
    if document is None:
        raise Http404
    kept = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    try:
        with Source.of(document).copy("marked_up", _annotations(rows)) as pdf:
            shutil.copyfileobj(pdf, kept)
    except CannotDraw as why:
        messages.warning(request, f"“{document}” cannot be marked up, because {why}. The comments are listed here.")
        return redirect(review.plan_room_address)
    kept.seek(0)
    name = f"{PurePosixPath(document.name).stem} (comments).pdf"
    sandboxed = {"Content-Security-Policy": "sandbox"}
    return FileResponse(kept, as_attachment=True, filename=name, content_type=PDF, headers=sandboxed)


def _annotations(rows: list[Listed]) -> list[dict[str, Any]]:
    annotations = []
    in_margin: Counter[int] = Counter()
    for row in rows:
        comment = row.comment
        place = comment.spot
        if place is None:
            in_margin[comment.page] += 1
            down = min(MARGIN + STEP * in_margin[comment.page], 1 - MARGIN)
            place = Place(PIN, MARGIN, down, MARGIN, down)
        text = f"{comment.text} ({comment.cite})\n{row.status}"
        annotation = {"page": comment.page, "place": str(place), "number": row.number, "text": text}
        annotations.append(annotation | {"author": str(comment.by), "answer": comment.answer})
    return annotations

"""Downloading a file, or a picture of one of its pages, after a check of the person's access."""

from django.http import FileResponse, Http404
from django.shortcuts import get_object_or_404

from accounts.models import User
from records import heavy
from records.access import MEMBERS, WORKING_STAFF, fetch
from records.documents import missing, previews
from records.documents.models import STAFF_FILES, Document, SentFile, Upload
from records.request import Request


def document(request: Request, pk: int) -> FileResponse:
    return _download(visible_document(pk, request.user))


def document_page(request: Request, pk: int, page: int) -> FileResponse:
    shown = visible_document(pk, request.user)
    if not 1 <= page <= previews.page_count(shown, heavy.DRAWINGS):
        raise Http404
    image = previews.page_image(shown, page)
    if image is None:
        raise Http404
    return FileResponse(image.open("rb"), content_type="image/jpeg", headers={"Cache-Control": "private, max-age=3600"})


def upload(request: Request, pk: int) -> FileResponse:
    waiting = get_object_or_404(Upload, pk=pk)
    who = WORKING_STAFF if waiting.in_office else MEMBERS
    is_own = waiting.sent_by == request.user and not waiting.in_office
    if not (is_own or who.includes(request.user, waiting.project)):
        raise Http404
    return _download(waiting)


def visible_document(pk: int, user: User) -> Document:
    found = fetch(Document, pk, user)
    may_be_hidden = found.staff_only or found.kind == STAFF_FILES
    if may_be_hidden and not Document.objects.visible_to(user).filter(pk=pk).exists():
        raise Http404
    return found


def _download(sent: SentFile) -> FileResponse:
    """Always as an attachment, and sandboxed, so that nobody's file can run as our page."""
    return FileResponse(
        missing.opened(sent.file, sent.described),
        as_attachment=True,
        filename=sent.name,
        content_type=sent.content_type,
        headers={"Content-Security-Policy": "sandbox"},
    )

"""Deciding from a request's headers alone whether its body will be taken in.

A stranger's large body needs one of a few places, which all of a site's processes share. A known sender needs none.
"""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.log import log_response
from filelock import BaseFileLock

from accounts import strangers
from accounts.models import User
from records.documents import quota
from records.file_locks import first_free
from records.request import Request

MB = 2**20
SMALL = MB // 2  # Such a body stays in memory, so anyone may send it.
MOST_ANONYMOUS, PLACES = 32 * MB, 8  # A complaint's photo, with room to be told that it is too large.
MOST_UNPROVED, LARGE_PLACES = 256 * MB, 2  # One plan.
MOST_KNOWN = 2000 * MB  # Eight plans.
LEAST_TYPED = 2048  # What a form, or a file in it, counts for however short it is, since it still makes rows.
DECIDED = "siltline.admission"  # Where a server that has already decided says so, in the WSGI environment.

TOO_LARGE_ANONYMOUS = (
    f"Without signing in you can send {MOST_ANONYMOUS // MB} MB at once. "
    "Choose a smaller file or, if you were signed out, sign in again."
)
TOO_LARGE_UNPROVED = (
    f"Until your e-mail address is confirmed you can send {MOST_UNPROVED // MB} MB at once. Send one file at a time."
)
TOO_LARGE = f"You can send {MOST_KNOWN // MB} MB at once. Send fewer files at a time."
BUSY = "The site cannot take another large file just now. Try again in a few minutes, or send the form with no file."
TYPED_ENOUGH = (
    "Accounts with an unconfirmed e-mail address have saved as much as they may today. "
    "Confirm your address, try again tomorrow, or call the village office."
)


@dataclass(frozen=True)
class Admission:
    refusal: str = ""
    status: int = 200
    place: BaseFileLock | None = None

    def close(self) -> None:
        if self.place:
            self.place.release()


def is_known(sender: User | AnonymousUser) -> bool:
    return isinstance(sender, User) and not strangers.is_unproved(sender)


def admit(size: int, sender: User | AnonymousUser) -> Admission:
    """Close the answer once the body is no longer on the disk."""
    if size <= SMALL:
        return Admission()
    if is_known(sender):
        if size > MOST_KNOWN:
            return Admission(TOO_LARGE, 413)
        return Admission()
    if size > MOST_ANONYMOUS and not sender.is_authenticated:
        return Admission(TOO_LARGE_ANONYMOUS, 413)
    if size > MOST_UNPROVED:
        return Admission(TOO_LARGE_UNPROVED, 413)
    if not quota.disk_has_room_for_strangers(size):
        return Admission(BUSY, 503)
    if size > MOST_ANONYMOUS:
        return _in_one_of("large-body", LARGE_PLACES)
    return _in_one_of("body", PLACES)


def _in_one_of(name: str, places: int) -> Admission:
    place = first_free(name, places)
    if place is None:
        return Admission(BUSY, 503)
    return Admission(place=place)


class AdmissionMiddleware:
    """Nothing before this reads a body. Gunicorn leaves it unread too, and for waitress see siltline/server.py."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: Request) -> HttpResponse:
        admission = request.META.get(DECIDED) or admit(_size_of(request), request.user)
        with closing(admission):
            if admission.refusal:
                return _refuse(request, admission.refusal, admission.status)
            if request.method == "POST" and not _may_save(request):
                return _refuse(request, TYPED_ENOUGH, 429)
            return self.get_response(request)


def _size_of(request: HttpRequest) -> int:
    """As Django reads it. With no length, it reads no body."""
    try:
        return int(request.META.get("CONTENT_LENGTH", 0))
    except ValueError:
        return 0


def _may_save(request: Request) -> bool:
    """Whatever an unproved account types, on any page, comes out of one share. It can always confirm its address."""
    user = request.user
    if request.path.startswith("/accounts/") or not (user.is_authenticated and strangers.is_unproved(user)):
        return True
    typed = max(len(request.POST.urlencode()), LEAST_TYPED)
    files = sum(len(sent) for _, sent in request.FILES.lists())
    return strangers.TYPED_BYTES.take(user.email, typed + files * LEAST_TYPED)


def _refuse(request: Request, why: str, status: int) -> HttpResponse:
    if request.headers.get("HX-Request") and not request.user.is_authenticated:
        return HttpResponse(status=401)  # As for a smaller request whose sign-in has lapsed.
    response = render(request, "errors/not_taken.html", {"why": why}, status=status)
    # Django would log any 503 as an error, unless it has been logged already.
    log_response("Did not take a request: %s", why, response=response, request=request, level="warning")
    return response

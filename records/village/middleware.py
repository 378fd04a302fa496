"""Puts the village on every request, and answers with a plain page when the site is not set up, busy or down."""

import logging
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.log import log_response

from accounts.models import User
from accounts.sealing import CannotUnseal
from records.access import ADMINISTRATOR
from records.deadlines import date_check
from records.documents.missing import MissingFile
from records.lookups import by_key
from records.refusals import TryLater
from records.request import Request
from records.village.models import Village

logger = logging.getLogger(__name__)
BEFORE_SET_UP = ("/healthz", "/link/setup/")
RETRY_SECONDS = 5


class VillageMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: Request) -> HttpResponse:
        if not request.path.startswith(BEFORE_SET_UP):
            try:
                village = by_key(Village, 1)  # A constraint allows no other key.
            except (OperationalError, InterfaceError) as error:
                return _unavailable(error)
            if village is None:
                status = 200 if request.path == "/" else 503
                return render(request, "village/not_set_up.html", status=status)
            request.village = village
        return self.get_response(request)

    def process_exception(self, request: Request, error: Exception) -> HttpResponse | None:
        if isinstance(error, TryLater):
            return _try_later(request, error)
        if isinstance(error, CannotUnseal):
            return render(request, "errors/cannot_unseal.html", {"why": error}, status=409)
        if isinstance(error, MissingFile):
            return render(request, "errors/missing_file.html", {"name": error}, status=404)
        if isinstance(error, OperationalError | InterfaceError):
            return _unavailable(error)
        return None


def _try_later(request: Request, refusal: TryLater) -> HttpResponse:
    return as_try_later(render(request, "errors/try_later.html", {"why": refusal.message}), request, refusal)


def as_try_later(response: HttpResponse, request: Request, refusal: TryLater) -> HttpResponse:
    """Mark a response so that a browser's script, or a phone, knows to send the same request again."""
    response.status_code = 503
    response["Retry-After"] = str(RETRY_SECONDS)
    # Django would log any 503 as an error, unless it has been logged already.
    log_response("Asked to try later: %s", refusal.message, response=response, request=request, level="warning")
    return response


def _unavailable(error: Exception) -> HttpResponse:
    """The page for a failed database. It is rendered without the request, whose user and village need the database."""
    logger.error("The database failed", exc_info=error)
    is_full = "disk is full" in str(error) or "No space" in str(error)
    page = render_to_string("errors/unavailable.html", {"is_full": is_full})
    return HttpResponse(page, status=503, headers={"Retry-After": "30"})


def village_context(request: HttpRequest) -> dict[str, Any]:
    """What every template is given: the village, and any doubt about the server's date."""
    village = getattr(request, "village", None)
    context = {"village": village, "demo": settings.DEMO}
    if village is None:
        return context
    doubt = date_check.doubt(village)
    if doubt:
        user = getattr(request, "user", None)
        context["date_doubt"] = doubt
        context["may_confirm_date"] = isinstance(user, User) and ADMINISTRATOR.includes(user)
    return context

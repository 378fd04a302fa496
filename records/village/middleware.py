import logging
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from records.request import Request
from records.village.models import Village

logger = logging.getLogger(__name__)
BEFORE_SET_UP = ("/healthz", "/link/setup/")


class VillageMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: Request) -> HttpResponse:
        if not request.path.startswith(BEFORE_SET_UP):
            try:
                village = Village.objects.first()
            except (OperationalError, InterfaceError) as error:
                return _unavailable(error)
            if village is None:
                return render(request, "village/not_set_up.html", status=200 if request.path == "/" else 503)
            request.village = village
        return self.get_response(request)

    def process_exception(self, request: Request, error: Exception) -> HttpResponse | None:
        return _unavailable(error) if isinstance(error, OperationalError | InterfaceError) else None


def _unavailable(error: Exception) -> HttpResponse:
    """It is drawn without the request, whose person and village would need the database."""
    logger.error("The database failed", exc_info=error)
    page = render_to_string(
        "errors/unavailable.html", {"is_full": "disk is full" in str(error) or "No space" in str(error)}
    )
    return HttpResponse(page, status=503, headers={"Retry-After": "30"})


def village_context(request: HttpRequest) -> dict[str, Any]:
    return {"village": getattr(request, "village", None), "demo": settings.DEMO}

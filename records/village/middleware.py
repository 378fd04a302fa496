from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.models import User
from records.village.models import Village

BEFORE_SET_UP = ("/healthz", "/link/setup/")


class Request(HttpRequest):
    """A request as a signed-in view receives it."""

    user: User
    village: Village


class VillageMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: Request) -> HttpResponse:
        if not request.path.startswith(BEFORE_SET_UP):
            village = Village.objects.first()
            if village is None:
                return render(request, "village/not_set_up.html", status=200 if request.path == "/" else 503)
            request.village = village
        return self.get_response(request)


def village_context(request: HttpRequest) -> dict[str, Any]:
    return {"village": getattr(request, "village", None), "demo": settings.DEMO}

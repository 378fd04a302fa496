"""Answering a request with a PDF."""

import io
import logging
from collections.abc import Callable
from typing import cast

from django.http import FileResponse, HttpResponse
from django.shortcuts import render

from records.papers.typesetting import CannotRender
from records.request import Request

logger = logging.getLogger(__name__)


def pdf_response(request: Request, make: Callable[[], bytes], name: str) -> HttpResponse:
    try:
        # To its callers it is a response like any other.
        return cast(HttpResponse, FileResponse(io.BytesIO(make()), filename=name, content_type="application/pdf"))
    except CannotRender:
        logger.exception("Could not render %s", name)
        return render(request, "errors/cannot_render.html", status=503)

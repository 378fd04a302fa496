"""Serving styles and scripts compressed. There are few of them, so nothing is collected or prepared at start-up."""

from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from whitenoise.middleware import WhiteNoiseMiddleware

TEXT = ("text/", "image/svg", "application/json")


class CompressedStaticFilesMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    def serve(self, static_file: Any, request: HttpRequest) -> HttpResponseBase:
        response: HttpResponseBase = super().serve(static_file, request)
        is_whole_file = request.method == "GET" and response.status_code == 200
        if not (is_whole_file and response["Content-Type"].startswith(TEXT)):
            return response
        # Compressing would weaken the tag, and WhiteNoise matches no weak tag. Browsers then ask by date instead.
        del response["ETag"]
        return GZipMiddleware(self.get_response).process_response(request, response)

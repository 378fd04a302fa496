"""Lays out HTML as PDF, one request after another, until its standard input closes.

It runs as a process of its own, at a low priority, because WeasyPrint would otherwise hold Python's interpreter and
slow every page. A request is a pickle of (html, stylesheet's path, images by address). The answer is a pickle of the
PDF's bytes, or of a string that says what went wrong.
"""

import logging
import os
import pickle
import signal
import sys
from functools import cache
from typing import Any


class ImageErrors(logging.Handler):
    """WeasyPrint only logs an image that it cannot use, and leaves a gap where it would have been."""

    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        if "image" in str(record.msg):
            self.messages.append(record.getMessage()[:300])


@cache
def stylesheet(path: str) -> Any:
    import weasyprint

    return weasyprint.CSS(filename=path)


def lay_out(html: str, style: str, images: dict[str, bytes]) -> bytes:
    # Imported here, so that a computer without Pango gets an answer that says so.
    import weasyprint
    from weasyprint.urls import URLFetcher, URLFetcherResponse

    class GivenImagesOnly(URLFetcher):  # type: ignore[misc]
        def fetch(self, url: str, headers: Any = None) -> Any:
            if url in images:
                return URLFetcherResponse(url, images[url])
            return super().fetch(url, headers)

    errors = ImageErrors()
    logging.getLogger("weasyprint").handlers = [errors]
    document = weasyprint.HTML(string=html, url_fetcher=GivenImagesOnly(allowed_protocols=["data"]))
    pdf = bytes(document.write_pdf(stylesheets=[stylesheet(style)], pdf_variant="pdf/ua-1"))
    if errors.messages:
        raise ValueError(errors.messages[0])
    return pdf


def serve() -> None:
    requests, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr  # Whatever a library prints must not mix with the answers.
    while True:
        try:
            request = pickle.load(requests)
        except EOFError:
            return
        try:
            answer: bytes | str = lay_out(*request)
        except Exception as error:
            answer = str(error) or type(error).__name__
        pickle.dump(answer, answers)
        answers.flush()


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    logging.getLogger("fontTools").setLevel(logging.ERROR)
    if hasattr(os, "nice"):
        os.nice(10)
    serve()

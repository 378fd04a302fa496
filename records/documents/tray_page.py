"""A tray as part of a page: it takes the request's files one by one, and has a result for each."""

from typing import Any

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import render

from records.documents import receiving
from records.documents.trays import Tray
from records.refusals import Refusal
from records.request import Request


class TrayOnPage:
    accepted = receiving.ACCEPTED_IN_WORDS

    def __init__(self, tray: Tray) -> None:
        self.tray = tray
        self.errors: dict[str, list[str]] = {}
        self.limit, self.limit_in_words = settings.MAX_UPLOAD_BYTES, receiving.limit_in_words()

    def take(self, request: Request) -> None:
        for kind in self.tray.kinds:
            for file in request.FILES.getlist(f"files-{kind}"):
                try:
                    self.tray.add(file, kind=kind, by=request.user)
                except Refusal as refusal:
                    self.errors.setdefault(kind, []).append(refusal.message)
        for upload in self.tray.uploads():
            if request.POST.get("tray") == f"remove-{upload.pk}":
                self.tray.remove(upload.pk)

    def slots(self) -> list[dict[str, Any]]:
        uploads = list(self.tray.uploads())
        return [
            {
                "key": key,
                "kind": kind,
                "uploads": [upload for upload in uploads if upload.kind == key],
                "errors": self.errors.get(key, []),
            }
            for key, kind in self.tray.kinds.items()
        ]

    def fragment(self, request: Request) -> HttpResponse:
        return render(request, "documents/tray.html", {"files": self})

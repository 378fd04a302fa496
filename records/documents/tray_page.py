"""A tray as part of a page: it takes the request's files one by one, and has a result for each."""

from typing import Any

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import render

from records.documents import receiving
from records.documents.trays import Tray
from records.request import Request


class TrayOnPage:
    accepted = receiving.ACCEPTED_IN_WORDS

    def __init__(self, tray: Tray) -> None:
        self.tray = tray
        self.errors: dict[str, list[str]] = {}
        self.limit, self.limit_in_words = settings.MAX_UPLOAD_BYTES, receiving.limit_in_words()

    def take(self, request: Request) -> None:
        sent = [(kind, file) for kind in self.tray.kinds for file in request.FILES.getlist(f"files-{kind}")]
        for kind, refusal in self.tray.add_all(sent, by=request.user):
            self.errors.setdefault(kind, []).append(refusal.message)
        for slot in self.slots() if self.tray.shares else ():
            if (chosen := request.POST.get(f"inside-{slot['key']}")) is not None:
                self.tray.point(slot["key"], next((one for one in slot["holders"] if str(one.pk) == chosen), None))
        for upload in self.tray.uploads():
            if request.POST.get("tray") == f"remove-{upload.pk}":
                self.tray.remove(upload.pk)

    def slots(self) -> list[dict[str, Any]]:
        """`holders` are the files that a required item with no file of its own could be inside."""
        pointers = self.tray.pointers() if self.tray.shares else {}
        uploads = [upload for upload in self.tray.uploads() if upload not in pointers]
        slots = []
        for key, kind in self.tray.kinds.items():
            own = [upload for upload in uploads if upload.kind == key]
            inside = next((holder for pointer, holder in pointers.items() if pointer.kind == key), None)
            may_point = self.tray.shares and (inside or (kind.required and not own))
            slots.append(
                {
                    "key": key,
                    "kind": kind,
                    "uploads": own,
                    "errors": self.errors.get(key, []),
                    "holders": [upload for upload in uploads if may_point and upload.kind != key],
                    "inside": inside,
                }
            )
        return slots

    def layout(self) -> dict[str, Any]:
        slots = self.slots()
        folded = [slot for slot in slots if slot["key"] in self.tray.folded]
        in_use = any(slot["uploads"] or slot["errors"] for slot in folded)
        return {"shown": [slot for slot in slots if slot not in folded], "folded": folded, "in_use": in_use}

    def fragment(self, request: Request) -> HttpResponse:
        return render(request, "documents/tray.html", {"files": self})

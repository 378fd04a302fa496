"""The Mail page, on which staff see what was sent and deal with what could not be."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from records import jobs
from records.access import STAFF, WORKING_STAFF
from records.mail.models import Message
from records.mail.outbox import SHELF_LIFE
from records.request import Request
from ui.paging import page_of


@STAFF.only
def outbox(request: Request) -> HttpResponse:
    mail = Message.objects.select_related("paper").defer("paper__html")
    failing = mail.filter(pk__in=Message.objects.failing()).order_by("id")[:50]
    return render(
        request,
        "mail/outbox.html",
        {
            "failing": failing,
            "listing": page_of(request, mail),
            "may_resolve": WORKING_STAFF.includes(request.user),
        },
    )


@require_POST
@WORKING_STAFF.only
def resolve_failure(request: Request, pk: int) -> HttpResponse:
    message = get_object_or_404(Message, pk=pk)
    unsent, now = Message.objects.failing().filter(pk=pk), timezone.now()
    if "dismiss" in request.POST:
        unsent.update(dismissed=True, next_try_at=None)
        messages.success(request, f"The message to {message.to} will not be sent.")
    else:
        unsent.update(error="", next_try_at=now, stale_at=now + SHELF_LIFE)
        jobs.nudge()
        messages.success(request, f"Trying the message to {message.to} again.")
    return redirect("outbox")

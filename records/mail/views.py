"""The Mail page, on which staff see what was sent and deal with what could not be."""

import re

from django.contrib import messages
from django.db.models import Case, When
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from records.access import ADMINISTRATOR, STAFF, WORKING_STAFF
from records.mail import following_up
from records.mail.models import Message
from records.refusals import Refusal
from records.request import Request
from ui.paging import page_of


@STAFF.only
def outbox(request: Request) -> HttpResponse:
    mail = Message.objects.select_related("paper").defer("paper__html")
    failing = mail.filter(pk__in=Message.objects.failing()).select_related("project", "party").order_by("id")
    # A task leads to its own message, which may lie beyond those that are listed.
    asked_for = request.GET.get("message", "")
    if re.fullmatch(r"[0-9]{1,18}", asked_for):
        failing = failing.order_by(Case(When(pk=asked_for, then=0), default=1), "id")
    return render(
        request,
        "mail/outbox.html",
        {
            "failing": failing[:50],
            "administers": ADMINISTRATOR.includes(request.user),
            "listing": page_of(request, mail),
            "may_resolve": WORKING_STAFF.includes(request.user),
        },
    )


@require_POST
@WORKING_STAFF.only
def resolve_failure(request: Request, pk: int) -> HttpResponse:
    message = get_object_or_404(Message, pk=pk)
    try:
        if "dismiss" in request.POST:
            following_up.dismiss(message)
            messages.success(request, f"The message to {message.to} will not be sent.")
        elif "by_letter" in request.POST:
            following_up.send_by_letter(message, by=request.user)
            messages.success(request, f"“{message.paper}” is in the print queue.")
        else:
            following_up.send_again(message)
            messages.success(request, f"The message to {message.corrected_address or message.to} will be tried again.")
    except Refusal as refusal:
        messages.error(request, refusal.message)
    return redirect("outbox")

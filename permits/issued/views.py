"""The public pages on which anyone can check whether a permit is in force."""

import re

from django.contrib.auth.decorators import login_not_required
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import redirect, render

from permits.issued.models import STANDING, Permit
from records.deadlines.sweep import sweep
from records.holds import stops_on
from records.request import Request


@login_not_required
def public_permit(request: Request, number: str) -> HttpResponse:
    """Where a permit's QR code leads."""
    sweep()
    number = number.replace("\0", "")
    # People quote the application's number too, which is the permit's without its letters.
    named = Q(number=number.upper()) | Q(review__application__number=number)
    # One that has not gone out, or was taken back before it did, was never public.
    public = Q(deemed=True) | Q(state__in=STANDING)
    permits = Permit.objects.filter(named, public).order_by("id")
    if not permits:
        return render(request, "issued/permit.html", {"permits": permits, "number": number, "stops": []}, status=404)
    scanned = request.GET.get("edition", "")
    context = {
        "permits": permits,
        "number": number,
        "stops": stops_on(permits[0].project),
        "scanned": int(scanned) if scanned.isdecimal() and len(scanned) < 6 else None,
    }
    return render(request, "issued/permit.html", context)


@login_not_required
def find_permit(request: Request) -> HttpResponse:
    """Tidy the number that was typed, so that it is safe in an address, and go to its page."""
    typed = re.sub(r"[^\w /#.-]", "", request.GET.get("number", ""))
    number = " ".join(typed.split()).strip("/.")
    if not number:
        return render(request, "issued/permit.html")
    return redirect("public_permit", number[:30].upper())

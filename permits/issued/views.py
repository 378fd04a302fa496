from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse
from django.shortcuts import redirect, render

from permits.issued.models import Permit
from records.deadlines.sweep import sweep
from records.village.middleware import Request


@login_not_required
def public_permit(request: Request, number: str) -> HttpResponse:
    """Where a permit's QR code leads."""
    sweep()
    permits = Permit.objects.filter(number=number.upper()).select_related("review__application__project")
    permit = permits.order_by("stands", "id").last()
    # One that was written but taken back before it went out was never public.
    if permit and not (permit.stands or permit.deemed):
        permit = None
    return render(request, "issued/permit.html", {"permit": permit, "number": number}, status=200 if permit else 404)


@login_not_required
def find_permit(request: Request) -> HttpResponse:
    number = "".join(
        character for character in request.GET.get("number", "") if character.isalnum() or character == "-"
    )
    return redirect("public_permit", number[:30].upper()) if number else render(request, "issued/permit.html")

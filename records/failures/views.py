"""What the administrator can do about a failure, from the Status page."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from records import jobs
from records.access import ADMINISTRATOR
from records.failures.models import Failure
from records.request import Request


@require_POST
@ADMINISTRATOR.only
def resolve(request: Request) -> HttpResponse:
    if "dismiss" in request.POST:
        Failure.objects.filter(is_final=True).delete()
        messages.success(request, "The work that was given up is no longer listed.")
    else:
        Failure.objects.update(next_try_at=None)
        jobs.nudge(*jobs.JOBS)
        messages.success(request, "It is being tried again. Load this page in a minute to see whether it worked.")
    return redirect("status")

"""The page that shows how a due date was counted."""

from django.http import HttpResponse
from django.shortcuts import render

from records.access import fetch
from records.deadlines.models import Deadline
from records.request import Request


def deadline(request: Request, pk: int) -> HttpResponse:
    """How a date was counted."""
    return render(request, "deadlines/deadline.html", {"deadline": fetch(Deadline, pk, request.user)})

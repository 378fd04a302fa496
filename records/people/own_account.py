"""A person's own page, with their calendar links and API tokens."""

import secrets
from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.models import Key, User
from records import events
from records.access import ADMINISTRATOR, ANYONE, STAFF
from records.act import record
from records.documents import quota
from records.people.actions import rename
from records.people.forms import NameForm
from records.refusals import Refusal
from records.request import Request
from records.step_page import StepPage
from records.village.actions import administering
from ui import fields
from ui.forms import Form

MOST_KEYS = 10


def make_key(user: User, kind: str, name: str) -> str:
    """Its secret."""
    with administering(user, STAFF if kind == Key.Kind.CALENDAR else ANYONE):
        if user.keys.count() >= MOST_KEYS:
            raise Refusal(f"You can have {MOST_KEYS}. Revoke one first.")
        secret = secrets.token_urlsafe(32)
        key = Key.objects.create(user=user, kind=kind, name=name, digest=Key.digest_of(secret))
        if user.is_staff:
            record(events.KEY_MADE, by=user, data={"kind": key.get_kind_display(), "name": name})
        return secret


def revocable(user: User) -> QuerySet[Key]:
    """An administrator can revoke the staff's too."""
    holders = [user, *(User.objects.staff() if ADMINISTRATOR.includes(user) else ())]
    return Key.objects.filter(user__in=holders).select_related("user").order_by("id")


class KeyForm(Form):
    kind = fields.Radios(label="What do you need?")
    name = fields.Line(label="What is it for?", help_text="Such as “My phone” or “County GIS”.", max_length=100)

    def __init__(self, *args: Any, user: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        calendar = {Key.Kind.CALENDAR: "A link to my deadlines and hearings, for a calendar"} if user.is_staff else {}
        self.offer("kind", calendar | {Key.Kind.API: "A token, for a program that reads what I can see"})


@never_cache
def account(request: Request) -> HttpResponse:
    form, made = KeyForm(request.POST or None, user=request.user), {}
    if form.is_valid():
        try:
            secret, kind = make_key(request.user, **form.cleaned_data), form.cleaned_data["kind"]
        except Refusal as refusal:
            form.add_error(None, refusal.message)
        else:
            path = reverse("calendar_feed", args=[secret])
            made = {
                kind: secret if kind == Key.Kind.API else request.village.link(path) or request.build_absolute_uri(path)
            }
            form = KeyForm(user=request.user)
    storage = {"used": quota.used_by(request.user), "quota": quota.allowed_to(request.user)}
    return render(
        request, "people/account.html", {"form": form, "made": made, "keys": revocable(request.user), **storage}
    )


@require_POST
def revoke(request: Request, pk: int) -> HttpResponse:
    with administering(request.user, ANYONE):
        key = get_object_or_404(revocable(request.user), pk=pk)
        key.delete()
        if key.user.is_staff:
            said = {"kind": key.get_kind_display(), "name": key.name, "owner": key.user.name}
            record(events.KEY_REVOKED, by=request.user, data=said)
    messages.success(request, f"“{key}” no longer works.")
    return redirect("account")


class Rename(StepPage[User]):
    who = ANYONE
    form_class = NameForm
    title = "Change your name"
    lead = "Papers that have been issued keep the name that they had."
    minds_changes = False

    def initial(self) -> dict[str, Any]:
        return {"name": self.request.user.name}

    def back(self) -> str:
        return reverse("account")

    def perform(self, **answers: Any) -> None:
        rename(self.request.user, **answers)

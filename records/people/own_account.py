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
from accounts.strangers import is_unproved
from records import events
from records.access import ADMINISTRATOR, ANYONE, STAFF
from records.act import record
from records.documents import quota
from records.people.actions import rename, revoke_key
from records.people.forms import NameForm
from records.refusals import Refusal
from records.request import Request
from records.step_page import StepPage
from records.village.actions import administering
from ui import fields
from ui.forms import Form

MOST_KEYS = 10


def make_key(user: User, kind: str, name: str) -> str:
    """Make a calendar link or an API token, and return its secret. Only a digest of the secret is stored."""
    who = STAFF if kind == Key.Kind.CALENDAR else ANYONE
    with administering(user, who):
        if user.keys.count() >= MOST_KEYS:
            raise Refusal(f"You can have up to {MOST_KEYS} links and tokens. Revoke one first.")
        secret = secrets.token_urlsafe(32)
        key = Key.objects.create(user=user, kind=kind, name=name, digest=Key.digest_of(secret))
        if user.is_staff:
            record(events.KEY_MADE, by=user, data={"kind": key.get_kind_display(), "name": name})
        return secret


def revocable(user: User) -> QuerySet[Key]:
    """The keys that a person may revoke: their own and, for an administrator, the staff's too."""
    holders = [user]
    if ADMINISTRATOR.includes(user):
        holders += User.objects.staff()
    return Key.objects.filter(user__in=holders).select_related("user").order_by("id")


class KeyForm(Form):
    kind = fields.Radios(label="What do you need?")
    name = fields.Line(label="What is it for?", help_text="Such as “My phone” or “County GIS”.", max_length=100)

    def __init__(self, *args: Any, user: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        kinds = {}
        if user.is_staff:
            kinds[Key.Kind.CALENDAR] = "A link that shows my deadlines and hearings in my calendar"
        kinds[Key.Kind.API] = "An API token, which lets a program read what I can see"
        self.offer("kind", kinds)


@never_cache
def account(request: Request) -> HttpResponse:
    """The page “Your account”. A new key is shown in the response to the post, because it cannot be shown again."""
    form = KeyForm(request.POST or None, user=request.user)
    made = {}
    if form.is_valid():
        kind = form.cleaned_data["kind"]
        try:
            secret = make_key(request.user, kind, form.cleaned_data["name"])
        except Refusal as refusal:
            form.add_error(None, refusal.message)
        else:
            made[kind] = _text_to_copy(request, kind, secret)
            form = KeyForm(user=request.user)
    context = {
        "form": form,
        "made": made,
        "keys": revocable(request.user),
        "used": quota.used_by(request.user),
        "quota": quota.allowed_to(request.user),
        "is_unproved": is_unproved(request.user),
        "unproved_quota": quota.allowed_to_a_stranger(),
    }
    return render(request, "people/account.html", context)


def _text_to_copy(request: Request, kind: str, secret: str) -> str:
    if kind == Key.Kind.API:
        return secret
    path = reverse("calendar_feed", args=[secret])
    return request.village.link(path) or request.build_absolute_uri(path)


@require_POST
def revoke(request: Request, pk: int) -> HttpResponse:
    """Delete a calendar link or API token, so that it stops working at once."""
    with administering(request.user, ANYONE):
        key = get_object_or_404(revocable(request.user), pk=pk)
        revoke_key(key, by=request.user)
    messages.success(request, f"“{key}” no longer works.")
    return redirect("account")


class Rename(StepPage[User]):
    who = ANYONE
    form_class = NameForm
    title = "Change your name"
    lead = "Letters and permits that have already been issued keep your old name."
    minds_changes = False

    def initial(self) -> dict[str, Any]:
        return {"name": self.request.user.name}

    def back(self) -> str:
        return reverse("account")

    def perform(self, *, name: str) -> None:
        rename(self.request.user, name)

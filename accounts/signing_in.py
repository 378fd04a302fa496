"""Every page needs a sign-in unless it says otherwise. A form posted after the sign-in lapsed is kept."""

from collections.abc import Callable
from typing import Any

from allauth.account.models import EmailAddress
from django.contrib import messages
from django.contrib.auth.middleware import LoginRequiredMiddleware, get_user
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import render

from accounts import strangers
from accounts.models import User

KEPT = "interrupted_form"
MOST_KEPT = 100_000  # Characters. Anyone can post, so what is kept for a stranger is bounded.


class SignInRequiredMiddleware(LoginRequiredMiddleware):
    def process_view(self, request: HttpRequest, view_func: Callable[..., Any], *rest: Any) -> Any:
        if getattr(view_func, "login_required", True):
            request.user = get_user(request)  # A page asks about them hundreds of times, and a lazy object is slow.
        return super().process_view(request, view_func, *rest)

    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> Any:
        kept = keep_form(request)
        if request.headers.get("HX-Request"):
            return HttpResponse(status=401)
        if kept:
            messages.info(request, "You had been signed out. Sign in again, and what you typed will be there.")
        return super().handle_no_permission(request, view_func)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Keep a form whose token is out of date, as happens when the person signs in again in another tab."""
    from_our_own_page = request.headers.get("Origin") == f"{request.scheme}://{request.get_host()}"
    if from_our_own_page and not request.headers.get("HX-Request") and keep_form(request):
        return HttpResponseRedirect(request.get_full_path())
    return render(request, "errors/expired.html", status=403)


def keep_form(request: HttpRequest) -> bool:
    """Put what was posted aside, for when this page is next opened."""
    typed = request.POST.copy()
    for name in request.POST:
        if "password" in name or "secret" in name or name == "csrfmiddlewaretoken":
            del typed[name]
    encoded = typed.urlencode()
    if not typed or len(encoded) > MOST_KEPT:
        return False
    needs_a_new_row = not (request.user.is_authenticated or KEPT in request.session)
    if needs_a_new_row and not strangers.KEPT_FORMS.take(strangers.address_of(request)):
        return False
    request.session[KEPT] = {"path": request.path, "typed": encoded}
    return True


def interrupted_form(request: HttpRequest) -> QueryDict | None:
    """What was typed on this page before the sign-in lapsed. It is handed back once."""
    if request.session.get(KEPT, {}).get("path") != request.path:
        return None
    messages.warning(request, "Here is what you typed. It has not been saved or sent yet.")
    return QueryDict(request.session.pop(KEPT)["typed"])


def vouch_for(user: User) -> None:
    """Mark an e-mail address as confirmed, because the village itself gave it."""
    EmailAddress.objects.update_or_create(user=user, email=user.email, defaults={"verified": True, "primary": True})


def is_confirmed(user: User) -> bool:
    return bool(EmailAddress.objects.filter(user=user, email=user.email, verified=True).exists())

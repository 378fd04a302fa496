"""Writing the log of sign-ins, from the signals that Django and allauth send."""

from functools import partial
from typing import Any

from allauth.account import signals as account
from allauth.core.internal.httpkit import get_client_ip
from allauth.mfa import signals as mfa
from allauth.mfa.models import Authenticator
from django.contrib.auth import signals as auth
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest

from accounts.models import AccountEvent, User

What = AccountEvent.What


def _note(
    what: What,
    request: HttpRequest | None = None,
    user: User | None = None,
    credentials: dict[str, str] | None = None,
    authenticator: Authenticator | None = None,
    **_: Any,
) -> None:
    """Add one line to the log. Each signal sends only some of these arguments."""
    is_about_recovery_codes = authenticator is not None and authenticator.type == "recovery_codes"
    if is_about_recovery_codes and what != What.WRONG_CODE:
        return  # They come and go with the authenticator app, which has its own line.
    if user is None and credentials:
        user = User.objects.filter(email=str(credentials.get("email", "")).lower()).first()
    ip = ""
    if request:
        ip = get_client_ip(request) or ""
    AccountEvent.objects.create(user=user, what=what, ip=ip)


def _clear_lapsed_sessions(**_: Any) -> None:
    SessionStore.clear_expired()


def listen() -> None:
    """Connect the log to each signal. It is called once, at start-up."""
    for signal, what in (
        (auth.user_logged_in, What.SIGNED_IN),
        (auth.user_login_failed, What.WRONG_PASSWORD),
        (mfa.authentication_failed, What.WRONG_CODE),
        (account.password_changed, What.PASSWORD_CHANGED),
        (account.password_reset, What.PASSWORD_RESET),
        (account.email_changed, What.EMAIL_CHANGED),
        (mfa.authenticator_added, What.SECOND_STEP_ADDED),
        (mfa.authenticator_removed, What.SECOND_STEP_REMOVED),
    ):
        signal.connect(partial(_note, what), weak=False, dispatch_uid=what)
    auth.user_logged_in.connect(_clear_lapsed_sessions)

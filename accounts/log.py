"""Writing the log of sign-ins, from the signals that Django and allauth send."""

from functools import partial
from typing import Any

from allauth.account import signals as account
from allauth.core.internal.httpkit import get_client_ip
from allauth.mfa import signals as mfa
from django.contrib.auth import signals as auth
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest

from accounts.models import AccountEvent, User

What = AccountEvent.What


def _note(what: What, request: HttpRequest | None = None, user: User | None = None, **said: Any) -> None:
    if getattr(said.get("authenticator"), "type", "") == "recovery_codes" and what != What.WRONG_CODE:
        return
    typed = str(said.get("credentials", {}).get("email", ""))
    user = user or User.objects.filter(email=typed.lower()).first()
    AccountEvent.objects.create(user=user, what=what, ip=(request and get_client_ip(request)) or "")


def _clear_lapsed_sessions(**_: Any) -> None:
    SessionStore.clear_expired()


def listen() -> None:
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

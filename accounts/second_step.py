"""Keeps the keys of authenticator apps, and the seeds of recovery codes, sealed."""

from typing import Any

from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.mfa.models import Authenticator
from allauth.mfa.totp.internal.auth import SECRET_SESSION_KEY
from django.core.signing import JSONSerializer

from accounts.models import User
from accounts.sealing import can_unseal, seal, unseal


class SealingAdapter(DefaultMFAAdapter):  # type: ignore[misc]
    def encrypt(self, text: str) -> str:
        return seal(text)

    def decrypt(self, encrypted_text: str) -> str:
        return unseal(encrypted_text)


class SessionSerializer(JSONSerializer):
    """While an app is being set up, its key waits in the session, which is in the database too."""

    def dumps(self, obj: dict[str, Any]) -> bytes:
        if obj.get(SECRET_SESSION_KEY):
            obj = obj | {SECRET_SESSION_KEY: seal(obj[SECRET_SESSION_KEY])}
        return super().dumps(obj)

    def loads(self, data: bytes) -> Any:
        session = super().loads(data)
        key = session.pop(SECRET_SESSION_KEY, None)
        if key and can_unseal(key):
            session[SECRET_SESSION_KEY] = unseal(key)
        return session


def locked_out() -> list[User]:
    """Those whose authenticator app the site's key cannot open."""
    apps = Authenticator.objects.filter(type=Authenticator.Type.TOTP).select_related("user").order_by("id")
    return [app.user for app in apps if not can_unseal(app.data["secret"])]

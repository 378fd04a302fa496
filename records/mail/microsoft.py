"""Signing in to Microsoft 365 as a registered application, by OAuth's client credentials."""

from functools import lru_cache
from typing import Any

from django.conf import settings

from records.mail.failures import Consequence, NotSent

SCOPE = "https://outlook.office365.com/.default"
TIMEOUT = 20
PASSING_ERRORS = ("temporarily_unavailable", "server_error")


def access_token(tenant: str, client_id: str, secret: str) -> str:
    """A token is used again until it is about to expire."""
    from msal.exceptions import MsalServiceError  # Slow to import, and many villages never need it.

    try:
        application = _application(f"{settings.MICROSOFT_AUTHORITY}/{tenant}", client_id, secret)
        answer = application.acquire_token_for_client([SCOPE])
    except (OSError, MsalServiceError) as error:
        raise NotSent(Consequence.OUTAGE, f"Microsoft's sign-in service could not be reached: {error}") from error
    except ValueError as error:
        raise NotSent(Consequence.PAUSE, f"Microsoft could not find the tenant {tenant}. Check its ID.") from error
    if "access_token" in answer:
        return str(answer["access_token"])

    forget_token()
    why = f"Microsoft refused the sign-in: “{answer.get('error_description') or answer.get('error')}”."
    if answer.get("error") in PASSING_ERRORS:
        raise NotSent(Consequence.OUTAGE, why)
    raise NotSent(Consequence.PAUSE, why)


def forget_token() -> None:
    """A token carries the permissions of the moment it was made, so one that was refused is not worth keeping."""
    _application.cache_clear()


@lru_cache(maxsize=1)
def _application(authority: str, client_id: str, secret: str) -> Any:
    from msal import ConfidentialClientApplication

    return ConfidentialClientApplication(
        client_id, client_credential=secret, authority=authority, instance_discovery=False, timeout=TIMEOUT
    )

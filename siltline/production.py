"""Checks that run before a site on the internet starts."""

import stat
import sys
from contextlib import closing, suppress

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import OperationalError, connection

LEAST_KEY = 50  # Characters in the secret key.
LEAST_VARIETY = 10  # Different characters in it.


def refuse_if_unsafe(*, has_own_timer: bool = False) -> None:
    """Raise ImproperlyConfigured, listing every setting that is unsafe on the internet.

    `serve` has its own timer, and so needs neither PostgreSQL nor Redis.
    """
    faults = []
    if settings.DEMO:
        faults.append("SILTLINE_DEMO is set.")
    if not settings.HOSTS or "*" in settings.HOSTS:
        faults.append("SILTLINE_HOSTS must name the site's hosts, with no *.")
    if not settings.BEHIND_TLS_PROXY:
        faults.append("SILTLINE_BEHIND_TLS_PROXY must be on, with a proxy in front that provides TLS.")
    key = str(settings.SECRET_KEY)
    if len(key) < LEAST_KEY or len(set(key)) < LEAST_VARIETY:
        faults.append(f"SILTLINE_SECRET_KEY must be {LEAST_KEY} or more random characters, or be left unset.")
    # Windows keeps its permissions elsewhere, and reports every folder as open.
    if sys.platform != "win32" and settings.DATA_DIR.stat().st_mode & stat.S_IRWXO:
        faults.append(f"SILTLINE_DATA_DIR is open to every user of this computer. Run: chmod o= {settings.DATA_DIR}")
    if not has_own_timer and not settings.DATABASE_URL.startswith("postgres"):
        faults.append("DATABASE_URL must name a PostgreSQL database.")
    if not has_own_timer and not settings.REDIS_URL:
        faults.append("REDIS_URL must be set, or no timer would run.")
    if faults:
        raise ImproperlyConfigured("\n- ".join(["Siltline will not start with these settings:", *faults]))


def refuse_if_not_upgraded() -> None:
    from records.backup.upgrading import is_behind  # It needs the apps to be loaded.

    with suppress(OperationalError), closing(connection):  # A database that is down may soon be back.
        if is_behind():
            raise ImproperlyConfigured("The database is from an earlier release. Run: siltline upgrade")


def watch_the_date() -> None:
    """Start checking the server's date now, because the first request might come before the timer's first tick."""
    from records.deadlines.date_check import start_watching  # It needs the apps to be loaded.

    with suppress(OperationalError), closing(connection):
        start_watching()

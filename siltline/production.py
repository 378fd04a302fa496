"""Settings under which a site on the internet must not start."""

import stat
from contextlib import closing, suppress

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import OperationalError, connection

LEAST_KEY, LEAST_VARIETY = 50, 10


def refuse_if_unsafe(*, has_own_timer: bool = False) -> None:
    key = str(settings.SECRET_KEY)
    is_open = settings.DATA_DIR.stat().st_mode & stat.S_IRWXO
    faults = {
        "SILTLINE_DEMO is set.": settings.DEMO,
        "SILTLINE_HOSTS must name the site's hosts, with no *.": not settings.HOSTS or "*" in settings.HOSTS,
        "SILTLINE_BEHIND_TLS_PROXY must be on, with a proxy in front that provides TLS.": not settings.BEHIND_TLS_PROXY,
        f"SILTLINE_SECRET_KEY must be {LEAST_KEY} or more random characters, or be left unset.": len(key) < LEAST_KEY
        or len(set(key)) < LEAST_VARIETY,
        f"SILTLINE_DATA_DIR is open to every user of this computer. Run: chmod o= {settings.DATA_DIR}": is_open,
        "DATABASE_URL must name a PostgreSQL database.": not (
            has_own_timer or settings.DATABASE_URL.startswith("postgres")
        ),
        "REDIS_URL must be set, or no timer would run.": not (has_own_timer or settings.REDIS_URL),
    }
    if found := [fault for fault, holds in faults.items() if holds]:
        raise ImproperlyConfigured("\n- ".join(["Siltline will not start with these settings:", *found]))


def refuse_if_not_upgraded() -> None:
    from records.backup.upgrading import is_behind  # It needs the apps to be loaded.

    with suppress(OperationalError), closing(connection):  # A database that is down may soon be back.
        if is_behind():
            raise ImproperlyConfigured("The database is from an earlier release. Run: siltline upgrade")


def watch_the_date() -> None:
    """Before the first request, which might come ahead of the timer's first tick."""
    from records.deadlines.date_check import start_watching  # It needs the apps to be loaded.

    with suppress(OperationalError), closing(connection):
        start_watching()

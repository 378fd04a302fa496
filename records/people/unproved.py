"""Clearing away, once a day, what strangers have left behind."""

from contextlib import suppress
from datetime import timedelta

from django.contrib.sessions.backends.db import SessionStore
from django.db.models import Max, ProtectedError
from django.utils import timezone

from accounts.models import AccountEvent
from accounts.strangers import unproved_accounts
from records.deadlines.models import Heartbeat
from records.documents.models import Upload
from records.documents.trays import Tray
from records.locking import locked, writing

CHORE = "strangers"
ABSENCE = timedelta(days=30)
NAMELESS_SIGN_INS_KEPT = 10_000


def tidy() -> None:
    last = Heartbeat.last(CHORE)
    if last and timezone.now() - last < timedelta(days=1):
        return
    _remove_waiting_files()
    _remove_unused_accounts()
    with writing():
        SessionStore.clear_expired()
        _shorten_log()
    Heartbeat.note(CHORE)


def _remove_waiting_files() -> None:
    """Of unproved accounts that have stayed away, unless someone else has added to the same form since."""
    long_ago = timezone.now() - ABSENCE
    absent = unproved_accounts().filter(last_login__lt=long_ago)
    for upload in Upload.objects.filter(sent_by__in=absent).select_related("project"):
        tray = Tray(upload.project, upload.tray, {}, upload.in_office)
        last_added = tray.uploads().aggregate(last=Max("added_at"))["last"]
        if last_added and last_added < long_ago:
            tray.remove(upload.pk)


def _remove_unused_accounts() -> None:
    """Those that were never confirmed and never signed in to. One that any record names stays."""
    unused = unproved_accounts().filter(
        is_active=True, last_login=None, projects=None, joined_at__lt=timezone.now() - ABSENCE
    )
    for pk in list(unused.values_list("pk", flat=True)):
        with suppress(ProtectedError), locked():
            still_unused = unused.filter(pk=pk)
            AccountEvent.objects.filter(user__in=still_unused).update(user=None)
            still_unused.delete()


def _shorten_log() -> None:
    nameless = AccountEvent.objects.filter(user=None)
    newest_to_go = nameless.order_by("-id")[NAMELESS_SIGN_INS_KEPT:].first()
    if newest_to_go:
        nameless.filter(id__lte=newest_to_go.pk).delete()

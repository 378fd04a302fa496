"""Whether the site is being looked after."""

import shutil
from datetime import timedelta

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone

from accounts.models import AccountEvent
from records.access import ADMINISTRATOR
from records.backup.nightly import MADE, TRIED
from records.deadlines import timer
from records.deadlines.models import Heartbeat
from records.mail.models import Message
from records.request import Request
from records.village.models import Village
from ui.paging import page_of

BACKUP_IS_OLD, LITTLE_DISK = timedelta(days=2), 2**30


def warnings(village: Village) -> list[str]:
    """For the administrator's desk."""
    last = Heartbeat.last(TRIED)
    found = {
        "The nightly backup is failing.": village.backups_kept and last and not has_recent_backup(),
        "The server's disk is nearly full.": shutil.disk_usage(settings.DATA_DIR).free < LITTLE_DISK,
    }
    return [warning for warning, holds in found.items() if holds]


def has_recent_backup() -> bool:
    last = Heartbeat.last(MADE)
    return bool(last and timezone.now() - last < BACKUP_IS_OLD)


@ADMINISTRATOR.only
def status(request: Request) -> HttpResponse:
    disk = shutil.disk_usage(settings.DATA_DIR)
    context = {
        "backup": Heartbeat.last(MADE),
        "backup_is_recent": has_recent_backup(),
        "backup_folder": settings.BACKUP_DIR,
        "sweep": Heartbeat.last("sweep"),
        "timer_stopped": timer.has_stopped(),
        "failed_mail": Message.objects.failing().count(),
        "disk": disk,
        "disk_is_low": disk.free < LITTLE_DISK,
        "listing": page_of(request, AccountEvent.objects.select_related("user")),
    }
    return render(request, "village/status.html", context)

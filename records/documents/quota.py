"""How much may be stored: by one account, and on the disk."""

import shutil

from django.conf import settings
from django.template.defaultfilters import filesizeformat

from accounts.models import User
from records.documents.models import Document, Upload
from records.refusals import Refusal

RESERVE, RESERVED_SHARE = 200 * 2**20, 0.1


def allowed_to(user: User) -> int:
    return int(settings.STAFF_QUOTA_BYTES if user.is_staff else settings.APPLICANT_QUOTA_BYTES)


def used_by(user: User) -> int:
    """A file that is carried into another application is stored, and counted, once."""
    on_record = Document.objects.filter(sent_by=user).values_list("file", "size")
    waiting = Upload.objects.filter(sent_by=user).values_list("file", "size")
    return sum(size for _, size in on_record.union(waiting))


def require_room(user: User, name: str, size: int) -> None:
    if (used := used_by(user)) + size > allowed_to(user):
        raise Refusal(
            f"“{name}” was not kept: your account may store {filesizeformat(allowed_to(user))}, and holds "
            f"{filesizeformat(used)}. Remove files from drafts, or ask the village office."
        )


def disk_is_full() -> bool:
    """Uploads stop early, so that the database can still record a decision."""
    disk = shutil.disk_usage(settings.DATA_DIR)
    return disk.free < min(RESERVE, RESERVED_SHARE * disk.total)

import mimetypes
from contextlib import nullcontext
from datetime import timedelta

from django.core.files.storage import default_storage
from django.core.files.uploadedfile import UploadedFile
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import User
from enforcement import events
from enforcement.complaints.models import Complaint
from enforcement.violations.models import Violation
from ordinances.pack import Pack
from records.access import Who
from records.act import Act
from records.documents import receiving
from records.documents.models import Document
from records.documents.storing import storing
from records.locking import locked
from records.mail.outbox import write
from records.refusals import Refusal

MOST_AN_HOUR, MOST_PHOTO_MB = 5, 20


class TooMany(Refusal):
    pass


def enforcers(pack: Pack) -> Who:
    rules = [one for one in pack.permits.values() if one.enforcement]
    return Who(list(dict.fromkeys(role for one in rules for role in (*one.roles("enforce"), *one.roles("inspect")))))


def complain(
    *, address: str | None, place: str, text: str, name: str = "", contact: str = "", photo: UploadedFile | None = None
) -> Complaint:
    """`address` is the sender's on the network, or None where staff enter it. The same one twice in a day is one."""
    photo_type = _checked(photo) if photo else ""
    sha256, now = receiving.sha256_of(photo) if photo else "", timezone.now()
    sender = _hashed(address) if address else ""
    digest = _hashed(repr((sender, place, text, name, contact, sha256, timezone.localdate())))
    with storing(photo) if photo else nullcontext("") as stored, locked() as village:
        if earlier := Complaint.objects.filter(digest=digest).first():
            if stored:
                default_storage.delete(stored)
            return earlier
        if (
            sender
            and Complaint.objects.filter(sender=sender, received_at__gt=now - timedelta(hours=1)).count()
            >= MOST_AN_HOUR
        ):
            raise TooMany(f"You have sent {MOST_AN_HOUR} reports in an hour. Try later, or call the village office.")
        said = {"place": place, "text": text, "name": name, "contact": contact}
        complaint = Complaint.objects.create(
            **said, photo=stored, photo_type=photo_type, sha256=sha256, sender=sender, digest=digest
        )
        to = [user.email for user in User.objects.holding(enforcers(village.pack()).roles)]
        write(village, to, f"Complaint about {place}", text, path=complaint.get_absolute_url())
        return complaint


def _hashed(text: str) -> str:
    return salted_hmac("complaint", text, algorithm="sha256").hexdigest()


def _checked(photo: UploadedFile) -> str:
    if (photo.size or 0) > MOST_PHOTO_MB * 2**20:
        raise Refusal(f"The photo is larger than {MOST_PHOTO_MB} MB.", "photo")
    try:
        content_type = receiving.content_type_of(photo)
    except Refusal:
        content_type = ""
    if not content_type.startswith("image/"):
        raise Refusal(f"“{receiving.name_of(photo)}” is not a photo. Send a JPEG, PNG or HEIC.", "photo")
    return content_type


def close(complaint: Complaint, *, by: User, reason: str) -> None:
    with locked() as village:
        enforcers(village.pack()).require(by)
        _still_waiting(complaint)
        complaint.closed_because = f"{reason} ({by}, {timezone.localdate():%m/%d/%Y})"
        complaint.save()


def attach(act: Act, complaint: Complaint, violation: Violation) -> None:
    """Its photo is for staff alone: where it was taken from can show who sent it."""
    assert act.by
    _still_waiting(complaint)
    complaint.violation = violation
    complaint.save()
    if complaint.photo:
        photo = Document.objects.create(
            project=act.project,
            kind="complaint",
            label="Photo sent with a complaint",
            name=f"complaint-{complaint.pk}{mimetypes.guess_extension(complaint.photo_type) or ''}",
            content_type=complaint.photo_type,
            file=complaint.photo.name,
            sha256=complaint.sha256,
            size=complaint.photo.size,
            sent_by=act.by,
            version=1,
            is_versioned=False,
            received_at=complaint.received_at,
            staff_only=True,
        )
        violation.evidence.add(photo)
    act.record(
        events.COMPLAINT, number=violation.number, day=timezone.localdate(complaint.received_at), reason=complaint.text
    )


def _still_waiting(complaint: Complaint) -> None:
    complaint.refresh_from_db()
    if not complaint.is_waiting:
        raise Refusal("Someone has already dealt with this complaint.")

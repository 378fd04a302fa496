"""The job that makes the stamped copies, outside the lock, and files them."""

from contextlib import AbstractContextManager
from pathlib import PurePosixPath

from django.core.files import File
from django.db.models import Max, QuerySet

from permits import events, paper_kinds
from permits.plan_room.models import Stamp, StampedCopy
from records.access import Service, Who
from records.act import Act
from records.acting import acting_on
from records.documents.drawing.limits import PDF, CannotDraw
from records.documents.models import Document
from records.documents.previews import Source
from records.documents.receiving import sha256_of
from records.documents.storing import storing
from records.failures.attempts import Attempt
from records.mail.outbox import tell_staff
from records.papers.issuing import notify, page, qr_code
from records.papers.rendering import to_pdf
from records.village.models import Village

PLAN_ROOM = Service("plan_room", "The plan room")


def waiting() -> QuerySet[StampedCopy]:
    return StampedCopy.objects.filter(document=None, why_not="", superseded=False)


def stamp_waiting() -> None:
    for copy in waiting().select_related("original", "review").order_by("id"):
        attempt = Attempt(f"stamp {copy.review_id} {copy.original_id}", f"Stamping “{copy.original}” for {copy.review}")
        if attempt.is_due():
            with attempt:
                _make(copy)


def _acting(copy: StampedCopy) -> AbstractContextManager[Act]:
    review = copy.review
    return acting_on(review.project, copy, by=PLAN_ROOM, who=Who(services=[PLAN_ROOM]), about=review.number)


def _make(copy: StampedCopy) -> None:
    source, placing = Source.of(copy.original), Stamp(places=copy.places)
    html = page(Village.objects.get(), paper_kinds.STAMP, "Stamp", says=copy.says, qr_code=qr_code(copy.says["link"]))
    try:
        is_signed = source.read("is-signed.json", 0, "is_signed")
        middles = [placing.middle_on(copy.original_id, number) for number in range(1, source.count_pages() + 1)]
        with source.copy("stamped", to_pdf(html), middles) as pdf:
            file = File(pdf)
            content = {"sha256": sha256_of(file), "size": file.size}
            with storing(file) as stored, _acting(copy) as act:
                _file(act, copy, is_signed, file=stored, **content)
    except CannotDraw as why:
        with _acting(copy) as act:
            _give_up(act, copy, str(why))


def _file(act: Act, copy: StampedCopy, is_signed: bool, **content: object) -> None:
    """One that was superseded while it was being made is filed too, since its file has been stored."""
    review = copy.review
    earlier = act.project.documents.filter(kind=StampedCopy.KIND).aggregate(last=Max("version"))["last"]
    copy.document = Document.objects.create(
        project=act.project,
        kind=StampedCopy.KIND,
        label=f"Approved plan for {review.number}, stamped",
        name=f"{PurePosixPath(copy.original.name).stem[:230]} (stamped).pdf",
        content_type=PDF,
        version=(earlier or 0) + 1,
        is_versioned=True,
        received_at=act.at,
        sent_by=review.stamp.by,
        **content,
    )
    copy.original_is_signed = is_signed
    copy.save()
    if copy.superseded:
        return
    act.record(events.STAMPED, number=review.number, name=copy.original.name)
    if not waiting().filter(review=review).exists():
        text = "It is on the permit's page, and the office can print it. It replaces any earlier stamped copy."
        notify(act, f"The stamped plan for {review.number} is ready", text, about=review.number, topic=review.stamp)


def _give_up(act: Act, copy: StampedCopy, why: str) -> None:
    copy.why_not = why
    copy.save()
    review = copy.review
    act.record(events.NOT_STAMPED, number=review.number, name=copy.original.name, why=why)
    text = f"“{copy.original}” could not be stamped, because {why}. It is still part of the approved plan."
    tell_staff(act, review.rules.steps.review, f"A file of {review.number} could not be stamped", text)

"""What goes into a packet, in order."""

import io
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from django.utils import timezone

from enforcement.court.forfeitures import exposures
from enforcement.court.views import worksheet_of
from enforcement.measures.models import Measure
from enforcement.measures.views import proof_of_service
from ordinances import words
from records.documents import previews
from records.documents.models import Document
from records.history.kinds import Audience
from records.history.models import Event
from records.papers.issuing import page
from records.papers.models import Paper
from records.papers.rendering import pdf_of, to_pdf
from records.village.models import Village
from reports import paper_kinds
from reports.packets.models import Packet


class Unreadable(Exception):
    pass


@dataclass(frozen=True)
class Part:
    section: str
    title: str
    pdf: Callable[[], IO[bytes]]


def rendered(html: Callable[[], str]) -> Callable[[], IO[bytes]]:
    return lambda: io.BytesIO(to_pdf(html()))


def in_order(history: Iterable[Event]) -> list[Event]:
    """A typed time has no seconds, so within one minute the order of entry decides."""
    return sorted(history, key=lambda event: (event.at.replace(second=0, microsecond=0), event.pk))


def parts_of(village: Village, packet: Packet) -> Iterator[Part]:
    """The board's has only what the parties can see for themselves."""
    project, for_board = packet.project, packet.reader == Packet.Reader.BOARD
    history = project.history.for_display()
    documents = project.documents.order_by("id")
    if for_board:
        history, documents = history.exclude(audience=Audience.STAFF), documents.filter(staff_only=False)
    own_page = partial(page, village, project=project, dated=timezone.now())
    appeals = project.appeals.order_by("id")
    yield Part(
        "Chronology",
        "Chronology",
        rendered(
            partial(own_page, paper_kinds.PACKET_CHRONOLOGY, "Chronology", events=in_order(history), appeals=appeals)
        ),
    )

    papers = list(
        Paper.objects.filter(pk__in=history.values("paper")).select_related("void_mark").defer("html").order_by("id")
    )
    measures = {one.paper_id: one for one in Measure.objects.filter(paper__in=papers)}
    for paper in (one for one in papers if one.pk not in measures and not one.kind.endswith("receipt")):
        yield _paper("Decisions and letters", paper)
    for paper in (one for one in papers if one.pk in measures):
        yield _paper("Notices and their proofs", paper)
        yield Part(
            "Notices and their proofs",
            f"{'Proof' if measures[paper.pk].served else 'No record'} of service: {paper}",
            rendered(partial(proof_of_service, village, measures[paper.pk])),
        )
    for violation in () if for_board else filter(exposures, project.violations.order_by("id")):
        yield Part("Forfeitures", f"Worksheet for {violation}", rendered(partial(worksheet_of, village, violation)))

    plan_kinds = {kind for rules in village.pack().permits.values() for kind in rules.files}
    for is_photo, section in (True, "Photos"), (False, "Plans and other files"):
        for one in documents:
            if is_photo == (one.content_type.startswith("image/") and one.kind not in plan_kinds):
                version = f", version {one.version}" * one.is_versioned
                title = f"{one.label}{version}: {one.name}, {words.day(one.received_at)}"
                yield Part(
                    section, title, partial(_document, one, partial(own_page, paper_kinds.PACKET_PICTURE, title))
                )


def _paper(section: str, paper: Paper) -> Part:
    status = " (no longer in force)" * hasattr(paper, "void_mark")
    return Part(section, f"{paper}, {words.day(paper.issued_at)}{status}", lambda: io.BytesIO(pdf_of(paper)))


def _document(document: Document, picture_page: Callable[..., str]) -> IO[bytes]:
    if not document.content_type.startswith(("image/", "application/pdf")):
        raise Unreadable("it is neither a PDF nor a picture")
    # It has been opened in a process of its own, under limits, before it is opened here.
    pages = previews.page_count(document)
    if not (pages and previews.page_image(document, 1)):
        raise Unreadable("it is locked with a password, or damaged")
    if document.content_type == "application/pdf":
        return Path(document.file.path).open("rb")
    return io.BytesIO(to_pdf(picture_page(document=document, sheets=range(1, pages + 1))))

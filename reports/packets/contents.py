"""What goes into a packet, in order."""

import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from typing import IO

from django.db.models import QuerySet
from django.utils import timezone

from enforcement.court.forfeitures import exposures
from enforcement.court.views import worksheet_of
from enforcement.measures.models import Measure
from enforcement.measures.views import proof_of_service
from ordinances import words
from permits.plans.files import with_versions
from permits.review.models import Review
from records.documents import previews
from records.documents.models import Document
from records.history.models import Event
from records.papers.issuing import page
from records.papers.models import Paper
from records.papers.rendering import pdf_of, to_pdf
from records.village.models import Village
from reports import paper_kinds
from reports.packets.models import Packet


class Unreadable(Exception):
    """A file cannot go into the packet. The message follows the word "because"."""


@dataclass(frozen=True)
class Part:
    """One item in a packet. Its PDF is not made or opened until `pdf` is called."""

    section: str
    title: str
    pdf: Callable[[], AbstractContextManager[IO[bytes]]]
    is_ours: bool = True  # Other people's tags are not kept, since they come in every state of repair.
    is_replaced: bool = False


def rendered(html: Callable[[], str]) -> Callable[[], IO[bytes]]:
    """A part's `pdf`, for a page whose HTML this function makes."""
    return lambda: io.BytesIO(to_pdf(html()))


def in_order(history: Iterable[Event]) -> list[Event]:
    """A typed time has no seconds, so within one minute the order of entry decides."""
    return sorted(history, key=lambda event: (event.at.replace(second=0, microsecond=0), event.pk))


def parts_of(village: Village, packet: Packet) -> Iterator[Part]:
    """The packet's parts. The board's packet has only what the parties can see for themselves."""
    project = packet.project
    for_board = packet.reader == Packet.Reader.BOARD
    history = project.history.for_display()
    documents = project.documents.order_by("id")
    if for_board:
        history = history.for_parties()
        documents = documents.for_parties()
    make_page = partial(page, village, project=project, dated=timezone.now())

    appeals = project.appeals.order_by("id")
    chronology = partial(
        make_page, paper_kinds.PACKET_CHRONOLOGY, "Chronology", events=in_order(history), appeals=appeals
    )
    yield Part("Chronology", "Chronology", rendered(chronology))
    yield from _issued(village, history)
    if not for_board:
        for violation in project.violations.order_by("id"):
            if exposures(violation):
                worksheet = partial(worksheet_of, village, violation)
                yield Part("Forfeitures", f"Worksheet for {violation}", rendered(worksheet))
    reviews = Review.objects.filter(application__project=project)
    yield from _uploaded(village, with_versions(documents, reviews), make_page)


def _issued(village: Village, history: QuerySet[Event]) -> Iterator[Part]:
    """Decisions and letters first, and then each enforcement notice with its proof of service. No receipts."""
    cited = Paper.objects.filter(pk__in=history.values("paper"))
    papers = list(cited.select_related("void_mark").defer("html").order_by("id"))
    measures = {measure.paper_id: measure for measure in Measure.objects.filter(paper__in=papers)}
    for paper in papers:
        if paper.pk not in measures and not paper.kind.endswith("receipt"):
            yield _paper("Decisions and letters", paper)

    section = "Notices and proofs of service"
    for paper in papers:
        measure = measures.get(paper.pk)
        if measure is None:
            continue
        yield _paper(section, paper)
        heading = "Proof of service" if measure.served else "No record of service"
        yield Part(section, f"{heading}: {paper}", rendered(partial(proof_of_service, village, measure)))


def _paper(section: str, paper: Paper) -> Part:
    title = f"{paper}, {words.day(paper.issued_at)}"
    if hasattr(paper, "void_mark"):
        title += " (no longer in force)"
    return Part(section, title, lambda: io.BytesIO(pdf_of(paper)))


def _uploaded(village: Village, documents: Iterable[Document], make_page: Callable[..., str]) -> Iterator[Part]:
    """Photos first, and then every other file. A plan that was uploaded as a picture is not a photo."""
    plan_kinds: set[str] = set()
    for rules in village.pack().permits.values():
        plan_kinds.update(rules.files)
    others = []
    for document in documents:
        if document.content_type.startswith("image/") and document.kind not in plan_kinds:
            yield _photo(document, make_page)
        else:
            others.append(document)
    for document in others:
        is_replaced = document.place.endswith(("replaced", "superseded"))
        pdf = partial(_at_full_size, document)
        yield Part("Plans and other files", _title(document), pdf, is_ours=False, is_replaced=is_replaced)


def _title(document: Document) -> str:
    return f"{document.title}: {document.name}, {words.day(document.received_at)}"


def _photo(document: Document, make_page: Callable[..., str]) -> Part:
    def html() -> str:
        source = previews.Source.of(document)
        sheets = range(1, source.count_pages() + 1)
        for number in sheets:
            source.whole_page(number, previews.LARGE)
        return make_page(paper_kinds.PACKET_PICTURE, _title(document), document=document, sheets=sheets)

    return Part("Photos", _title(document), rendered(html))


def _at_full_size(document: Document) -> AbstractContextManager[IO[bytes]]:
    """It is read under the limits first, so that it is safe for the server to open."""
    return previews.Source.of(document).copy("plain_copy")

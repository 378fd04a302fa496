"""How the print queue's letters go out: which share an envelope, and which must be served in a certain way."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from django.utils import timezone

from records import paper_kinds
from records.papers.issuing import page
from records.papers.models import Delivery, Letter
from records.papers.rendering import pdf_of, to_pdf
from records.village.models import Village


@dataclass(frozen=True)
class ServiceRule:
    """The queue can record the `ways`. Any other manner of service is recorded on the `page`."""

    label: str
    ways: Sequence[Delivery]
    page: str = ""


# A higher app says which letters first-class mail does not serve.
SERVICE_RULES: list[Callable[[Letter], ServiceRule | None]] = []


def service_rule(letter: Letter) -> ServiceRule | None:
    for source in SERVICE_RULES:
        if rule := source(letter):
            return rule
    return None


def envelopes(letters: Iterable[Letter]) -> list[list[Letter]]:
    """By name and address, since each project has its own record of a person. What must be served goes alone."""
    by_addressee: dict[object, list[Letter]] = {}
    for letter in letters:
        if service_rule(letter):
            by_addressee[letter.pk] = [letter]
        else:
            by_addressee.setdefault(_addressee_of(letter), []).append(letter)
    return list(by_addressee.values())


def _addressee_of(letter: Letter) -> tuple[str, ...]:
    """The same however it is spaced or capitalized."""
    return tuple(" ".join(part.casefold().split()) for part in (letter.to.name, letter.to.firm, letter.to.address))


def printed(village: Village, letters: Iterable[Letter]) -> Iterator[tuple[str, bytes]]:
    """Each PDF with its title. Letters that share an envelope share one cover sheet, in place of their own."""
    for first, *others in envelopes(letters):
        papers = list(dict.fromkeys(letter.paper for letter in (first, *others)))
        if others:
            title = f"Cover sheet for {first.to.name}"
            yield (
                title,
                to_pdf(page(village, paper_kinds.ENVELOPE, title, to=first.to, papers=papers, dated=timezone.now())),
            )
        elif first.cover:
            papers.insert(0, first.cover)
        for paper in papers:
            yield paper.title, pdf_of(paper)

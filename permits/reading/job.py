"""Reading a report, outside the lock. A short one is read at once, and a long one by this job.

The job runs once at a time, so a reading needs no claim. The text of the pages is kept by the file's hash, so a job
that is killed goes on from where it was.
"""

from collections.abc import Callable

from django.db.models import F, QuerySet

from engineering.reports import reader
from engineering.reports.reading import Reading
from permits.reading.models import ReportReading
from records.documents.drawing.limits import CannotDraw
from records.documents.previews import Source
from records.locking import writing

NAME = "reports"
PAGES_AT_ONCE = 25
SHORT_TEXT = 200_000  # Characters.
MOST_TRIES = 3


def waiting() -> QuerySet[ReportReading]:
    return ReportReading.objects.filter(result="", why_not="")


def read_if_short(reading: ReportReading, source: Source | None) -> None:
    """Fill in a reading that is not saved yet. A long one is left waiting."""
    if source:
        try:
            reading.pages = source.count_pages()
            reader.require_readable(reading.pages)
        except (CannotDraw, reader.TooLarge) as why:
            reading.why_not = _in_words(why)
            return
    if reading.pages <= PAGES_AT_ONCE and len(reading.pasted) <= SHORT_TEXT:
        _read(reading, source, lambda done: None)


def read_waiting() -> None:
    """One that has failed goes to the back of the line."""
    while pk := waiting().order_by("tries", "id").values_list("pk", flat=True).first():
        _work(ReportReading.objects.filter(pk=pk))


def _work(row: QuerySet[ReportReading]) -> None:
    """Each write goes through the query, so that it does nothing once another report has been chosen."""

    def note(**values: object) -> None:
        with writing():
            row.update(**values)

    note(tries=F("tries") + 1)
    reading = row.first()
    if reading is None:
        return
    pdf = reading.pdf()
    if reading.tries > MOST_TRIES:
        reading.why_not = "The server stopped each time that it tried to read this. Choose it again to try once more."
    elif reading.sha256 and not pdf:
        reading.why_not = "Its file was removed before it was read."
    else:
        _read(reading, Source.of(pdf) if pdf else None, lambda done: note(pages_done=done))
    note(result=reading.result, why_not=reading.why_not, pasted="")


def _read(reading: ReportReading, source: Source | None, progress: Callable[[int], None]) -> None:
    try:
        found = _read_pdf(source, reading.pages, progress) if source else reader.read_pasted(reading.pasted)
    except (CannotDraw, reader.TooLarge) as why:
        reading.why_not = _in_words(why)
    else:
        reading.result = found.model_dump_json(exclude_defaults=True)
    reading.pasted = ""


def _read_pdf(source: Source, pages: int, progress: Callable[[int], None]) -> Reading:
    texts: list[str] = []
    for first in range(1, pages + 1, PAGES_AT_ONCE):
        last = min(first + PAGES_AT_ONCE - 1, pages)
        for text in source.read(f"texts-{first}-{last}.json", first, "page_texts", first, last):
            # PostgreSQL stores neither a null nor half of a character.
            texts.append(text.replace("\0", "").encode(errors="replace").decode())
        reader.require_readable(pages, sum(map(len, texts)))
        progress(last)
    return reader.read(texts)


def _in_words(why: Exception) -> str:
    if isinstance(why, CannotDraw):
        return f"It cannot be read, because {why}."
    return str(why)

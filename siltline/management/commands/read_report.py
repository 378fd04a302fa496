"""`siltline read_report FILE`: print what is read from a HydroCAD report, as JSON."""

import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

import charset_normalizer
from django.core.management import BaseCommand, CommandError

from engineering.reports import reader
from engineering.reports.reading import Reading
from records.documents.drawing.limits import PDF, TOO_HEAVY, CannotDraw
from records.documents.previews import DRAFTER
from records.side_process import Stopped

PAGES_AT_ONCE = 50
MOST_TEXT_BYTES = 2 * reader.MOST_CHARACTERS


def _ask(work: str, path: Path, *arguments: int) -> Any:
    try:
        answer = DRAFTER.ask(work, str(path), PDF, *arguments)
    except Stopped as stopped:
        raise CannotDraw(TOO_HEAVY) from stopped
    if isinstance(answer, CannotDraw):
        raise answer
    return answer


def _read_pdf(path: Path) -> Reading:
    pages = _ask("count_pages", path)
    texts: list[str] = []
    for first in range(1, pages + 1, PAGES_AT_ONCE):
        reader.require_readable(pages, sum(map(len, texts)))
        texts += _ask("page_texts", path, first, first + PAGES_AT_ONCE - 1)
    return reader.read(texts)


def _read(path: Path) -> Reading:
    with path.open("rb") as file:
        data = file.read(MOST_TEXT_BYTES + 1)
    if b"%PDF-" in data[:1024]:
        return _read_pdf(path)
    if len(data) > MOST_TEXT_BYTES:
        reader.require_readable(1, len(data))
    text = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if text is None:
        raise CommandError(f"{path} is neither a PDF nor text.")
    return reader.read_pasted(str(text))


class Command(BaseCommand):
    help = "Print what is read from a HydroCAD report. Needs no database. The exit status is 1 if it has no storm."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a PDF, or a text file")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            reading = _read(file)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
        except CannotDraw as error:
            raise CommandError(f"Cannot read {file}, because {error}.") from error
        except reader.TooLarge as error:
            raise CommandError(str(error)) from error
        self.stdout.write(reading.model_dump_json(indent=2))
        if not reading.storms:
            sys.exit(1)

"""What the two import commands share."""

import json
import sys
from argparse import ArgumentParser
from dataclasses import asdict
from decimal import Decimal
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from records.refusals import Refusal
from records.village.models import Village
from reports.imports.files import ENCODINGS
from reports.imports.importing import KINDS, examine, take_in
from reports.imports.reading import Progress, Remark


def _village() -> Village | None:
    """A dry run needs no database, and makes none."""
    if not (settings.DATABASE_URL or Path(str(settings.DATABASES["default"]["NAME"])).exists()):
        return None
    try:
        return Village.objects.first()
    except DatabaseError:
        return None


def _in_json(value: object) -> object:
    return (float(value) if value % 1 else int(value)) if isinstance(value, Decimal) else str(value)


class ImportCommand(BaseCommand):
    kind: str
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--dry-run", action="store_true", help="read it, and change nothing")
        parser.add_argument("--json", action="store_true", dest="as_json", help="print what was read")
        parser.add_argument(
            "--encoding", choices=ENCODINGS, default="", help="for a text file whose accents are read wrongly"
        )
        fields = ", ".join(KINDS[self.kind].FIELDS)
        parser.add_argument(
            "--column", action="append", default=[], metavar="FIELD=HEADING", help=f"correct a guess: {fields}"
        )

    def handle(self, *args: Any, file: Path, dry_run: bool, as_json: bool, column: list[str], **options: Any) -> None:
        kind, village = KINDS[self.kind], _village()
        chosen = {key: heading for key, _, heading in (pair.partition("=") for pair in column)}
        if unknown := set(chosen) - set(kind.FIELDS):
            raise CommandError(f"--column: “{min(unknown)}” is not one of {', '.join(kind.FIELDS)}.")
        if not (village or dry_run):
            raise CommandError("No village has been set up in this data folder.")
        try:
            reading = examine(self.kind, file, chosen, village, self._progress("Read"), options.get("encoding", ""))
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
        outcome = None
        if not dry_run:
            track = options.get("track", False)
            try:
                outcome = take_in(
                    self.kind, reading, file.name, by=None, track=track, progress=self._progress("Imported")
                )
            except Refusal as refusal:
                raise CommandError(refusal.message) from refusal
        if as_json:
            remarks = {name: [asdict(one) for one in getattr(reading, name)] for name in ("problems", "skipped")}
            self.stdout.write(
                json.dumps({"rows": [kind.shown(one) for one in reading.records], **remarks}, default=_in_json)
            )
        else:
            unused = [heading for heading in reading.headings if heading not in reading.columns.values()]
            lines = [f"Columns not used: {', '.join(unused)}"] * bool(unused)
            lines += [_spelled("Skipped", one) for one in reading.skipped] + [
                _spelled("Problem", one) for one in reading.problems
            ]
            lines += [
                f"New owner at {one['site']}: {one['new']}. Check who maintains it."
                for one in (outcome or {}).get("new_keepers", ())
            ]
            last = (
                f"Imported: {'; '.join(outcome['lines'])}."
                if outcome
                else f"{len(reading.records):,} good rows. Nothing was imported."
            )
            self.stdout.write("\n".join([*lines, last]))
        if reading.problems:
            sys.exit(1)

    def _progress(self, verb: str) -> Progress:
        return lambda done: sys.stderr.isatty() and sys.stderr.write(f"{verb} {done:,} rows    \r")


def _spelled(what: str, remark: Remark) -> str:
    where = [what, remark.row is not None and f"row {remark.row}", remark.column]
    return f"{', '.join(map(str, filter(None, where)))}: {remark.message}"

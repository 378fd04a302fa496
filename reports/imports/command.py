"""The base of the commands import_permits and import_parcels."""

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

from ordinances import words
from records.refusals import Refusal
from records.village.models import Village
from reports.imports import corrections
from reports.imports.files import ENCODINGS
from reports.imports.importing import KINDS, examine, take_in
from reports.imports.reading import Progress, Reading, Remark


def _village() -> Village | None:
    """The village, if one is set up. A dry run needs no database, and must not create one."""
    if not (settings.DATABASE_URL or Path(str(settings.DATABASES["default"]["NAME"])).exists()):
        return None
    try:
        return Village.objects.first()
    except DatabaseError:
        return None


def _in_json(value: object) -> object:
    if not isinstance(value, Decimal):
        return str(value)
    if value % 1:
        return float(value)
    return int(value)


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
        chosen = self._chosen_headings(column)
        village = _village()
        if not (village or dry_run):
            raise CommandError("No village has been set up in this data folder.")
        try:
            reading = examine(self.kind, file, chosen, village, _progress("Read"), options.get("encoding", ""))
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from error

        # They are told as they were found, whether or not they are then taken.
        differences = [corrections.shown(row, difference) for row, difference in reading.differences]
        outcome = None
        if not dry_run:
            track = options.get("track", False)
            accepted = corrections.tokens(reading) if options.get("update") else []
            try:
                outcome = take_in(
                    self.kind,
                    reading,
                    file.name,
                    by=None,
                    track=track,
                    progress=_progress("Imported"),
                    accepted=accepted,
                )
            except Refusal as refusal:
                raise CommandError(refusal.message) from refusal

        if as_json:
            self._write_json(reading, differences)
        else:
            self._write_differences(differences)
            self._write_summary(reading, outcome)
        if reading.problems:
            sys.exit(1)

    def _chosen_headings(self, pairs: list[str]) -> dict[str, str]:
        """The heading for each field that was named with --column."""
        chosen = {}
        for pair in pairs:
            key, _, heading = pair.partition("=")
            chosen[key] = heading
        fields = KINDS[self.kind].FIELDS
        unknown = set(chosen) - set(fields)
        if unknown:
            raise CommandError(f"--column: “{min(unknown)}” is not one of {', '.join(fields)}.")
        return chosen

    def _write_json(self, reading: Reading, differences: list[dict[str, Any]]) -> None:
        report = {
            "rows": [KINDS[self.kind].shown(record) for record in reading.records],
            "problems": [asdict(problem) for problem in reading.problems],
            "skipped": [asdict(remark) for remark in reading.skipped],
            "warnings": [asdict(remark) for remark in reading.warnings],
            "differences": differences,
        }
        self.stdout.write(json.dumps(report, default=_in_json))

    def _write_differences(self, differences: list[dict[str, Any]]) -> None:
        for difference in differences:
            self.stdout.write(f"Row {difference['row']}, {difference['number']}, differs from what was imported:")
            for change in difference["changes"]:
                self.stdout.write(f"  {change['label']}: from “{change['was']}” to “{change['now']}”")
                if change["kept"]:
                    self.stdout.write(f"    Not offered. {change['kept']}")
            if difference["shared_with"]:
                self.stdout.write(f"  The site's details are shared with {words.listed(difference['shared_with'])}.")

    def _write_summary(self, reading: Reading, outcome: dict[str, Any] | None) -> None:
        unused = [heading for heading in reading.headings if heading not in reading.columns.values()]
        if unused:
            self.stdout.write(f"Columns not used: {', '.join(unused)}")
        warned_of = set(reading.warnings)
        for remark in reading.skipped:
            if remark not in warned_of:
                self.stdout.write(_spelled("Skipped", remark))
        for remark in reading.warnings:
            self.stdout.write(_spelled("Check", remark))
        for problem in reading.problems:
            self.stdout.write(_spelled("Problem", problem))
        if corrections.tokens(reading):
            self.stdout.write("To take the corrections that are offered, run this again with --update.")
        if not outcome:
            self.stdout.write(f"{words.counted(len(reading.records), 'good row')}. Nothing was imported.")
            return
        for sale in outcome.get("new_keepers", ()):
            self.stdout.write(f"New owner at {sale['site']}: {sale['new']}. Check who is responsible for maintenance.")
        self.stdout.write(f"Imported: {'; '.join(outcome['lines'])}.")


def _progress(verb: str) -> Progress:
    def show(rows: int) -> None:
        if sys.stderr.isatty():
            sys.stderr.write(f"{verb} {rows:,} rows    \r")

    return show


def _spelled(what: str, remark: Remark) -> str:
    where = [what]
    if remark.row is not None:
        where.append(f"row {remark.row}")
    if remark.column:
        where.append(remark.column)
    return f"{', '.join(where)}: {remark.message}"

"""`siltline backup FILE`: write the database and the documents to one archive."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from records.backup.archive import BadArchive
from records.backup.nightly import MADE
from records.backup.writing import back_up
from records.deadlines.models import Heartbeat


class Command(BaseCommand):
    help = "Write one archive of the database and the documents. The site can stay in use."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            written, faults = back_up(file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from error
        except (BadArchive, DatabaseError) as error:
            raise CommandError(error) from error
        if faults:
            raise CommandError("\n".join([f"Backed up to {written}, but keep the older backups too:", *faults]))
        Heartbeat.note(MADE)
        self.stdout.write(f"Backed up to {file}")

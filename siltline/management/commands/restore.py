"""`siltline restore FILE`: check a backup, and put it into the data folder and the database."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from records.backup.archive import BadArchive
from records.backup.nightly import path_for
from records.backup.restoring import checked, holds_data, restore
from records.backup.writing import back_up
from siltline import data_folder

WHAT_FOLLOWS = (
    "Anything done after this backup was made is missing. When the site starts, a review whose decision is missing "
    "can be deemed approved, and numbers given out since the backup will be given again. Enter what is missing before "
    "the public can reach the site."
)


class Command(BaseCommand):
    help = "Check a backup, and put it into the data folder and database. Stop the site first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--overwrite", action="store_true", help="replace the village that is here, after backing it up"
        )
        parser.add_argument("--check", action="store_true", help="only check the archive")

    def handle(self, *args: Any, file: Path, overwrite: bool, check: bool, **options: Any) -> None:
        try:
            manifest = checked(file)
            if not check:
                with data_folder.held_alone():
                    self._make_way(overwrite)
                    restore(file, manifest)
        except BlockingIOError as error:
            raise CommandError("The site is running on this data folder. Stop it first.") from error
        except OSError as error:
            raise CommandError(f"Cannot use {error.filename or file}: {error.strerror}.") from error
        except (BadArchive, DatabaseError) as error:
            raise CommandError(error) from error
        made_at = manifest["made_at"][:16]
        if check:
            self.stdout.write(f"The backup of {made_at} UTC is whole.")
        else:
            self.stdout.write(f"The backup of {made_at} UTC is restored.")
            self.stdout.write(WHAT_FOLLOWS)

    def _make_way(self, overwrite: bool) -> None:
        """If a village is already here, refuse to go on without --overwrite, and otherwise back it up first."""
        try:
            if not holds_data():
                return
            if not overwrite:
                raise CommandError(
                    "There is a village here already, and nothing was changed. To replace it, add --overwrite."
                )
            kept = back_up(path_for("before-restore")).path
        except DatabaseError as error:
            raise CommandError(
                f"Cannot read the database here: {error}. Restore into an empty folder and database."
            ) from error
        self.stdout.write(f"What was here is kept in {kept}")

from typing import Any

from django.core.management import BaseCommand, CommandError

from records.backup.archive import BadArchive
from records.backup.upgrading import upgrade


class Command(BaseCommand):
    help = "Bring the database up to this release, with a backup first. `serve` does this by itself."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            said = upgrade()
        except BadArchive as error:
            raise CommandError(error) from error
        self.stdout.write("\n".join(["The database is up to date.", *said]))

"""`siltline verify`: check that no stored document has been lost or changed."""

from typing import Any

from django.core.management import BaseCommand, CommandError

from records.backup.restoring import holds_data
from records.documents.verifying import verified


class Command(BaseCommand):
    help = "Check every stored document against its hash. The exit status is 1 if any is missing or changed."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        if not holds_data():
            raise CommandError("No village has been set up in this data folder.")
        results = list(verified())
        faults = [fault for fault in results if fault]
        if faults:
            raise CommandError(
                "\n".join([f"{len(faults)} of {len(results)} files need restoring from a backup:", *faults])
            )
        self.stdout.write(f"All {len(results)} files match their hashes.")

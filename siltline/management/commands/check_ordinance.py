"""`siltline check_ordinance NAME`: validate a rule pack, and run the worked examples that it carries."""

from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from ordinances import examples, loading, words


class Command(BaseCommand):
    help = "Validate every version of a rule pack, and run its examples. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME", help="a shipped pack, or a pack's folder")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        try:
            versions = loading.versions(name)
        except loading.PackError as error:
            raise CommandError(error) from error
        wrong = 0
        for pack in versions:
            results = list(examples.run(pack))
            faults = [f"  {example}\n    {fault}" for example, fault in results if fault]
            version = loading.UNDATED
            if pack.is_dated:
                version = str(pack.effective)
            right = f"{len(results) - len(faults)} of {words.counted(len(results), 'example')} right"
            self.stdout.write("\n".join([f"{pack.village}, {version}: valid, {right}", *faults]))
            wrong += len(faults)
        if wrong:
            raise CommandError(f"{words.counted(wrong, 'example')} answered wrongly.")

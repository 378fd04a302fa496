"""`siltline import_permits FILE`: import the village's old permit log."""

from argparse import ArgumentParser

from reports.imports.command import ImportCommand


class Command(ImportCommand):
    help = "Import old permits from CSV or Excel. With any problem, nothing is imported, and it exits 1."
    kind = "permits"

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--track", action="store_true", help="track the tasks and deadlines of permits in force")
        parser.add_argument("--update", action="store_true", help="take the corrections in rows imported before")

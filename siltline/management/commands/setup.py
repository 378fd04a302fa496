"""`siltline setup`: create the village and its first administrator without a browser."""

from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError

from accounts.forms import Email
from ordinances.loading import PackError
from records.backup.archive import BadArchive
from records.backup.upgrading import upgrade
from records.people.actions import welcome_link
from records.refusals import Refusal
from records.village.actions import set_up


class Command(BaseCommand):
    help = "Set up a village without a browser, and print the link at which its administrator chooses a password."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--ordinance", required=True, metavar="NAME", help="a shipped pack, or a pack's folder")
        parser.add_argument("--admin-email", required=True, metavar="E")

    def handle(self, *args: Any, ordinance: str, admin_email: str, **options: Any) -> None:
        try:
            upgrade()
            admin = set_up(
                ordinance, name="Administrator", email=Email().clean(admin_email), password=None, roles=set()
            )
        except ValidationError as error:
            raise CommandError(f"--admin-email: {error.messages[0]}") from error
        except (BadArchive, PackError, Refusal) as error:
            raise CommandError(error) from error
        self.stdout.write(
            "The village is set up. Start the site, and choose the administrator's password within three days at:\n"
            f"  {welcome_link(admin)}\n"
            "The Settings page then lists what is still unset."
        )

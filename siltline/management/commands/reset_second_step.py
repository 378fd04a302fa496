from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from accounts.models import User
from records.staff.actions import reset_second_step


class Command(BaseCommand):
    help = "Remove someone's authenticator app, for when the only administrator has lost theirs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("email")

    def handle(self, *args: Any, email: str, **options: Any) -> None:
        if not (user := User.objects.filter(email=email.lower()).first()):
            raise CommandError(f"No account has the address {email}.")
        reset_second_step(user, by=None)
        self.stdout.write(f"{user} can now sign in with their password alone.")

"""`siltline reset_sign_in EMAIL`: let someone who is locked out choose a new password."""

from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from accounts.models import User
from records.people.actions import reset_password, reset_second_step


class Command(BaseCommand):
    help = (
        "Let someone in again, when no administrator can. "
        "It removes their password, and any authenticator app, API token and calendar link."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("email")

    def handle(self, *args: Any, email: str, **options: Any) -> None:
        user = User.objects.filter(email=email.lower()).first()
        if user is None:
            raise CommandError(f"No account has the address {email}.")
        reset_second_step(user, by=None)
        link = reset_password(user, by=None)
        self.stdout.write(f"{user} must choose a new password within three days at:\n  {link}")

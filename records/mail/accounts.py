"""Sends django-allauth's mail through the outbox."""

from datetime import timedelta
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.template.loader import render_to_string
from django.utils import timezone

from accounts import strangers
from accounts.models import User
from records.mail.outbox import write
from records.village.models import Village

LINK_LIFE = timedelta(days=3)  # After this, a link to confirm an address or reset a password no longer works.


def _may_write_to(email: str, context: dict[str, Any]) -> bool:
    """Anyone can have the site write to any address, so mail to strangers is counted."""
    user = context.get("user") or User.objects.filter(email=email.lower()).first()
    if user is None:
        return strangers.MAIL_TO_NOBODY.take(email.lower())
    return not strangers.is_unproved(user) or strangers.MAIL.take(user.email)


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        if not _may_write_to(email, context):
            return
        village = Village.objects.get()
        context |= {"email": email, "current_site": {"name": village.name, "domain": self.request.get_host()}}
        subject = str(render_to_string(f"{template_prefix}_subject.txt", context))
        text = str(render_to_string(f"{template_prefix}_message.txt", context))
        if village.public_url:
            # A site that answers to any name must not mail a private link to the one that a request made up.
            text = text.replace(self.request.build_absolute_uri("/"), village.link("/"))
        write(village, [email], subject, text, secret=True, stale_at=timezone.now() + LINK_LIFE)

    def get_login_stages(self) -> list[str]:
        """With no mail server, nobody could confirm an address. They are asked to once there is one."""
        stages: list[str] = super().get_login_stages()
        if Village.objects.get().sends_mail:
            return stages
        return [stage for stage in stages if not stage.endswith("EmailVerificationStage")]

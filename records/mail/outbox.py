"""Writing mail. Nothing here talks to a mail server."""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from typing import Any

from django.template.loader import render_to_string
from django.utils import timezone

from accounts.models import User
from ordinances.roles import Role
from records import jobs
from records.act import Act
from records.mail.models import Message
from records.papers.models import Paper
from records.village.models import Village

SHELF_LIFE = timedelta(days=7)


def write(
    village: Village,
    to: Iterable[str],
    subject: str,
    text: str,
    *,
    path: str = "",
    stale_at: datetime | None = None,
    **row: Any,
) -> None:
    """One message to each address, however often it is named. After `stale_at` it is not worth sending."""
    context = {"village": village, "text": text.strip(), "link": village.link(path) if path else ""}
    body = render_to_string("mail/message.txt", context, using="text")
    for address in sorted({address.lower() for address in to if address}):
        Message.objects.create(
            to=address,
            subject=" ".join(subject.split()),
            body=body,
            stale_at=stale_at or timezone.now() + SHELF_LIFE,
            **row,
        )
    jobs.nudge()


def tell_parties(act: Act, subject: str, text: str, *, paper: Paper | None = None, **options: Any) -> None:
    project = act.project
    to = [party.email for party in project.parties] + [member.email for member in project.members.all()]
    path = project.get_absolute_url() if project.members.exists() else ""
    write(act.village, to, f"{subject}: {project}", text, path=path, project=project, paper=paper, **options)


def tell_staff(act: Act, roles: Collection[Role], subject: str, text: str, **options: Any) -> None:
    """Those who hold the roles and their designees. If there is nobody, the administrators, so that someone knows."""
    staff = User.objects.holding(roles) or User.objects.holding([Role.ADMINISTRATOR])
    to = [user.email for user in staff if user != act.by]
    project = act.project
    write(act.village, to, f"{subject}: {project}", text, path=project.get_absolute_url(), project=project, **options)

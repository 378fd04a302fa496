"""Handing the outbox to the village's mail server."""

import smtplib
from datetime import timedelta
from email.utils import formataddr

from django.core.mail import EmailMessage
from django.core.mail.backends.smtp import EmailBackend
from django.db.models import Q
from django.utils import timezone

from records.deadlines import date_check
from records.locking import writing
from records.mail.models import Message
from records.papers.rendering import CannotRender, pdf_of
from records.village.models import Village

LEASE = timedelta(minutes=10)
LONGEST_WAIT = timedelta(hours=2)


def deliver_waiting() -> None:
    village = Village.objects.first()
    if village is None or not village.sends_mail:
        return
    now = timezone.now()
    # A wait longer than any that is ever set was set by a wrong clock.
    due = Message.objects.filter(Q(next_try_at__lte=now) | Q(next_try_at__gt=now + 2 * LONGEST_WAIT))
    if date_check.doubt(village):
        due = due.filter(stale_at__gte=now)  # The others may only seem out of date, and must not be thrown away.
    for message in due.order_by("id"):
        # One worker wins the lease. If it dies, the lease runs out and the message is tried again.
        unclaimed = Message.objects.filter(pk=message.pk, next_try_at=message.next_try_at)
        with writing():
            is_ours = unclaimed.update(next_try_at=timezone.now() + LEASE)
        if is_ours:
            _try(village, message)


def _try(village: Village, message: Message) -> None:
    now = timezone.now()
    message.next_try_at = None
    if now > message.stale_at:
        message.error = message.error or "It was out of date before it could be sent."
    else:
        message.tries += 1
        message.error = failure_sending(village, message)
        if message.error:
            message.next_try_at = now + min(timedelta(minutes=2 ** min(message.tries - 1, 10)), LONGEST_WAIT)
        else:
            message.sent_at = now
    with writing():
        message.save(update_fields=["next_try_at", "tries", "error", "sent_at"])


def failure_sending(village: Village, message: Message) -> str:
    """Send it. The answer is empty if the server took it, and otherwise says why not."""
    server = EmailBackend(
        host=village.mail_host,
        port=village.mail_port,
        username=village.mail_user,
        password=village.mail_password,
        use_tls=village.mail_security == Village.Security.STARTTLS,
        use_ssl=village.mail_security == Village.Security.TLS,
        timeout=15,
    )
    mail = EmailMessage(
        message.subject,
        message.body,
        formataddr((village.name, village.mail_from)),
        [message.to],
        reply_to=[village.email] if village.email else None,
        connection=server,
    )
    try:
        if message.paper:
            mail.attach(message.paper.file_name, pdf_of(message.paper), "application/pdf")
        mail.send()
    except CannotRender as error:
        return f"Its PDF could not be made: {error}"
    except smtplib.SMTPException as error:
        return f"The mail server refused it: {error}"
    except (OSError, ValueError) as error:
        return f"The mail server {village.mail_host} could not be reached: {error}"
    return ""

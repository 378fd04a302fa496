"""Turning a row of the outbox into the bytes that a mail server takes."""

import hashlib
from dataclasses import dataclass
from email.utils import format_datetime, formataddr

from django.core.mail import EmailMessage
from django.utils import timezone
from django.utils.encoding import punycode

from records.mail.failures import Consequence, NotSent
from records.mail.models import Message
from records.papers.rendering import CannotRender, pdf_of
from records.village.models import Village


@dataclass(frozen=True)
class Envelope:
    sender: str
    recipient: str
    content: bytes


def in_ascii(address: str) -> str:
    """An address as every mail server takes it, or "" if it cannot be written so."""
    name, _, domain = address.strip().rpartition("@")
    try:
        written = f"{name}@{punycode(domain)}"
    except UnicodeError:
        return ""
    if name and domain and written.isascii() and written.isprintable():
        return written
    return ""


def id_for(village: Village, message: Message) -> str:
    """The same on every try, and after a restore, so that a mailbox can drop a second copy."""
    if message.message_id:
        return message.message_id
    digest = hashlib.sha256(f"{message.pk} {message.made_at.timestamp()} {message.to}".encode()).hexdigest()
    return f"<{digest[:32]}@{in_ascii(village.mail_from).rpartition('@')[2]}>"


def compose(village: Village, message: Message) -> Envelope:
    sender, recipient = in_ascii(village.mail_from), in_ascii(message.to)
    if not sender:
        raise NotSent(Consequence.PAUSE, f"Mail cannot be sent from “{village.mail_from}”. Correct that address.")
    if not recipient:
        raise NotSent(Consequence.FINAL, f"“{message.to}” is not an address that a mail server takes.")
    mail = EmailMessage(
        message.subject,
        message.body,
        formataddr((village.name, sender)),
        [recipient],
        reply_to=[in_ascii(village.email) or sender],
        headers={"Message-ID": id_for(village, message), "Date": format_datetime(timezone.localtime(message.made_at))},
    )
    try:
        if message.paper:
            mail.attach(message.paper.file_name, pdf_of(message.paper), "application/pdf")
        return Envelope(sender, recipient, mail.message().as_bytes(linesep="\r\n"))
    except (CannotRender, OSError) as error:
        raise NotSent(Consequence.LATER, f"Its PDF could not be made: {error}") from error
    except ValueError as error:
        raise NotSent(Consequence.FINAL, f"It cannot be written as an e-mail: {error}") from error

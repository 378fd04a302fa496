"""One conversation with the village's mail server. It goes step by step, because the step says what a refusal means."""

import re
import smtplib
import ssl
from base64 import b64encode
from collections.abc import Callable
from contextlib import closing, suppress
from typing import NamedTuple
from urllib.parse import urlsplit

from django.utils.encoding import punycode

from accounts.sealing import CannotUnseal, unseal
from records.mail import microsoft
from records.mail.composing import Envelope
from records.mail.failures import Consequence, NotSent, Step, refusal
from records.village.models import Village
from ui.fields.text import without_odd_spaces


class Patience(NamedTuple):
    """Seconds to wait: for the reply to a command, for a block of the message to be taken, and for the last word."""

    command: float
    block: float
    verdict: float


RFC_5321 = Patience(command=300, block=180, verdict=600)  # Section 4.5.3.2.
GOODBYE_SECONDS = 2
BLOCK = 2**16
LONGEST_COMMAND = 510
ACCEPTED = range(200, 300)
GO_ON, SEND_IT = 334, 354


def send(
    village: Village, envelope: Envelope, patience: Patience, before_handing_over: Callable[[], None] = lambda: None
) -> None:
    """Return once the server has taken the message, or raise `NotSent`."""
    secret = _secret(village)
    try:
        with closing(_connect(village, envelope, patience)) as server:
            try:
                _greet(server, village)
                _sign_in(server, village, secret)
                _hand_over(server, envelope, patience, before_handing_over)
            finally:
                _say_goodbye(server)
    except smtplib.SMTPResponseException as error:
        raise refusal(Step.CONNECTION, error.smtp_code, error.smtp_error) from error
    except (OSError, UnicodeError) as error:
        why = f"The mail server {village.mail_host} could not be reached: {error}"
        raise NotSent(Consequence.OUTAGE, why) from error


def _secret(village: Village) -> str:
    """The password or token to sign in with. It is empty for a relay, which needs neither."""
    try:
        if village.mail_sign_in == Village.SignIn.MICROSOFT:
            client_secret = unseal(village.mail_client_secret)
            return microsoft.access_token(village.mail_tenant, village.mail_client_id, client_secret)
        if village.mail_user:
            return without_odd_spaces(unseal(village.mail_password))
    except CannotUnseal as error:
        why = f"The saved password or secret cannot be read. {error} Put the file back, or enter the secret again."
        raise NotSent(Consequence.PAUSE, why) from error
    return ""


def _connect(village: Village, envelope: Envelope, patience: Patience) -> smtplib.SMTP:
    # Some relays turn away a caller whose name is "localhost".
    our_name = punycode(urlsplit(village.public_url).hostname or envelope.sender.rpartition("@")[2])
    host, port = village.mail_host, village.mail_port
    if village.mail_security == Village.Security.TLS:
        return smtplib.SMTP_SSL(host, port, our_name, timeout=patience.command, context=ssl.create_default_context())
    return smtplib.SMTP(host, port, our_name, timeout=patience.command)


def _greet(server: smtplib.SMTP, village: Village) -> None:
    server.ehlo_or_helo_if_needed()
    if village.mail_security != Village.Security.STARTTLS:
        return
    if not server.has_extn("starttls"):
        raise NotSent(Consequence.PAUSE, "The mail server does not offer STARTTLS. Check the port and the encryption.")
    server.starttls(context=ssl.create_default_context())
    server.ehlo_or_helo_if_needed()


def _sign_in(server: smtplib.SMTP, village: Village, secret: str) -> None:
    """By one method only. smtplib's `login` tries a wrong password by each in turn, and takes nothing but ASCII."""
    if not secret:
        return
    user = village.mail_user or village.mail_from
    offered = server.esmtp_features.get("auth", "").upper().split()
    if village.mail_sign_in == Village.SignIn.MICROSOFT:
        # A server that refuses the token may first explain why, and wait for an empty line.
        code, reply = _authenticate(server, "XOAUTH2", f"user={user}\1auth=Bearer {secret}\1\1", "")
        if code not in ACCEPTED:
            microsoft.forget_token()
    elif "PLAIN" in offered:
        code, reply = _authenticate(server, "PLAIN", f"\0{user}\0{secret}")
    elif "LOGIN" in offered:
        code, reply = _authenticate(server, "LOGIN", user, secret)
    elif "CRAM-MD5" in offered and f"{user}{secret}".isascii():
        code, reply = server.login(user, secret)
    else:
        why = "The mail server offers no sign-in by password. Check the encryption, or remove the user name."
        raise NotSent(Consequence.PAUSE, why)
    _expect(Step.SIGN_IN, code, reply)


def _authenticate(server: smtplib.SMTP, method: str, *answers: str) -> tuple[int, bytes]:
    lines = [b64encode(answer.encode()).decode() for answer in answers]
    command = f"AUTH {method}"
    if len(f"{command} {lines[0]}") <= LONGEST_COMMAND:  # A real token does not fit, and gets a line of its own.
        command += f" {lines.pop(0)}"
    code, reply = server.docmd(command)
    for line in lines:
        if code == GO_ON:
            code, reply = server.docmd(line)
    return code, reply


def _hand_over(server: smtplib.SMTP, envelope: Envelope, patience: Patience, before: Callable[[], None]) -> None:
    options = []
    if server.has_extn("size"):
        options.append(f"SIZE={len(envelope.content)}")
    if server.has_extn("8bitmime"):
        options.append("BODY=8BITMIME")
    try:
        _expect(Step.SENDER, *server.mail(envelope.sender, options))
        _expect(Step.RECIPIENT, *server.rcpt(envelope.recipient))
        before()
        _send_content(server, envelope.content, patience)
    except OSError as error:
        raise NotSent(Consequence.LATER, f"The mail server stopped answering: {error}") from error

    _wait_up_to(server, patience.verdict)
    try:
        code, reply = server.getreply()
    except OSError as error:
        why = "The mail server was given the whole message, but did not say whether it took it. It may have arrived."
        raise NotSent(Consequence.UNANSWERED, why) from error
    _expect(Step.MESSAGE, code, reply)


def _send_content(server: smtplib.SMTP, content: bytes, patience: Patience) -> None:
    code, reply = server.docmd("DATA")
    if code != SEND_IT:
        raise refusal(Step.MESSAGE, code, reply)
    # A line of one dot ends the message, so a dot that begins a line is doubled.
    content = re.sub(rb"(?m)^\.", b"..", content).removesuffix(b"\r\n") + b"\r\n.\r\n"
    _wait_up_to(server, patience.block)
    for start in range(0, len(content), BLOCK):
        server.send(content[start : start + BLOCK])


def _say_goodbye(server: smtplib.SMTP) -> None:
    """What became of the message is known by now, and nothing here can change it."""
    with suppress(OSError):
        _wait_up_to(server, GOODBYE_SECONDS)
        server.quit()


def _wait_up_to(server: smtplib.SMTP, seconds: float) -> None:
    if server.sock:
        server.sock.settimeout(seconds)


def _expect(step: Step, code: int, reply: bytes) -> None:
    if code not in ACCEPTED:
        raise refusal(step, code, reply)

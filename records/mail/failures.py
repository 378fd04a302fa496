"""Why a message did not go, and what follows from that. A reply's code and its step decide, as in RFC 5321."""

import re
from enum import Enum, auto


class Consequence(Enum):
    LATER = auto()  # This message is tried again.
    OUTAGE = auto()  # So is every other, since the server cannot be used for now.
    UNANSWERED = auto()  # The whole message was handed over, so it may have arrived.
    FINAL = auto()  # This message will never be taken.
    PAUSE = auto()  # No message will be taken until someone mends the account.


class Step(Enum):
    CONNECTION = "the connection"
    SIGN_IN = "the sign-in"
    SENDER = "the address to send from"
    RECIPIENT = "the recipient's address"
    MESSAGE = "the message"


class NotSent(Exception):
    def __init__(self, consequence: Consequence, why: str) -> None:
        # Part of it is another server's words, which go into the database and onto pages.
        self.why = " ".join(why.replace("\0", "").split())[:600]
        self.consequence = consequence
        super().__init__(self.why)


NEEDS_SIGN_IN, TOO_LARGE = 530, 552
ADDRESS = re.compile(r"\S+@\S+")
# Many servers keep a refusal of the sender until they have heard the recipient, or the whole message.
ABOUT_THE_SENDER = re.compile(
    r"""
    \b5\.(1\.[78] | 4\.5 | 2\.252 | 7\.(54|57|60|64))\b
    | sender\ (address\ rejected | verify\ failed | identity) | address\ is\ not\ verified
    | SendAsDenied | SubmissionQuotaExceeded
    | relay(ing)?\ (access\ )?(denied | not\ permitted) | unable\ to\ relay
    | authentication\ (is\ )?required | not\ authenticated | client\ host\ rejected
    | client\ host\ \S+\ blocked | banned\ sending\ IP
    """,
    re.IGNORECASE | re.VERBOSE,
)


def refusal(step: Step, code: int, reply: bytes | str) -> NotSent:
    if isinstance(reply, bytes):
        reply = reply.decode(errors="replace")
    consequence = _consequence(step, code, reply)
    if consequence in (Consequence.LATER, Consequence.OUTAGE):
        return NotSent(consequence, f"The mail server refused {step.value} for now: “{code} {reply}”.")
    return NotSent(consequence, f"The mail server refused {step.value}: “{code} {reply}”.")


def _consequence(step: Step, code: int, reply: str) -> Consequence:
    is_permanent = 500 <= code < 600
    if step in (Step.CONNECTION, Step.SIGN_IN):
        return Consequence.PAUSE if is_permanent else Consequence.OUTAGE
    if not is_permanent:
        return Consequence.LATER
    if step is Step.SENDER:
        # The message's size is declared together with its sender.
        return Consequence.FINAL if code == TOO_LARGE else Consequence.PAUSE
    # A reply repeats the recipient's address, which must not be able to pause everyone's mail.
    if code == NEEDS_SIGN_IN or ABOUT_THE_SENDER.search(ADDRESS.sub("", reply)):
        return Consequence.PAUSE
    return Consequence.FINAL

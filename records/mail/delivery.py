"""Working through the outbox, and keeping what each try showed about the message and about the server."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Q
from django.utils import timezone

from records.deadlines import date_check
from records.locking import locked, writing
from records.mail import smtp
from records.mail.composing import compose, id_for
from records.mail.failures import Consequence, NotSent
from records.mail.following_up import ask_staff_to_follow_up
from records.mail.health import note_failure, note_success
from records.mail.models import Message
from records.village.models import Village

LEASE = timedelta(minutes=10)
HANDOVER_LEASE = timedelta(minutes=30)  # Well over the longest wait for the server's last word.
LONGEST_WAIT = timedelta(hours=2)
WHILE_SOMEONE_WAITS = smtp.Patience(command=20, block=20, verdict=60)


@dataclass
class _Claim:
    """One worker's hold on a message. If the worker dies, the lease runs out and the message is tried again."""

    message: Message

    def move(self, next_try_at: datetime | None, **columns: Any) -> bool:
        """False, with nothing changed, if another worker or a person has dealt with the message meanwhile."""
        ours = Message.objects.filter(pk=self.message.pk, next_try_at=self.message.next_try_at)
        with writing():
            is_ours = bool(ours.update(next_try_at=next_try_at, **columns))
        if is_ours:
            self.message.next_try_at = next_try_at
        return is_ours

    def hold_for_handover(self) -> None:
        # With no error it is not listed as failing, so nobody can ask for it again while it is on its way.
        if not self.move(timezone.now() + HANDOVER_LEASE, error=""):
            raise NotSent(Consequence.LATER, "Someone else has dealt with it.")

    def give_up(self, why: str) -> None:
        with locked():
            if self.move(None, error=why) and self.message.tries:
                ask_staff_to_follow_up(self.message)


def deliver_waiting() -> None:
    village = Village.objects.first()
    if village is None or not village.is_sending_mail:
        return
    now = timezone.now()
    # A wait longer than any that is ever set was set by a wrong clock.
    due = Message.objects.filter(Q(next_try_at__lte=now) | Q(next_try_at__gt=now + 2 * LONGEST_WAIT))
    if date_check.doubt(village):
        due = due.filter(stale_at__gte=now)  # The others may only seem out of date, and must not be thrown away.
    outage = None
    for message in due.order_by("id"):
        village = Village.objects.get()  # Mail may have been paused, mended or switched off since the last message.
        if not village.is_sending_mail:
            return
        failure = _try(village, _Claim(message), outage)
        if failure and failure.consequence is Consequence.OUTAGE:
            outage = failure


def _try(village: Village, claim: _Claim, outage: NotSent | None) -> NotSent | None:
    """In an `outage` the message fails at once, so that a server that hangs is waited for once, and not for each."""
    message = claim.message
    if timezone.now() > message.stale_at:
        claim.give_up(message.error or "It was out of date before it could be sent.")
        return None
    message.tries += 1
    if not claim.move(timezone.now() + LEASE, tries=message.tries):
        return None
    if outage:
        _put_back(claim, outage)
        return outage
    try:
        envelope = compose(village, message)
        claim.move(message.next_try_at, message_id=id_for(village, message))
        smtp.send(village, envelope, smtp.RFC_5321, claim.hold_for_handover)
    except NotSent as failure:
        _put_back(claim, failure)
        if failure.consequence in (Consequence.PAUSE, Consequence.OUTAGE):
            note_failure(village, failure)
        return failure
    with writing():
        Message.objects.filter(pk=message.pk).update(sent_at=timezone.now(), next_try_at=None, error="")
    note_success(village)
    return None


def _put_back(claim: _Claim, failure: NotSent) -> None:
    message, now = claim.message, timezone.now()
    is_unanswered = failure.consequence is Consequence.UNANSWERED
    # A server that always takes the message and never says so must not be given it for a week.
    if failure.consequence is Consequence.FINAL or (is_unanswered and message.was_unanswered):
        claim.give_up(failure.why)
    elif failure.consequence is Consequence.PAUSE:
        claim.move(now, error=failure.why)
    else:
        wait = min(timedelta(minutes=2 ** min(message.tries - 1, 10)), LONGEST_WAIT)
        claim.move(now + wait, error=failure.why, was_unanswered=is_unanswered or message.was_unanswered)


def failure_sending(village: Village, message: Message) -> str:
    """Send it now, even if mail is paused. The answer is empty if the server took it, and otherwise says why not."""
    try:
        smtp.send(village, compose(village, message), WHILE_SOMEONE_WAITS)
    except NotSent as failure:
        note_failure(village, failure)
        return failure.why
    note_success(village)
    return ""

"""Whether the mail server works, as the last try showed."""

from django.utils import timezone

from records import jobs
from records.locking import locked
from records.mail.failures import Consequence, NotSent
from records.mail.models import Message
from records.village.models import Village

State = Village.MailState
# The settings on which it depends whether the server takes the village's mail.
ACCOUNT = (
    "mail_host",
    "mail_port",
    "mail_security",
    "mail_from",
    "mail_sign_in",
    "mail_user",
    "mail_password",
    "mail_tenant",
    "mail_client_id",
    "mail_client_secret",
)


def note_success(village: Village) -> None:
    if village.mail_state != State.WORKING:
        _note(village, State.WORKING, "")


def note_failure(village: Village, failure: NotSent) -> None:
    """Only a success or a change of settings ends a pause. Another kind of failure does not."""
    if failure.consequence is Consequence.PAUSE or village.mail_is_paused:
        _note(village, State.PAUSED, failure.why)
    else:
        _note(village, State.FAILING, failure.why)


def _note(tried: Village, state: str, fault: str) -> None:
    with locked() as village:
        if any(getattr(village, name) != getattr(tried, name) for name in ACCOUNT):
            return  # The settings were changed during the try, so it says nothing about the new ones.
        Village.objects.update(mail_state=state, mail_fault=fault)
        if state == State.WORKING:
            jobs.nudge("mail")


def try_waiting_mail_now() -> None:
    """After the server is mended, nothing need sit out its wait."""
    Message.objects.failing().waiting().update(next_try_at=timezone.now())
    jobs.nudge("mail")


def drop_stale_mail() -> None:
    """What went out of date while mail was switched off is no failure, and must not fill the desk."""
    stale = Message.objects.waiting().filter(stale_at__lt=timezone.now())
    stale.update(next_try_at=None, dismissed=True, error="Mail was switched off.")

"""One e-mail on each business morning, to each member of staff who has something waiting."""

from datetime import datetime

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from desk import work
from ordinances import words
from ordinances.wisconsin import TIME_ZONE, end_of
from records.access import CASHIER
from records.deadlines.models import Heartbeat
from records.deadlines.setting import MORNING
from records.deadlines.sweep import sweep
from records.locking import locked
from records.mail.outbox import write
from records.papers.models import Letter
from records.village.models import Village

CHORE = "morning mail"


def send_morning_mail() -> None:
    today = timezone.localdate()
    morning = datetime.combine(today, MORNING, TIME_ZONE)

    def is_owed() -> bool:
        last = Heartbeat.last(CHORE)
        return morning <= timezone.now() and (last is None or last < morning)

    if not (is_owed() and Village.objects.exists()):
        return
    sweep()  # This job does not wait for the timer's own.
    village = Village.objects.get()
    # What is waiting on each person is read before the lock is taken.
    messages = _messages(village) if village.calendar.is_open(today) else []
    with locked():
        if is_owed():
            Heartbeat.note(CHORE)
            for address, subject, text in messages:
                write(village, [address], subject, text, path=reverse("desk"), stale_at=end_of(today))


def _messages(village: Village) -> list[tuple[str, str, str]]:
    """The address, subject and text of each."""
    messages: list[tuple[str, str, str]] = []
    today = timezone.localdate()
    unpaid, letters = work.unpaid(village), Letter.objects.waiting().count()
    for user in User.objects.staff().filter(is_active=True):
        theirs = work.due(village, work.reviews_of(user, village))
        context = {
            "due": theirs,
            "duties": work.duties(work.duties_of(user)),
            "unpaid": [one for one in unpaid if work.minds_fees(user, one)],
            "letters": letters if CASHIER.includes(user) else 0,
        }
        if any(context.values()):
            urgent = sum(one.urgent for one in theirs)
            subject = f"Permits for {words.short_day(today)}" + f": {urgent} about to be deemed approved" * bool(urgent)
            text = render_to_string("mail/morning.txt", context, using="text")
            messages.append((user.email, subject, text))
    return messages

"""What the clerk does with a letter in the print queue."""

from collections.abc import Callable, Iterable
from datetime import datetime

from django.utils import timezone

from accounts.models import User
from ordinances import words
from ordinances.wisconsin import local_day
from records import events
from records.access import FRONT_OFFICE
from records.act import Act
from records.acting import acting_on
from records.locking import writing
from records.papers.issuing import cover_for
from records.papers.models import Delivery, Letter, Paper
from records.refusals import Refusal

# A higher app adds what follows, in law, from a letter's going out.
WHEN_SENT: list[Callable[[Act, Letter], None]] = []


def cover_all(act: Act, paper: Paper) -> None:
    """For a paper with no address on it, such as a placard: even its addressee's letter needs a cover sheet."""
    for letter in paper.letters.waiting().filter(cover=None):
        letter.cover = cover_for(act, paper, letter.to)
        letter.save()


def note_printed(letters: Iterable[Letter]) -> None:
    """Remember that these were printed. Only what was printed can have gone out, so the queue ticks only that."""
    with writing():
        Letter.objects.waiting().filter(pk__in=[letter.pk for letter in letters]).update(printed_at=timezone.now())


def record_sent(letter: Letter, *, by: User, how: Delivery, at: datetime | None = None, reference: str = "") -> None:
    """Record how and when a letter went out. If it carries a decision, that is what informs the applicant in law."""
    with acting_on(letter.paper.project, letter, by=by, who=FRONT_OFFICE, at=at) as act:
        if letter.cancelled:
            raise Refusal(f"“{letter}” was taken out of the queue. See the history of {act.project}.")
        if letter.sent_at:
            raise Refusal(f"“{letter}” was already recorded as sent on {words.day(letter.sent_at)}.")
        if act.day < local_day(letter.paper.issued_at):
            raise Refusal(f"“{letter}” was not written until {words.day(letter.paper.issued_at)}.", "day")
        mark_sent(act, letter, how, reference)
        for follow in WHEN_SENT:
            follow(act, letter)


def mark_sent(act: Act, letter: Letter, how: Delivery, reference: str = "") -> None:
    letter.sent_at, letter.sent_how, letter.cancelled = act.at, how, False
    letter.reference = reference
    letter.save()
    act.record(events.LETTER_SENT, title=letter.paper.title, name=letter.to.name, how=how.label, reason=reference)


def drop_letter(letter: Letter, *, by: User, reason: str) -> None:
    """Take a letter out of the queue unsent. One that carries a decision must go, or the review's time runs on."""
    with acting_on(letter.paper.project, letter, by=by, who=FRONT_OFFICE) as act:
        if letter.informs:
            raise Refusal("This letter carries a decision. Send it, or have the reviewer take it back.")
        if not Letter.objects.waiting().filter(pk=letter.pk).update(cancelled=True, dropped=True):
            raise Refusal("This letter is no longer in the queue.")
        act.record(events.LETTER_DROPPED, title=letter.paper.title, name=letter.to.name, reason=reason)

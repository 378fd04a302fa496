"""Withdrawing a letter that was issued in error, where the letter itself is all that its step did."""

from collections.abc import Iterable
from typing import Any

from accounts.models import User
from ordinances import words
from ordinances.pack import Pack
from permits import events as permit_events
from permits.guarantees import moves as guarantee_moves
from permits.guarantees.models import Guarantee, GuaranteeLine
from permits.screening.actions import advisers, preliminary_reviewers
from records import events
from records.access import WORKING_STAFF, Who
from records.act import Act
from records.acting import acting_on
from records.history.models import Event
from records.locking import locked
from records.mail.models import Message
from records.mail.outbox import write
from records.paper_kinds import MESSAGE
from records.papers.issuing import issue, queue_letter, void
from records.papers.models import Paper, VoidMark
from records.refusals import Refusal
from records.step_page import StepPage
from ui.forms import ReasonForm


def _writers(event: Event, pack: Pack) -> Who:
    """Whoever may write such a letter may withdraw it. Any other letter is corrected by its own step."""
    match event.code:
        case events.LETTER_WRITTEN.code:
            return WORKING_STAFF
        case permit_events.SCREENED.code:
            return advisers(pack)
        case permit_events.PRELIMINARY_REVIEW.code:
            return preliminary_reviewers(pack)
        case permit_events.DRAW_NOTICED.code:
            guarantee = Guarantee.objects.filter(default_notice=event.paper_id).first()
            if guarantee:
                return guarantee_moves.NOTIFY.who(guarantee)
    return Who()


def withdrawable(history: Iterable[Event], pack: Pack, user: User) -> set[int | None]:
    """The keys of the papers in this history that this person may withdraw."""
    return {event.paper_id for event in history if event.paper_id and _writers(event, pack).includes(user)}


def withdrawers(paper: Paper, pack: Pack) -> Who:
    first = paper.events.order_by("id").first()
    return _writers(first, pack) if first else Who()


def _obstacle(paper: Paper) -> str:
    if VoidMark.objects.filter(paper=paper).exists():
        return "This letter is already void."
    draws = GuaranteeLine.objects.filter(kind=GuaranteeLine.Kind.DRAW, guarantee__default_notice=paper)
    if any(draw.stands for draw in draws.filter(paper__gt=paper.pk)):
        return "The village has drawn on the guarantee under this notice. Undo the draw first."
    return ""


def withdraw_letter(paper: Paper, *, by: User, reason: str) -> None:
    """Mark the letter void, and tell exactly those who were sent it. One that is still in the queue just leaves it."""
    with locked() as village, acting_on(paper.project, by=by, who=withdrawers(paper, village.pack())) as act:
        if obstacle := _obstacle(paper):
            raise Refusal(obstacle)
        void(paper, f"It was issued in error: {reason}")
        Guarantee.objects.filter(default_notice=paper).update(default_notice=None)
        act.record(events.LETTER_WITHDRAWN, title=paper.title, reason=reason)
        _tell_its_readers(act, paper, reason)


def _tell_its_readers(act: Act, paper: Paper, reason: str) -> None:
    subject = "A letter is withdrawn"
    text = f"“{paper}”, of {words.day(paper.issued_at)}, was issued in error. Do not rely on it.\n\n{reason}"
    mailed_to = Message.objects.filter(paper=paper).values_list("to", flat=True)
    write(act.village, mailed_to, f"{subject}: {act.project}", text, project=act.project)
    for letter in paper.letters.filter(sent_at__isnull=False):
        queue_letter(act, issue(act, MESSAGE, subject, to=letter.to, text=text), letter.to)


class WithdrawLetter(StepPage[Paper]):
    model = Paper
    form_class = ReasonForm
    title = "Withdraw a letter that was issued in error"
    button = "Withdraw the letter"
    warning_button = True
    done = "The letter is void."

    def allowed(self) -> Who:
        return withdrawers(self.subject, self.request.village.pack())

    def blocked(self) -> str:
        return _obstacle(self.subject)

    def context(self) -> dict[str, Any]:
        return {"lead": f"“{self.subject}” stays on file, marked void. Whoever was sent it is told your reason."}

    def perform(self, *, reason: str) -> None:
        withdraw_letter(self.subject, by=self.request.user, reason=reason)

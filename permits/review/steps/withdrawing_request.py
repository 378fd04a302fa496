"""Taking back something that the applicant was asked for, so that the review no longer waits for it."""

from datetime import date
from functools import cached_property
from typing import Any

from django.utils import timezone

from accounts.models import User
from ordinances import words
from permits import events
from permits.review import clock, completeness
from permits.review.models import Review
from permits.review.states import WITH_APPLICANT, State
from permits.review.steps.answering import start_new_round
from permits.review.steps.base import ReviewPage
from records.act import Act
from records.deadlines.models import Deadline
from records.mail.outbox import tell_staff
from records.moves import Move
from records.papers.issuing import notify, void
from ui import fields
from ui.forms import ReasonForm

AFRESH = "afresh"
WITHDRAW_REQUEST = Move[Review](
    "withdraw_request", "Withdraw the request to the applicant", steps=["verify", "review"], states=WITH_APPLICANT
)


def withdraw_request(review: Review, *, by: User, reason: str, confirmed: bool = False, afresh: bool = False) -> None:
    """Tell the applicant that they need not answer a request or a notice of an incomplete application."""
    with WITHDRAW_REQUEST.making(review, by=by, confirmed=confirmed) as act:
        stop_waiting(act, review, reason, afresh=afresh)


def earlier_deadline(review: Review) -> date | None:
    """That of the review period which the request for information ended, unless it has gone by."""
    met = Deadline.objects.of(review).filter(outcome=Deadline.Outcome.MET).exclude(kind=clock.ARGUABLE)
    latest = met.order_by("started_at").last()
    if latest is None or review.state != State.AWAITING_INFORMATION or not review.round.deemed_approval:
        return None
    due_on = min(deadline.due_on for deadline in met.filter(started_at=latest.started_at))
    if due_on < timezone.localdate():
        return None
    return due_on


def stop_waiting(act: Act, review: Review, reason: str, *, afresh: bool = False) -> None:
    """Void the request, and let the review period run. Used inside actions.

    The ordinance gives a new period only for information that is received, and says nothing of a withdrawn request.
    So the earlier period runs on. If that is over, or the reviewer chooses to count `afresh`, the period is the one
    that an answer would have started today. An application that lacked nothing was complete when it arrived.
    """
    deadlines = []
    for waiting in completeness.answered_together(review):
        request = waiting.request
        assert request
        void(request.paper, f"The village withdrew this request. {reason}")
        act.record(events.REQUEST_WITHDRAWN, number=waiting.number, items=request.items, reason=reason)
        if waiting.state == State.INCOMPLETE or (earlier_deadline(waiting) and not afresh):
            waiting.await_fee()
            waiting.review_days = None
            clock.keep_time(act, waiting)
        else:
            start_new_round(act, waiting, on_paper=False)
        deadlines.append(clock.in_words(waiting))
        tell_staff(act, waiting.owners, f"{waiting} no longer waits for the applicant", deadlines[-1])
    text = "\n\n".join([f"You need not send what the village last asked for. {reason}", *deadlines])
    notify(act, f"The request for {review} is withdrawn", text, about=review.number)


class WithdrawalForm(ReasonForm):
    def __init__(self, *args: Any, earlier: date | None, afresh: date, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if earlier:
            self.fields["counting"] = fields.Radios(
                label="The ordinance does not say which review period runs now. Which do you count?",
                choices=[
                    ("earlier", f"The one that was running before the request. Decide by {words.weekday(earlier)}"),
                    (AFRESH, f"A new one, as if the answer came today. Decide by {words.weekday(afresh)}"),
                ],
                initial="earlier",
                required=False,
            )
            self.sometimes_needed = ["counting"]


class WithdrawRequest(ReviewPage):
    move = WITHDRAW_REQUEST
    form_class = WithdrawalForm
    button = "Withdraw the request"
    done = "The request is withdrawn, and the applicant has been told."

    @cached_property
    def afresh(self) -> date:
        return clock.would_end(self.request.village, self.subject, timezone.now())

    def form_options(self) -> dict[str, Any]:
        return {"earlier": earlier_deadline(self.subject), "afresh": self.afresh}

    def context(self) -> dict[str, Any]:
        lead = "Use this if the village no longer needs anything that it asked for."
        if self.subject.state == State.INCOMPLETE:
            lead += " The application was complete, so the review period counts from the day that it arrived."
        elif not earlier_deadline(self.subject):
            lead += (
                " The ordinance does not say which review period runs now. It is counted as if the answer came today, "
                f"to {words.weekday(self.afresh)}. To be safe from any other count, decide today."
            )
        return super().context() | {"lead": lead}

    def perform(self, *, reason: str, counting: str = "") -> None:
        by = self.request.user
        withdraw_request(self.subject, by=by, reason=reason, confirmed=self.confirmed, afresh=counting == AFRESH)

"""Taking back something that the applicant was asked for, so that the review no longer waits for it."""

from accounts.models import User
from permits import events
from permits.review import clock, completeness
from permits.review.models import Review
from permits.review.states import WITH_APPLICANT, State
from permits.review.steps.answering import start_new_round
from permits.review.steps.base import ReviewPage
from records.act import Act
from records.mail.outbox import tell_staff
from records.moves import Move
from records.papers.issuing import notify, void
from ui.forms import ReasonForm

WITHDRAW_REQUEST = Move[Review](
    "withdraw_request", "Withdraw the request to the applicant", steps=["verify", "review"], states=WITH_APPLICANT
)


def withdraw_request(review: Review, *, by: User, reason: str, confirmed: bool = False) -> None:
    """Tell the applicant that they need not answer a request or a notice of an incomplete application."""
    with WITHDRAW_REQUEST.making(review, by=by, confirmed=confirmed) as act:
        stop_waiting(act, review, reason)


def stop_waiting(act: Act, review: Review, reason: str) -> None:
    """Void the request, and let the review period run. Used inside actions.

    After a request for information, the period is the one that an answer would have started today. An application
    that lacked nothing was complete when it arrived, so its period counts from then.
    """
    deadlines = []
    for waiting in completeness.answered_together(review):
        request = waiting.request
        assert request
        void(request.paper, f"The village withdrew this request. {reason}")
        act.record(events.REQUEST_WITHDRAWN, number=waiting.number, items=request.items, reason=reason)
        if waiting.state == State.INCOMPLETE:
            waiting.await_fee()
            waiting.review_days = None
            clock.keep_time(act, waiting)
        else:
            start_new_round(act, waiting, on_paper=False)
        deadlines.append(clock.in_words(waiting))
        tell_staff(act, waiting.owners, f"{waiting} no longer waits for the applicant", deadlines[-1])
    text = "\n\n".join([f"You need not send what the village last asked for. {reason}", *deadlines])
    notify(act, f"The request for {review} is withdrawn", text, about=review.number)


class WithdrawRequest(ReviewPage):
    move = WITHDRAW_REQUEST
    action = withdraw_request
    form_class = ReasonForm
    lead = (
        "Use this if the village no longer needs anything that it asked for. After a request for information, the "
        "review period starts today, as if the answer had come. If the application was wrongly marked incomplete, "
        "the period counts from the day that it arrived."
    )
    button = "Withdraw the request"
    done = "The request is withdrawn, and the applicant has been told."

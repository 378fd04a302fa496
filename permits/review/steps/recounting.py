"""Correcting the day from which the review period counts, either before or after a deemed approval."""

from datetime import date
from typing import Any

from accounts.models import User
from ordinances import words
from ordinances.wisconsin import local_day, start_of
from permits import events
from permits.applications.actions import acknowledge
from permits.follow_ups.facts import following
from permits.review import clock
from permits.review.deeming import set_aside_deemed_approval
from permits.review.models import Notice, Review
from permits.review.states import OPEN, UNDECIDED, State
from permits.review.steps.base import ReviewPage, has_deemed_approval
from records.act import Act
from records.moves import Move
from records.papers.issuing import void
from records.refusals import Refusal
from records.remembering import reload
from ui import fields
from ui.forms import Form


def came_on_paper(review: Review) -> str:
    """A guard: it returns the reason for refusing, or nothing if the move is allowed."""
    if review.received_on_paper:
        return ""
    return "The application or answer came in online, so its date of receipt cannot be changed."


CORRECT_RECEIPT = Move[Review](
    "correct_receipt",
    "Correct the date of receipt",
    steps=["intake"],
    states=[*UNDECIDED, State.INCOMPLETE],
    guard=came_on_paper,
)


def correct_receipt(review: Review, *, by: User, day: date, reason: str, confirmed: bool = False) -> None:
    """Correct the day on which a paper application or answer arrived. The review period counts from receipt."""
    with CORRECT_RECEIPT.making(review, by=by, confirmed=confirmed) as act:
        if day == local_day(review.items_received_at):
            raise Refusal("That is the date already on record.", "day")
        with following(act):  # The fee is that of the schedule on the day of receipt.
            _redate(act, review, day, reason)
            clock.keep_time(act, review)
        reload(review)
        _replace_receipt(act, review)


class ReceiptForm(Form):
    day = fields.Day(label="On which day did the village really receive it?", past=True)
    reason = fields.Reason()


class CorrectReceipt(ReviewPage):
    move = CORRECT_RECEIPT
    form_class = ReceiptForm
    button = "Make the correction"

    def context(self) -> dict[str, Any]:
        lead = (
            f"The date of receipt on record is {words.day(self.subject.items_received_at)}. "
            "A payment that came with the application will count from the new date too."
        )
        return super().context() | {"lead": lead}

    def perform(self, *, day: date, reason: str) -> None:
        correct_receipt(self.subject, by=self.request.user, day=day, reason=reason, confirmed=self.confirmed)
        self.done = f"Corrected. {clock.in_words(self.subject)}"


CORRECT_COUNT = Move[Review](
    "correct_count",
    "Correct the record: the review period began on a different day",
    steps=["review"],
    states=[State.DEEMED_APPROVED],
    offered=has_deemed_approval,
)


def correct_count(review: Review, *, by: User, reason: str, day: date | None = None, confirmed: bool = False) -> None:
    """Set aside a deemed approval that rests on a wrong date of receipt or on a voided payment, and count again.

    The review period begins only when the village has the application, the plan and the fee.
    """
    with CORRECT_COUNT.making(review, by=by, confirmed=confirmed) as act:
        is_redated = False
        if day and review.received_on_paper and day != local_day(review.items_received_at):
            _redate(act, review, day, reason)
            is_redated = True

        start = clock.complete_at(review)
        if start == review.clock_started_at:
            raise Refusal(
                "The review period would still begin on the same day. "
                "If a payment is wrong, the clerk must void it first."
            )
        what_happened = "The fee had not been paid."
        if start:
            what_happened = f"The village had everything on {words.day(start)}."
        set_aside_deemed_approval(act, review, what_happened, reason)
        clock.keep_time(act, review)
        if is_redated:
            _replace_receipt(act, review)


class CountForm(ReceiptForm):
    def __init__(self, *args: Any, on_paper: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not on_paper:
            del self.fields["day"]


class CorrectCount(ReviewPage):
    move = CORRECT_COUNT
    form_class = CountForm
    title = "Correct the day on which the review period began"
    lead = (
        "Use this if the date of receipt of a paper application or answer was wrong, or if the clerk has voided a "
        "payment that was never made. It sets the deemed approval aside, counts the days again, and sends the "
        "applicant a notice with your reason."
    )
    button = "Make the correction"
    warning_button = True

    def form_options(self) -> dict[str, Any]:
        return {"on_paper": self.subject.received_on_paper}

    def initial(self) -> dict[str, Any]:
        return {"day": local_day(self.subject.items_received_at)}

    def perform(self, *, reason: str, day: date | None = None) -> None:
        correct_count(self.subject, by=self.request.user, reason=reason, day=day, confirmed=self.confirmed)
        self.done = f"Corrected. {clock.in_words(self.subject)}"


def _redate(act: Act, review: Review, day: date, reason: str) -> None:
    """Change the date of the latest answer, or of the application itself if there has been no answer."""
    application = review.application
    answered = review.notices.exclude(answered_at=None).order_by("id").last()
    earliest = review.pack.effective
    if answered:
        earliest = local_day(answered.informed_at or application.received_at or day)
    if not earliest <= day <= act.day:
        raise Refusal(f"Enter a day from {words.day(earliest)} to today.", "day")

    wrong_date = review.items_received_at
    act.record(events.RECEIPT_CORRECTED, number=review.number, old=local_day(wrong_date), new=day, reason=reason)
    review.items_received_at = start_of(day)
    # The application's other reviews came in the same envelope.
    others = application.reviews.exclude(pk=review.pk).filter(state__in=OPEN, items_received_at=wrong_date)
    if answered:
        answered.answered_at = review.items_received_at
        answered.save()
        same_answer = Notice.objects.filter(
            review__application=application, answered_at=wrong_date, items=answered.items
        )
        others = others.filter(pk__in=list(same_answer.values_list("review", flat=True)))
        same_answer.update(answered_at=answered.answered_at)
    else:
        application.received_at = review.items_received_at
        application.save()
    for other in others:
        other.items_received_at = review.items_received_at
        clock.keep_time(act, other)


def _replace_receipt(act: Act, review: Review) -> None:
    """If the application's own date changed, its receipt now gives the wrong date."""
    application = review.application
    if application.receipt and application.received_at == review.items_received_at:
        void(application.receipt, "Its date of receipt was corrected, and a new receipt was issued.")
        acknowledge(act, application)

"""Correcting the number of days that the reviewer was given, where one office verifies and another reviews."""

from typing import Any

from accounts.models import User
from permits import events
from permits.review import clock
from permits.review.models import Review
from permits.review.states import State
from permits.review.steps.base import ReviewPage
from permits.review.steps.verifying import VerificationForm, check_period
from records.deadlines.models import Deadline
from records.mail.outbox import tell_staff
from records.moves import Move
from records.refusals import Refusal
from ui import fields

CORRECT_PERIOD = Move[Review](
    "correct_period",
    "Correct the reviewer's number of days",
    steps=["verify"],
    states=[State.IN_REVIEW],
    offered=lambda rules: rules.steps.verify,
)


def correct_period(review: Review, *, by: User, days: int, reason: str) -> None:
    """Give the reviewer another number of `days`, counted from the same start and within the ordinance's limit."""
    with CORRECT_PERIOD.making(review, by=by) as act:
        if days == review.review_days:
            raise Refusal("That is the number already on record.", "days")
        check_period(act, review, days)
        clock.stop(review, Deadline.Outcome.CANCELLED)
        review.review_days = days
        period = review.pack.clocks[review.round.decision].shortened(days).period({})
        act.record(events.PERIOD_CORRECTED, number=review.number, period=period, reason=reason)
        clock.keep_time(act, review)
        subject = f"The review period of {review.number} was corrected"
        tell_staff(act, review.rules.steps.review, subject, clock.in_words(review))


class PeriodForm(VerificationForm):
    reason = fields.Reason()


class CorrectPeriod(ReviewPage):
    move = CORRECT_PERIOD
    action = correct_period
    form_class = PeriodForm
    lead = "The days still count from when the village had everything."
    button = "Make the correction"
    done = "The review period is corrected."

    def initial(self) -> dict[str, Any]:
        return {"days": self.subject.review_days}

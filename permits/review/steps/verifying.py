"""Checking that an application is complete, where the ordinance has one office do that before another reviews it."""

from typing import Any

from accounts.models import User
from ordinances import words
from ordinances.wisconsin import local_day
from permits import events
from permits.plans.files import with_versions
from permits.review import clock, completeness
from permits.review.models import Review
from permits.review.states import State
from permits.review.steps.base import ReviewPage
from records.act import Act
from records.deadlines.models import Deadline
from records.deadlines.setting import counted
from records.mail.outbox import tell_staff
from records.moves import Move
from records.refusals import Refusal
from records.village.models import Village
from ui import fields
from ui.forms import Form

VERIFY = Move[Review](
    "verify",
    "Verify and forward",
    steps=["verify"],
    transition=Review.verify,
    guard=completeness.lacks_nothing,
    offered=lambda rules: rules.steps.verify,
)


def longest_period(village: Village, review: Review) -> int:
    """The most days that the ordinance lets a reviewer be given."""
    return review.pack.clocks[review.round.decision].length_under(village.readings(review.pack))


def verify(review: Review, days: int, *, by: User) -> None:
    """Find the application complete, and forward each of its plans to its reviewer (`steps.verify`).

    The reviewers have `days`, counted from when the village had everything.
    """
    with VERIFY.making(review, by=by) as act:
        for waiting in review.application.reviews.filter(state=State.AWAITING_VERIFICATION).order_by("id"):
            VERIFY.who(waiting).require(by)
            check_period(act, waiting, days)
            _forward(act, waiting, days)


def check_period(act: Act, review: Review, days: int) -> None:
    assert review.clock_started_at
    longest = longest_period(act.village, review)
    if not 1 <= days <= longest:
        cite = review.pack.clocks[review.round.decision].cite
        raise Refusal(f"Enter a number of days from 1 to {longest} ({cite}).", "days")

    period = counted(act.village, review.pack, review.round.decision, review.clock_started_at, days)
    last_day = local_day(period.due)
    if last_day < act.day and days < longest:
        raise Refusal(f"Counted from receipt, that period ended on {words.day(last_day)}. Allow more days.", "days")


def _forward(act: Act, review: Review, days: int) -> None:
    clock.stop(review, Deadline.Outcome.CANCELLED)
    review.verify()
    review.review_days = days
    rule = review.pack.clocks[review.round.decision]
    act.record(events.VERIFIED, number=review.number, period=rule.shortened(days).period({}))
    clock.keep_time(act, review)
    tell_staff(act, review.rules.steps.review, f"{review.number} is ready for your review", clock.in_words(review))


class VerificationForm(Form):
    days = fields.Count(label="How many days do the reviewers have?", unit="days")


class Verify(ReviewPage):
    move = VERIFY
    action = verify
    form_class = VerificationForm
    template_name = "review/verify.html"
    button = "Forward the complete application for review"
    done = "The application has gone to review."

    def initial(self) -> dict[str, Any]:
        return {"days": longest_period(self.request.village, self.subject)}

    def context(self) -> dict[str, Any]:
        review = self.subject
        application = review.application
        documents = with_versions(application.documents.order_by("id"), application.reviews.all())
        package = []
        for key, kind in application.pack.files_for(application.permits, review.site).items():
            of_this_kind = [document for document in documents if document.kind == key]
            if of_this_kind or kind.required:
                package.append((kind, of_this_kind))
        return super().context() | {
            "package": package,
            "rule": review.pack.clocks[review.round.decision],
            "longest": longest_period(self.request.village, review),
        }

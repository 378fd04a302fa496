"""What can happen to a decision letter in the print queue: the applicant is told, or the letter is taken back."""

from datetime import date, datetime

from django.utils import timezone

from accounts.models import User
from ordinances import words
from ordinances.wisconsin import local_day
from permits import events
from permits.review import clock, notices
from permits.review.models import Notice, Review
from permits.review.states import State
from permits.review.steps.base import ReviewPage
from records.act import Act, moment_on
from records.moves import Move
from records.papers.actions import mark_sent
from records.papers.models import Delivery
from records.projects.forms import StaffReasonForm
from records.refusals import Refusal
from ui import fields
from ui.forms import Form

BY_PHONE = "phone"
WAYS_TO_TELL = {**dict(Delivery.choices), BY_PHONE: "by phone"}
WAYS = [(way, str(label).capitalize()) for way, label in WAYS_TO_TELL.items()]

RECORD_INFORMED = Move[Review](
    "record_informed", "Record that the applicant was told", steps=["inform"], states=[State.NOT_YET_INFORMED]
)


def record_informed(review: Review, *, by: User, how: str, at: datetime | None = None, note: str = "") -> None:
    """Record that the applicant was told of the decision. It is telling them that meets the review deadline.

    After a phone call the letter stays in the print queue, because the applicant must still get it in writing.
    """
    with RECORD_INFORMED.making(review, by=by, at=at) as act:
        notice = review.notice
        assert notice
        if how == BY_PHONE and notice.kind == Notice.Kind.DEFICIENCIES:
            raise Refusal(f"This notice must be given in writing ({review.rules.cites.information}).", "how")
        if act.day < local_day(notice.paper.issued_at):
            raise Refusal(f"The letter was not written until {words.day(notice.paper.issued_at)}.", "day")
        tell(act, review, notice, how, note)


def tell(act: Act, review: Review, notice: Notice, how: str, note: str) -> None:
    """Put the notice into effect, and mark its letter as sent unless the applicant was only called."""
    letter = notice.paper.letters.filter(to=notice.paper.addressee).first()
    if letter and how != BY_PHONE:
        mark_sent(act, letter, Delivery(how))
    notices.inform(act, review, notice, str(WAYS_TO_TELL[how]), note)


class InformedForm(Form):
    how = fields.Radios(label="How was the applicant told?", choices=WAYS)
    day = fields.Day(label="When?", past=True, initial=timezone.localdate)
    note = fields.Line(label="Tracking number, or who was spoken to", required=False)


class RecordInformed(ReviewPage):
    move = RECORD_INFORMED
    form_class = InformedForm
    lead = (
        "The decision takes effect, and the review period stops, on the day that you enter. "
        "If you told the applicant by phone, you must still send the letter."
    )
    button = "Record that the applicant was told"
    done = "Recorded that the applicant was told."

    def perform(self, *, how: str, day: date, note: str) -> None:
        record_informed(self.subject, by=self.request.user, how=how, at=moment_on(day), note=note)


TAKE_BACK = Move[Review]("take_back", "Take the letter back", steps=["issue"], transition=Review.take_back)


def take_back(review: Review, *, by: User, reason: str, confirmed: bool = False) -> None:
    """Cancel a decision that the applicant has not been told of. The review deadline does not move."""
    with TAKE_BACK.making(review, by=by, confirmed=confirmed) as act:
        notices.drop_unsent(act, review, events.NOTICE_TAKEN_BACK, reason)
        review.take_back()
        clock.keep_time(act, review)


class TakeBack(ReviewPage):
    move = TAKE_BACK
    action = take_back
    form_class = StaffReasonForm
    lead = (
        "Do this only if the letter has not been sent. Destroy any printed copy. The review deadline does not change."
    )
    button = "Take the letter back"
    done = "The letter is out of the print queue."

"""Correcting the record that the applicant was told of a decision, whether by letter or by phone."""

from datetime import date, datetime
from typing import Any

from accounts.models import User
from ordinances import words
from ordinances.wisconsin import local_day, start_of
from permits import events
from permits.review import clock, untelling
from permits.review.models import Notice, Review
from permits.review.steps.base import ReviewPage
from records.moves import Move
from records.papers import mending
from records.papers.models import Delivery, Letter
from records.refusals import Refusal
from ui import fields
from ui.forms import Form

NOT_TOLD, ANOTHER_DAY = "not_told", "another_day"


def told_by_a_person(review: Review) -> str:
    """A guard. Only a person can have recorded it by mistake."""
    if review.application.online:
        return "The applicant was told in their account, so there is no record of telling to correct."
    if not (review.notice and review.notice.informed_at):
        return "Nobody has recorded that the applicant was told."
    if not review.notice.paper.letters.exists():
        return "The letter went out for another permit of this application. Correct it there."
    return ""


CORRECT_TELLING = Move[Review](
    "correct_telling",
    "Correct when the applicant was told",
    steps=["inform"],
    transition=Review.untell,
    guard=told_by_a_person,
)


def correct_telling(review: Review, *, by: User, day: date | None, reason: str, confirmed: bool = False) -> None:
    """Give the true `day` on which the applicant was told of the decision, or None if they have not been."""
    with CORRECT_TELLING.making(review, by=by, confirmed=confirmed) as act:
        notice = review.notice
        assert notice
        assert notice.informed_at
        if day == local_day(notice.informed_at):
            raise Refusal("That is the day already on record.", "day")
        letter = notice.paper.letters.filter(to=notice.paper.addressee, sent_at__isnull=False).first()
        if letter and untelling.was_told_by(notice, letter.sent_at):
            _correct_letter(letter, by, day, reason, confirmed)
            return

        act.record(events.CALL_CORRECTED, number=review.number, reason=reason)
        if day:
            untelling.redate(act, review, notice, _time_of_call(notice, letter, day, act.day))
        elif letter and letter.sent_at:
            untelling.redate(act, review, notice, letter.sent_at)  # With no call, it is the letter that told them.
        else:
            untelling.untell(act, review, notice)


def _correct_letter(letter: Letter, by: User, day: date | None, reason: str, confirmed: bool) -> None:
    if not day:
        mending.unsend(letter, by=by, reason=reason, confirmed=confirmed)
        return
    how = Delivery(letter.sent_how)
    mending.correct_sending(
        letter, by=by, how=how, day=day, reference=letter.reference, reason=reason, confirmed=confirmed
    )


def _time_of_call(notice: Notice, letter: Letter | None, day: date, today: date) -> datetime:
    written_at = notice.paper.issued_at
    if not local_day(written_at) <= day <= today:
        raise Refusal(f"Enter a day from {words.day(written_at)}, when the letter was written, to today.", "day")
    called_at = max(start_of(day), written_at)
    if letter and letter.sent_at:
        return min(called_at, letter.sent_at)
    return called_at


class TellingForm(Form):
    what = fields.Radios(
        label="What was wrong?",
        choices=[
            (NOT_TOLD, "The applicant was not told. The decision has no effect until they are."),
            (ANOTHER_DAY, "The applicant was told on another day."),
        ],
    )
    day = fields.Day(label="If it was another day, which?", past=True, required=False)
    reason = fields.Reason(help_text="The applicant can read this reason.")
    sometimes_needed = ["day"]

    def clean(self) -> None:
        if self.cleaned_data.get("what") == ANOTHER_DAY:
            self.require("day", "Enter the day on which the applicant was told.")


class CorrectTelling(ReviewPage):
    move = CORRECT_TELLING
    form_class = TellingForm
    button = "Make the correction"

    def context(self) -> dict[str, Any]:
        notice = self.subject.notice
        lead = "The review period runs until the applicant is truly told."
        if notice and notice.informed_at:
            lead = f"The record says that they were told of “{notice}” on {words.day(notice.informed_at)}. {lead}"
        return super().context() | {"lead": lead}

    def perform(self, *, what: str, day: date | None, reason: str) -> None:
        if what == NOT_TOLD:
            day = None
        correct_telling(self.subject, by=self.request.user, day=day, reason=reason, confirmed=self.confirmed)
        self.done = f"Corrected. {clock.in_words(self.subject)}"

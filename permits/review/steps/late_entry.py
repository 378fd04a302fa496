"""Correcting a deemed approval that happened only because a timely decision or withdrawal was entered late."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from accounts.models import User
from ordinances import words
from ordinances.wisconsin import local_day, start_of
from permits import events
from permits.follow_ups.endings import wind_up
from permits.issued.models import Permit
from permits.review import clock, notices
from permits.review.deeming import set_aside_deemed_approval
from permits.review.models import Notice, Review
from permits.review.states import State
from permits.review.steps.asking_for_more import first_round
from permits.review.steps.base import ReviewPage, has_deemed_approval
from permits.review.steps.informing import WAYS, WAYS_TO_TELL, tell
from records.acting import reload
from records.deadlines.models import Deadline
from records.moves import Move
from records.refusals import Refusal
from ui import fields
from ui.forms import Form

# The form's choices, besides the kinds of notice.
UNSENT_LETTER = "unsent_letter"
WITHDRAWAL = "withdrawal"

CORRECT_LATE_ENTRY = Move[Review](
    "correct_late_entry",
    "Correct the record: the applicant was told, or withdrew, in time",
    steps=["review"],
    states=[State.DEEMED_APPROVED],
    offered=has_deemed_approval,
)


def unsent_notice(review: Review) -> Notice | None:
    """The letter that was waiting in the print queue when the application was deemed approved."""
    lapses = review.project.history.filter(code=events.NOTICE_LAPSED.code, data__review=review.pk)
    lapse = lapses.filter(at__gte=review.items_received_at).order_by("id").last()
    if lapse is None:
        return None
    return review.notices.filter(dropped=True, pk=lapse.data["notice"]).first()


def correct_late_entry(
    review: Review,
    *,
    by: User,
    day: date,
    how: str,
    reason: str,
    kind: Notice.Kind | None = None,
    items: Sequence[str] = (),
) -> None:
    """Set a deemed approval aside, because the applicant was told of a decision in time and nobody entered that.

    The ordinance approves by default only if the applicant is not told. With a `kind`, a new letter confirms what
    they were told. Without one, they were told what is in the letter that was already written.
    """
    with CORRECT_LATE_ENTRY.making(review, by=by) as act:
        assert review.clock_started_at
        notice = None
        if not kind:
            notice = unsent_notice(review)
        earliest = notice.paper.issued_at if notice else review.clock_started_at
        _must_be_in_time(review, day, local_day(earliest))
        if kind == Notice.Kind.INCOMPLETE and first_round(review):
            raise Refusal(first_round(review), "what")
        if kind not in (None, Notice.Kind.APPROVAL) and not items:
            raise Refusal("Enter what the applicant was told.", "items")

        what_happened = f"The applicant was told of the village's answer on {words.day(day)}, {WAYS_TO_TELL[how]}."
        set_aside_deemed_approval(act, review, what_happened, reason)
        if kind:
            notice = notices.write(act, review, kind, items, first_told_on=day)
        elif notice:
            # If the letter was a permit, the deemed approval overwrote its terms.
            Permit.objects.filter(review=review).update(**notice.terms)
            reload(review.granted)
        else:
            raise Refusal("No letter was waiting in the print queue. Choose what the applicant was told.", "what")
        review.decide()
        tell(replace(act, at=start_of(day)), review, notice, how, "")


def correct_late_withdrawal(review: Review, *, by: User, day: date, reason: str) -> None:
    """Set a deemed approval aside, because the applicant withdrew before the deadline and nobody entered that."""
    with CORRECT_LATE_ENTRY.making(review, by=by) as act:
        _must_be_in_time(review, day, local_day(review.items_received_at))
        set_aside_deemed_approval(act, review, f"The application was withdrawn on {words.day(day)}.", reason)
        clock.stop(review, Deadline.Outcome.CANCELLED)
        review.withdraw()
        review.save()
        replace(act, at=start_of(day)).record(events.WITHDRAWN, number=review.number)
        wind_up(act, [review])


def _must_be_in_time(review: Review, day: date, first: date) -> None:
    assert review.permit
    last = review.permit.issued_on
    if not first <= day <= last:
        raise Refusal(f"To have been in time, the day must be from {words.day(first)} to {words.day(last)}.", "day")


class LateEntryForm(Form):
    what = fields.Radios(label="What was the applicant told?")
    items = fields.Items(
        label="The reasons, requests or added conditions that they were given",
        help_text="Put each on its own line. Leave this empty for a letter that was already written.",
        rows=4,
        required=False,
    )
    how = fields.Radios(label="How was the applicant told?", choices=WAYS)
    day = fields.Day(label="On which day?", past=True)
    reason = fields.Reason(label="Why was it entered late, and what shows that they were told?")
    sometimes_needed = ["items"]

    def __init__(self, *args: Any, unsent: Notice | None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        choices = {}
        if unsent:
            choices[UNSENT_LETTER] = f"What is in the letter already written: {unsent}"
        choices[Notice.Kind.APPROVAL] = "That it was approved"
        choices[Notice.Kind.DISAPPROVAL] = "That it was disapproved"
        choices[Notice.Kind.INFORMATION_REQUEST] = "That more information was needed"
        choices[Notice.Kind.INCOMPLETE] = "That it was incomplete"
        choices[WITHDRAWAL] = "Nothing: the applicant had withdrawn"
        self.offer("what", choices)


class CorrectLateEntry(ReviewPage):
    move = CORRECT_LATE_ENTRY
    form_class = LateEntryForm
    title = "Correct a late entry"
    lead = (
        "Use this only if the applicant really was told of a decision, or withdrew, before the deadline. "
        "It sets the deemed approval aside, and the applicant gets a notice with your reason."
    )
    button = "Make the correction"
    warning_button = True
    done = "The record is corrected."

    def form_options(self) -> dict[str, Any]:
        return {"unsent": unsent_notice(self.subject)}

    def perform(self, *, what: str, items: Sequence[str], how: str, day: date, reason: str) -> None:
        review = self.subject
        user = self.request.user
        if what == WITHDRAWAL:
            correct_late_withdrawal(review, by=user, day=day, reason=reason)
        elif what == UNSENT_LETTER:
            correct_late_entry(review, by=user, day=day, how=how, reason=reason)
        else:
            correct_late_entry(review, by=user, day=day, how=how, reason=reason, kind=Notice.Kind(what), items=items)

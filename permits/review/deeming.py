"""What the passing of time does to a review: warnings, a claim that could be made, and deemed approval."""

from typing import Any

from django.utils import timezone

from ordinances import words
from ordinances.roles import Role
from permits import events, paper_kinds
from permits.issued.granting import grant, take_effect
from permits.review import clock, notices
from permits.review.models import Review
from permits.review.states import State
from records.act import Act
from records.deadlines.kinds import DeadlineKind
from records.deadlines.models import Deadline
from records.deadlines.setting import end_deadlines
from records.mail.outbox import tell_staff
from records.papers.issuing import notify, send
from ui.templatetags.ui import from_today


def deem_approved(act: Act, deadline: Deadline) -> None:
    review = Review.objects.get(pk=deadline.subject_id)
    notices.drop_unsent(act, review)
    end_deadlines(review, Deadline.Outcome.PASSED)
    review.deem_approved()
    review.keep_evaluation()
    review.save()
    # The applicant's word for how long the building permit lasts has been checked by nobody, so it is not used.
    permit = grant(act, review, deemed=True, **how_counted(review, deadline))
    act.record(
        events.DEEMED_APPROVED, paper=permit.paper, number=review.number, cite=deadline.cite, period=deadline.period
    )
    ran_out = f"The village's time to decide ran out at the end of {words.weekday(deadline.due_on)} ({deadline.cite})."
    assert permit.paper
    send(act, permit.paper, f"{ran_out} You may proceed as if a permit had been issued. Its standard conditions apply.")
    take_effect(act, review)
    tell_staff(act, _concerned(review), f"{review.number} was deemed approved", ran_out)


def how_counted(review: Review, deadline: Deadline) -> dict[str, Any]:
    """What the record of a deemed approval says of the count."""
    rule = review.pack.clocks[deadline.clock]
    reading = review.pack.readings.get(rule.reading or "")
    applied = (
        [option for key, option in reading.options.items() if rule.period({rule.reading or "": key}) == deadline.period]
        if reading
        else []
    )
    return {"deadline": deadline, "reading": reading, "option": next(iter(applied), None)}


def note_arguable_approval(act: Act, deadline: Deadline) -> None:
    review = Review.objects.get(pk=deadline.subject_id)
    deemed = clock.running(review).get(clock.DEEMED)
    if clock.is_moot(deadline, deemed):
        return
    act.record(events.APPROVAL_ARGUABLE, number=review.number, period=deadline.period, cite=deadline.cite)
    if deemed and timezone.now() < deemed.due_at:
        text = (
            f"The applicant has had no decision for {deadline.period}. {deadline.cite} can be read to mean that the "
            f"application is now approved. The village reads it as allowing until {words.weekday(deemed.due_on)}."
        )
        subject = f"No decision yet on {review.number}"
        notify(
            act,
            subject,
            f"{text} Ask the village before you start work.",
            kind=paper_kinds.NO_DECISION_YET,
            about=review.number,
            stale_at=deemed.due_at,
        )
        tell_staff(act, _concerned(review), subject, text, stale_at=deemed.due_at)


def warn(act: Act, deadline: Deadline) -> None:
    review = Review.objects.get(pk=deadline.subject_id)
    text = (
        f"Unless the applicant is told of a decision by the end of {words.weekday(deadline.due_on)}, "
        f"{review.number} is approved by default ({deadline.cite})."
    )
    if review.state == State.NOT_YET_INFORMED:
        text += " A letter is written, but it has informed nobody until it is recorded as sent."
    subject = f"Deemed approved {from_today(deadline.due_on)} at midnight, {review.number}"
    tell_staff(act, _concerned(review), subject, text, stale_at=deadline.due_at)


def _concerned(review: Review) -> set[Role]:
    steps = review.rules.steps
    return {*steps.review, *(steps.inform if review.state == State.NOT_YET_INFORMED else ())}


DEADLINE_KINDS = {
    clock.ARGUABLE: DeadlineKind(when_passed=note_arguable_approval),
    clock.DEEMED: DeadlineKind(deem_approved, consequence="deemed approved", warn=warn, warn_days_ahead=(2, 1, 0)),
}

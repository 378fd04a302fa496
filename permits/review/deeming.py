"""Deemed approval: the ordinance approves an application by default if the applicant is not told in time.

The pack's `deemed_approval` clock says when. Where the text can be read to mean an earlier day, its
`arguable_approval` clock gives that day, which brings warnings and approves nothing.
"""

from typing import Any

from django.utils import timezone

from ordinances import words
from ordinances.roles import Role
from permits import events, paper_kinds
from permits.follow_ups.tasks import query_term
from permits.issued.granting import grant, take_effect
from permits.letters import how_to_appeal
from permits.plan_room.models import Stamp
from permits.review import clock, notices
from permits.review.models import Review
from permits.review.states import State
from records.act import Act
from records.deadlines.kinds import DeadlineKind
from records.deadlines.models import Deadline
from records.deadlines.setting import end_deadlines
from records.mail.outbox import tell_staff
from records.papers.issuing import issue, notify, send, void
from ui.templatetags.ui import from_today


def deem_approved(act: Act, deadline: Deadline) -> None:
    """Record that the time to decide has run out, so that the applicant may proceed as if a permit had issued."""
    review = Review.objects.get(pk=deadline.subject_id)
    notices.drop_unsent(act, review)
    end_deadlines(review, Deadline.Outcome.PASSED)
    review.deem_approved()
    Stamp.objects.filter(review=review).update(places={})  # It was placed for an approval that nobody gave.
    review.keep_evaluation()
    review.save()
    # Nobody has checked the applicant's date for the end of the building permit, so it is not used.
    permit = grant(act, review, deemed=True, **how_counted(review, deadline))
    act.record(
        events.DEEMED_APPROVED, paper=permit.paper, number=review.number, cite=deadline.cite, period=deadline.period
    )
    ran_out = f"The village's time to decide ran out at the end of {words.weekday(deadline.due_on)} ({deadline.cite})."
    assert permit.paper
    send(act, permit.paper, f"{ran_out} You may proceed as if a permit had been issued. Its standard conditions apply.")
    take_effect(act, review)
    query_term(act, review)
    tell_staff(act, _concerned(review), f"{review.number} was deemed approved", ran_out)


def how_counted(review: Review, deadline: Deadline) -> dict[str, Any]:
    """What the record of a deemed approval says of the count: the deadline, and any interpretation that set it."""
    rule = review.pack.clocks[deadline.clock]
    reading_key = rule.reading or ""
    reading = review.pack.readings.get(reading_key)
    applied = None
    if reading:
        for key, option in reading.options.items():
            if rule.period({reading_key: key}) == deadline.period:
                applied = option
                break
    return {"deadline": deadline, "reading": reading, "option": applied}


def set_aside_deemed_approval(act: Act, review: Review, what_happened: str, reason: str) -> None:
    """Void a mistaken deemed approval, reopen the review, and send the applicant a notice that they can appeal."""
    permit = review.permit
    assert permit
    assert act.by
    permit.set_aside()
    permit.save()
    assert permit.paper
    void(permit.paper, f"The deemed approval was mistaken, and was set aside. {what_happened}")
    review.reopen()
    paper = issue(
        act,
        paper_kinds.CORRECTION,
        f"Notice of correction {review.number}",
        about=review.number,
        review=review,
        permit=permit,
        what_happened=what_happened,
        reason=reason,
        signer=act.by,
        office=act.by.title_among(review.rules.steps.review),
        appeal=how_to_appeal(act, review.pack, review.permit_kind),
    )
    act.record(events.DEEMED_APPROVAL_CORRECTED, paper=paper, number=review.number, day=permit.issued_on, reason=reason)
    send(act, paper, f"The record of deemed approval dated {words.day(permit.issued_on)} was mistaken. {what_happened}")


def note_arguable_approval(act: Act, deadline: Deadline) -> None:
    """Tell both sides that the applicant could now argue that the application is approved by default."""
    review = Review.objects.get(pk=deadline.subject_id)
    deemed = clock.running(review).get(clock.DEEMED)
    if clock.is_moot(deadline, deemed):
        return
    act.record(events.APPROVAL_ARGUABLE, number=review.number, period=deadline.period, cite=deadline.cite)
    if not deemed or timezone.now() >= deemed.due_at:
        return

    subject = f"No decision yet on {review.number}"
    text = (
        f"The applicant has had no decision for {deadline.period}. {deadline.cite} can be read to mean that the "
        f"application is now approved. The village reads it as allowing until {words.weekday(deemed.due_on)}."
    )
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
    """Warn staff that the application is about to be deemed approved."""
    review = Review.objects.get(pk=deadline.subject_id)
    text = (
        f"Unless the applicant is told of a decision by the end of {words.weekday(deadline.due_on)}, "
        f"{review.number} is approved by default ({deadline.cite})."
    )
    if review.state == State.NOT_YET_INFORMED:
        text += " A letter is in the print queue. The applicant counts as told only once you record it as sent."
    subject = f"Deemed approved {from_today(deadline.due_on)} at midnight, {review.number}"
    tell_staff(act, _concerned(review), subject, text, stale_at=deadline.due_at)


def _concerned(review: Review) -> set[Role]:
    """The reviewer, and also whoever sends letters if one is waiting."""
    roles = set(review.rules.steps.review)
    if review.state == State.NOT_YET_INFORMED:
        roles.update(review.rules.steps.inform)
    return roles


DEADLINE_KINDS = {
    clock.ARGUABLE: DeadlineKind(when_passed=note_arguable_approval),
    clock.DEEMED: DeadlineKind(deem_approved, consequence="deemed approved", warn=warn, warn_days_ahead=(2, 1, 0)),
}

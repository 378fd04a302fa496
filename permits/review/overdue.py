"""Warnings about the review deadline, under an ordinance that has no deemed approval."""

from ordinances import words
from ordinances.roles import Role
from permits import events
from permits.review import clock
from permits.review.models import Review
from records.act import Act
from records.deadlines.kinds import DeadlineKind
from records.deadlines.models import Deadline
from records.mail.outbox import tell_staff


def escalate(act: Act, deadline: Deadline) -> None:
    """Record that the review is overdue, and tell the reviewer, the office that verifies and the administrator."""
    review = Review.objects.get(pk=deadline.subject_id)
    if review.round.deemed_approval:
        return
    act.record(events.OVERDUE, number=review.number, period=deadline.period)
    roles = {*review.rules.steps.review, *review.rules.roles("verify"), Role.ADMINISTRATOR}
    text = (
        f"The review period ended on {words.weekday(deadline.due_on)} ({deadline.cite}). "
        "The delay does not approve the plan, so the review must still be finished."
    )
    tell_staff(act, roles, f"The review of {review.number} is overdue", text)


def warn(act: Act, deadline: Deadline) -> None:
    """Remind whoever has the review that it is nearly due."""
    review = Review.objects.get(pk=deadline.subject_id)
    if review.round.deemed_approval:
        return
    subject = f"The review of {review.number} is due {words.short_day(deadline.due_on)}"
    tell_staff(act, review.owners, subject, clock.in_words(review), stale_at=deadline.due_at)


DEADLINE_KINDS = {clock.DECISION: DeadlineKind(escalate, still_owed=True, warn=warn, warn_days_ahead=(5, 1))}

"""The review clock. It starts when the last required item, the fee included, was received, whenever that is entered."""

from collections.abc import Iterable
from datetime import date, datetime

from ordinances import words
from ordinances.wisconsin import local_day, start_of
from permits import events, paper_kinds
from permits.review.models import Review
from permits.review.states import ON_THE_CLOCK, State
from records.act import Act
from records.deadlines.models import Deadline
from records.deadlines.setting import counted, end_deadlines, start_deadline
from records.mail.outbox import tell_staff
from records.money.models import Bill
from records.papers.issuing import cancel_letters
from records.village.models import Village

DECISION, ARGUABLE, DEEMED = "review.decision", "review.arguable_approval", "review.deemed_approval"


def complete_at(review: Review) -> datetime | None:
    """None while the fee is short. Once the review is past its first round, the fee has no bearing."""
    application = review.application
    paid_on: date | None = date.min
    if not review.after_information and application.received_at:
        enclosed = {application.payment_id: local_day(application.received_at)}
        paid_on = Bill.objects.get(application=application).tendered_in_full_on(enclosed)
    if paid_on is None:
        return None
    return review.items_received_at if paid_on <= local_day(review.items_received_at) else start_of(paid_on)


def keep_time(act: Act, review: Review) -> None:
    """Make the clock agree with what has been received: start it, move it, or cancel it. Saves the review."""
    if review.stage in (State.AWAITING_FEE, *ON_THE_CLOCK):
        start = complete_at(review)
        if start and review.state == State.AWAITING_FEE:
            review.begin()
        elif not start and review.state in ON_THE_CLOCK:
            review.await_fee()
            review.review_days = None
        if start != review.clock_started_at:
            stop(review, Deadline.Outcome.CANCELLED)
            review.clock_started_at = start
            if start:
                _start(act, review, start)
            else:
                act.record(events.CLOCK_CANCELLED, number=review.number)
    review.save()


def follow_bill(act: Act, bill: Bill) -> None:
    for review in Review.objects.filter(application__bill=bill):
        keep_time(act, review)
        if doubt := doubt_about(act.village, review):
            tell_staff(act, review.rules.steps.review, f"Check the count on {review.number}", doubt)


def doubt_about(village: Village, review: Review) -> str:
    """Where a payment, entered or voided afterwards, calls the outcome into question. A person must settle that."""
    if review.state == State.DEEMED_APPROVED and complete_at(review) != review.clock_started_at:
        return "The fee's record has changed since the days were counted. If they began on the wrong day, correct that."
    notice = review.notice if review.state == State.INCOMPLETE and review.round.deemed_approval else None
    start = complete_at(review) if notice else None
    if notice and notice.informed_at and start and would_end(village, review, start) < local_day(notice.informed_at):
        return "By the fee's date, time had run out before the notice of incompleteness. Approval could be claimed."
    return ""


def stop(review: Review, outcome: Deadline.Outcome) -> None:
    end_deadlines(review, outcome)
    review.clock_started_at = None
    if outcome == Deadline.Outcome.CANCELLED:
        drop_delay_letters(review)  # When a decision stops the clock, its own paper cancels them.


def drop_delay_letters(review: Review) -> None:
    cancel_letters(review.project, [paper_kinds.NO_DECISION_YET], review.number)


def _start(act: Act, review: Review, start: datetime) -> None:
    clocks = {
        DECISION: review.round.decision,
        ARGUABLE: review.round.arguable_approval,
        DEEMED: review.round.deemed_approval,
    }
    started = {
        kind: start_deadline(
            act,
            kind,
            review,
            pack=review.pack,
            clock=clock,
            start=start,
            owners=review.owners,
            length=review.review_days,
        )
        for kind, clock in clocks.items()
        if clock
    }
    due = min(deadline.due_on for kind, deadline in started.items() if kind != ARGUABLE)
    act.record(events.CLOCK_STARTED, number=review.number, start=local_day(start), due=due)


def running(review: Review) -> dict[str, Deadline]:
    """The present round's deadlines by kind, including any that has passed while the review goes on."""
    return of_present_round(review, Deadline.objects.of(review).order_by("id"))


def of_present_round(review: Review, deadlines: Iterable[Deadline]) -> dict[str, Deadline]:
    found = {deadline.kind: deadline for deadline in deadlines if deadline.started_at == review.clock_started_at}
    if is_moot(found.get(ARGUABLE), found.get(DEEMED)):
        del found[ARGUABLE]
    return found


def is_moot(arguable: Deadline | None, deemed: Deadline | None) -> bool:
    """Where the village itself takes the shorter reading, there is nothing left to argue."""
    return bool(arguable and deemed and deemed.due_at <= arguable.due_at)


def hear_by(review: Review) -> Deadline | None:
    binding = [deadline for kind, deadline in running(review).items() if kind != ARGUABLE]
    return min(binding, key=lambda deadline: deadline.due_at, default=None)


def would_end(village: Village, review: Review, start: datetime) -> date:
    """The day by which the applicant would have to be told, if the next clock started then."""
    answering = review.after_information or review.state == State.AWAITING_INFORMATION
    clocks = review.rules.after_information if answering else review.rules.first_round
    ends = [
        counted(village, review.pack, clock, start).due for clock in (clocks.decision, clocks.deemed_approval) if clock
    ]
    return local_day(min(ends))


def in_words(review: Review) -> str:
    deadline = hear_by(review)
    if deadline and not deadline.outcome:
        duty = "the review must be done" if review.rules.steps.issue else "the applicant must be told of a decision"
        return f"{review.number}: {duty} by {words.weekday(deadline.due_on)}."
    return f"{review.number} stands as “{review.get_state_display()}”. No clock is running."

"""The steps of an ordinance under which one office checks and issues, and another reviews."""

from collections.abc import Sequence

from accounts.models import User
from ordinances import words
from ordinances.wisconsin import local_day
from permits import events
from permits.agreements import drafting as agreements
from permits.review import clock, moves, notices
from permits.review.models import Notice, Review
from permits.review.states import State
from records.act import Act
from records.deadlines.models import Deadline
from records.deadlines.setting import counted
from records.mail.outbox import tell_staff
from records.papers.issuing import notify
from records.refusals import Refusal
from records.village.models import Village


def longest_period(village: Village, review: Review) -> int:
    return review.pack.clocks[review.round.decision].length_under(village.readings(review.pack))


def verify(review: Review, days: int, *, by: User) -> None:
    """The application is complete. Each of its plans goes to its reviewer, for a period counted from receipt."""
    with moves.VERIFY.making(review, by=by) as act:
        for one in review.application.reviews.filter(state=State.AWAITING_VERIFICATION).order_by("id"):
            moves.VERIFY.who(one).require(by)
            assert one.clock_started_at
            longest, rule = longest_period(act.village, one), one.pack.clocks[one.round.decision]
            if not 1 <= days <= longest:
                raise Refusal(f"It must be from 1 to {longest} ({rule.cite}).", "days")
            ends = local_day(counted(act.village, one.pack, one.round.decision, one.clock_started_at, days).due)
            if ends < act.day and days < longest:
                raise Refusal(f"Counted from receipt, that period ended on {words.day(ends)}. Allow longer.", "days")
            clock.stop(one, Deadline.Outcome.CANCELLED)
            one.verify()
            one.review_days = days
            act.record(events.VERIFIED, number=one.number, period=rule.shortened(days).period({}))
            clock.keep_time(act, one)
            tell_staff(act, one.rules.steps.review, f"{one.number} is ready for your review", clock.in_words(one))


def report_deficiencies(review: Review, *, by: User, items: Sequence[str]) -> None:
    with moves.REPORT_DEFICIENCIES.making(review, by=by) as act:
        if not items:
            raise Refusal("Report at least one deficiency.", "items")
        review.report_deficiencies()
        report(act, review, items=list(items))
        act.record(events.DEFICIENCIES_REPORTED, number=review.number, items=items)
        tell_staff(act, review.rules.roles("issue"), f"Deficiencies to send for {review.number}", words.numbered(items))


def approve_plan(act: Act, review: Review, conditions: Sequence[str], inspections: int | None) -> None:
    review.approve_plan()
    report(act, review, items=list(conditions), inspections=inspections)
    act.record(events.PLAN_APPROVED, number=review.number, items=conditions)
    agreements.approve(act, review)
    waits = moves.ISSUE.guard(review)
    tell_staff(
        act, review.rules.roles("issue"), f"The plan for {review.number} is approved", waits or "It can be issued."
    )
    notify(act, f"Plan approved for {review.number}", f"This is not yet a permit, so do not start work. {waits}")


def report(act: Act, review: Review, **said: object) -> None:
    """The reviewer's period is met once they have reported, whenever the letter goes out."""
    assert act.by
    review.report = {
        "by": act.by.name,
        "office": act.by.title_among(review.rules.steps.review),
        "on": str(act.day),
        **said,
    }
    review.keep_evaluation()
    clock.stop(review, Deadline.Outcome.MET)
    clock.drop_delay_letters(review)
    review.save()


def send_back(review: Review, *, by: User, reason: str) -> None:
    """The report was mistaken or is outdated. The period that the clerk set runs on."""
    with moves.SEND_BACK.making(review, by=by) as act:
        review.reopen()
        review.report = {}
        act.record(events.SENT_BACK, number=review.number, reason=reason)
        clock.keep_time(act, review)
        tell_staff(act, review.rules.steps.review, f"{review.number} is back for your review", reason)


def send_deficiencies(review: Review, *, by: User) -> None:
    with moves.SEND_DEFICIENCIES.making(review, by=by) as act:
        notices.give(act, review, notices.write(act, review, Notice.Kind.DEFICIENCIES, review.reported))


def issue_permit(review: Review, *, by: User) -> None:
    with moves.ISSUE.making(review, by=by) as act:
        notices.give(act, review, notices.write(act, review, Notice.Kind.APPROVAL, review.reported))

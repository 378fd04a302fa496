"""Mending the record where it does not say what truly happened. Each correction is history, with its reason."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from accounts.models import User
from ordinances import words
from ordinances.wisconsin import local_day, start_of
from permits import events, paper_kinds
from permits.applications.actions import acknowledge
from permits.issued.granting import grant
from permits.issued.models import Permit
from permits.letters import how_to_appeal
from permits.review import actions, clock, moves, notices
from permits.review.deeming import how_counted
from permits.review.models import Notice, Review
from permits.review.states import OPEN
from records.act import Act
from records.acting import reload
from records.deadlines.models import Deadline
from records.papers.issuing import issue, send, void
from records.refusals import Refusal


def unsent_notice(review: Review) -> Notice | None:
    """The letter that was waiting in the print queue when approval was deemed."""
    lapses = review.project.history.filter(code=events.NOTICE_LAPSED.code, data__review=review.pk)
    lapsed = lapses.filter(at__gte=review.items_received_at).order_by("id").last()
    return review.notices.filter(dropped=True, pk=lapsed.data["notice"]).first() if lapsed else None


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
    """The applicant was told in time, and it was entered too late. With no `kind`, by the letter already written."""
    with moves.CORRECT_LATE_ENTRY.making(review, by=by) as act:
        notice = None if kind else unsent_notice(review)
        assert review.clock_started_at
        _must_be_in_time(review, day, local_day(notice.paper.issued_at if notice else review.clock_started_at))
        if kind == Notice.Kind.INCOMPLETE and (obstacle := moves.FIND_INCOMPLETE.guard(review)):
            raise Refusal(obstacle, "what")
        if kind not in (None, Notice.Kind.APPROVAL) and not items:
            raise Refusal("Enter what the applicant was told.", "items")

        told = f"The applicant was told of the village's answer on {words.day(day)}, {actions.WAYS_TO_TELL[how]}."
        _set_aside_deemed_approval(act, review, told, reason)
        if kind:
            notice = notices.write(act, review, kind, items, first_told_on=day)
        elif notice:
            Permit.objects.filter(review=review).update(**notice.terms)
            reload(review.granted)
        else:
            raise Refusal("No letter was waiting. Say what the applicant was told.", "what")
        review.decide()
        actions.tell(replace(act, at=start_of(day)), review, notice, how, "")


def correct_late_withdrawal(review: Review, *, by: User, day: date, reason: str) -> None:
    """The applicant withdrew before the deadline, and it was entered too late."""
    with moves.CORRECT_LATE_ENTRY.making(review, by=by) as act:
        _must_be_in_time(review, day, local_day(review.items_received_at))
        _set_aside_deemed_approval(act, review, f"The application was withdrawn on {words.day(day)}.", reason)
        clock.stop(review, Deadline.Outcome.CANCELLED)
        review.withdraw()
        review.save()
        replace(act, at=start_of(day)).record(events.WITHDRAWN, number=review.number)


def _must_be_in_time(review: Review, day: date, first: date) -> None:
    assert review.permit
    last = review.permit.issued_on
    if not first <= day <= last:
        raise Refusal(f"To have been in time, it must be from {words.day(first)} to {words.day(last)}.", "day")


def correct_receipt(review: Review, *, by: User, day: date, reason: str, confirmed: bool = False) -> None:
    """The day on which a paper application or answer arrived was entered wrongly."""
    with moves.CORRECT_RECEIPT.making(review, by=by, confirmed=confirmed) as act:
        if day == local_day(review.items_received_at):
            raise Refusal("That is the date already on record.", "day")
        _redate(act, review, day, reason)
        clock.keep_time(act, review)
        _follow_receipt(act, review)


def correct_count(review: Review, *, by: User, reason: str, day: date | None = None, confirmed: bool = False) -> None:
    """A deemed approval rests on a wrong date of receipt, or on a payment that has since been voided."""
    with moves.CORRECT_COUNT.making(review, by=by, confirmed=confirmed) as act:
        redated = day and review.received_on_paper and day != local_day(review.items_received_at)
        if day and redated:
            _redate(act, review, day, reason)
        start = clock.complete_at(review)
        if start == review.clock_started_at:
            raise Refusal("The count would begin on the same day. If a payment is wrong, the clerk must void it first.")
        truth = f"The village had everything on {words.day(start)}." if start else "The fee had not been paid."
        _set_aside_deemed_approval(act, review, truth, reason)
        clock.keep_time(act, review)
        if redated:
            _follow_receipt(act, review)


def _redate(act: Act, review: Review, day: date, reason: str) -> None:
    answered = review.notices.exclude(answered_at=None).order_by("id").last()
    earliest = (
        local_day(answered.informed_at or review.application.received_at or day) if answered else review.pack.effective
    )
    if not earliest <= day <= act.day:
        raise Refusal(f"It must be from {words.day(earliest)} to today.", "day")
    act.record(
        events.RECEIPT_CORRECTED, number=review.number, old=local_day(review.items_received_at), new=day, reason=reason
    )
    was, review.items_received_at = review.items_received_at, start_of(day)
    if answered:
        answered.answered_at = review.items_received_at
        answered.save()
        return
    review.application.received_at = review.items_received_at
    review.application.save()
    # The application's other reviews came in the same envelope.
    for other in review.application.reviews.exclude(pk=review.pk).filter(state__in=OPEN, items_received_at=was):
        other.items_received_at = review.items_received_at
        clock.keep_time(act, other)


def _follow_receipt(act: Act, review: Review) -> None:
    """The application's receipt gave the wrong date."""
    application = review.application
    if application.receipt and application.received_at == review.items_received_at:
        void(application.receipt, "Its date of receipt was corrected, and a new receipt was issued.")
        acknowledge(act, application)


def reissue(
    review: Review, *, by: User, reason: str, authorization_ends: date | None = None, confirmed: bool = False
) -> None:
    """A new paper with the project's present details. The day of issue and the conditions stay as they were."""
    with moves.REISSUE.making(review, by=by) as act:
        actions.query_distant(act, authorization_ends, confirmed)
        old = review.permit
        assert old
        assert old.paper
        void(old.paper, f"It was reissued on {words.day(act.day)}.")
        counted = how_counted(review, clock.running(review)[clock.DEEMED]) if old.deemed else {}
        permit = grant(
            act,
            review,
            deemed=old.deemed,
            authorization_ends=authorization_ends,
            added_conditions=old.added_conditions,
            signer=by,
            office=by.title_among(review.rules.roles("issue")),
            **counted,
        )
        act.record(events.REISSUED, paper=permit.paper, number=review.number, reason=reason)
        assert permit.paper
        send(act, permit.paper, f"The village has reissued {review.number}. This paper replaces the earlier one.")


def _set_aside_deemed_approval(act: Act, review: Review, what_happened: str, reason: str) -> None:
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

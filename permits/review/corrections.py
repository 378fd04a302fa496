"""Mending the record where it does not say what truly happened. Each correction is history, with its reason."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from accounts.models import User
from ordinances import words
from ordinances.wisconsin import local_day, start_of
from permits import events
from permits.issued.granting import stated_authorization_end
from permits.issued.models import Permit
from permits.review import actions, clock, moves, notices
from permits.review.models import Notice, Review, State
from records.act import Act
from records.papers.issuing import issue, send
from records.refusals import Refusal


def unsent_notice(review: Review) -> Notice | None:
    """The letter that was waiting in the print queue when approval was deemed."""
    lapsed = (
        review.project.history.filter(code=events.NOTICE_LAPSED.code, at__gte=review.items_received_at)
        .order_by("id")
        .last()
    )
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
        assert review.permit
        assert review.clock_started_at
        first, last = local_day(notice.paper.issued_at if notice else review.clock_started_at), review.permit.issued_on
        if not first <= day <= last:
            raise Refusal(f"To have been in time, it must be from {words.day(first)} to {words.day(last)}.", "day")
        if kind == Notice.Kind.INCOMPLETE and (obstacle := moves.FIND_INCOMPLETE.guard(review)):
            raise Refusal(obstacle, "what")
        if kind not in (None, Notice.Kind.APPROVAL) and not items:
            raise Refusal("Enter what the applicant was told.", "items")

        told = f"The applicant was told of the village's answer on {words.day(day)}, {actions.WAYS_TO_TELL[how]}."
        _set_aside_deemed_approval(act, review, told, reason)
        if kind:
            ends = stated_authorization_end(review)
            notice = notices.write(act, review, kind, items, authorization_ends=ends, first_told_on=day)
        elif notice:
            Permit.objects.filter(paper=notice.paper).update(stands=True)
        else:
            raise Refusal("No letter was waiting. Say what the applicant was told.", "what")
        review.decide()
        actions.tell(replace(act, at=start_of(day)), review, notice, how, "")


def correct_receipt(review: Review, *, by: User, day: date, reason: str, confirmed: bool = False) -> None:
    """The day on which a paper application or answer arrived was entered wrongly."""
    move = moves.CORRECT_EARLY_RECEIPT if review.state == State.DEEMED_APPROVED else moves.CORRECT_RECEIPT
    with move.making(review, by=by, confirmed=confirmed) as act:
        old, asked = local_day(review.items_received_at), review.notice
        earliest = local_day(asked.informed_at or asked.paper.issued_at) if asked else review.pack.effective
        if day == old:
            raise Refusal("That is the date already on record.", "day")
        if not earliest <= day <= act.day:
            raise Refusal(f"It must be from {words.day(earliest)} to today.", "day")
        act.record(events.RECEIPT_CORRECTED, number=review.number, old=old, new=day, reason=reason)
        review.items_received_at = start_of(day)
        if not asked:
            review.application.received_at = review.items_received_at
            review.application.save()
        if review.state == State.DEEMED_APPROVED:
            _set_aside_deemed_approval(
                act, review, f"It was received on {words.day(day)}, not {words.day(old)}.", reason
            )
            review.clock_started_at = None
        clock.keep_time(act, review)


def _set_aside_deemed_approval(act: Act, review: Review, what_happened: str, reason: str) -> None:
    permit = review.permit
    assert permit
    assert act.by
    permit.stands = False
    permit.save()
    permit.paper.letters.waiting().update(cancelled=True)
    review.reopen()
    paper = issue(
        act,
        "correction",
        f"Notice of correction {review.number}",
        review=review,
        permit=permit,
        what_happened=what_happened,
        reason=reason,
        signer=act.by,
        office=act.by.title_among(review.rules.steps.review),
        appeal=act.village.worded(review.pack, review.permit_kind, review.rules.appeal),
    )
    act.record(events.DEEMED_APPROVAL_CORRECTED, paper=paper, number=review.number, day=permit.issued_on, reason=reason)
    send(act, paper, f"The record of deemed approval dated {words.day(permit.issued_on)} was mistaken. {what_happened}")

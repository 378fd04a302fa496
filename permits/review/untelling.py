"""Undoing or redating the record that the applicant was told of a decision. Used inside actions.

It is telling them that ends the review period. So the period runs on if they were not told, and the plan is approved
by default if they were told too late.
"""

from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from ordinances import words
from ordinances.wisconsin import local_day
from permits import events
from permits.agreements.models import Agreement
from permits.agreements.models import State as AgreementState
from permits.issued.models import Permit
from permits.issued.models import State as PermitState
from permits.review import clock, notices
from permits.review.models import Notice, Review
from permits.review.states import ON_THE_CLOCK, WITH_APPLICANT, State
from records.access import Who
from records.act import Act
from records.deadlines.models import Deadline
from records.deadlines.setting import next_warning
from records.history.models import Event
from records.mail.outbox import tell_parties, tell_staff
from records.papers.issuing import notify, queue_letter, void
from records.papers.models import Letter, VoidMark
from records.refusals import Refusal

TOLD = [*WITH_APPLICANT, State.APPROVED, State.DISAPPROVED]
BY_PHONE = "by phone"  # As the history has it.


def telling_of(notice: Notice) -> Event | None:
    """The entry in which a person recorded that the applicant was told. One with an account is told without any."""
    if not notice.informed_at or notice.review.application.online:
        return None
    code = notices.EFFECTS[Notice.Kind(notice.kind)].event.code
    return notice.paper.events.filter(code=code).order_by("id").last()


def was_told_by(notice: Notice, sent_at: datetime | None) -> bool:
    """Whether its letter, sent at this time, is what told the applicant. A call before it would have."""
    telling = telling_of(notice)
    if not telling or notice.informed_at != sent_at:
        return False
    # A call that still has its first time stands, even if the letter went at the same time.
    return not (telling.data["how"] == BY_PHONE and telling.at == notice.informed_at)


def acted_on(review: Review, notice: Notice) -> str:
    """What has been done on the strength of the decision, so that it cannot go back to the queue."""
    if notice.answered_at:
        return "The applicant has answered it."
    if review.notice != notice or review.state not in TOLD:
        return f"{review} has moved on since."
    if notice.paper.appeals.exists():
        return "It has been appealed."
    later = Review.objects.filter(application__project=review.project_id, pk__gt=review.pk)
    if later.filter(permit_kind=review.permit_kind).exists():
        return "The applicant has applied again."
    permit = review.permit
    if not permit:
        return ""
    if permit.state != PermitState.ACTIVE or any(rows.exists() for rows in _uses_of(review)):
        return "The permit has been used or changed since."
    agreement = _agreement_approved_with(review)
    if agreement and agreement.state != AgreementState.APPROVED:
        return f"The {str(agreement).lower()} that went with it has been signed."
    return ""


def _uses_of(review: Review) -> list[QuerySet[Any]]:
    permit = review.granted
    return [
        permit.work_notices.filter(struck=False),
        permit.visits.filter(struck=False),
        permit.handovers.filter(struck=False),
        permit.changes.all(),
        permit.log.filter(strike=None),
    ]


def _agreement_approved_with(review: Review) -> Agreement | None:
    """Where another office issues the permit, the agreement is approved earlier, and does not hang on the telling."""
    if review.rules.steps.issue:
        return None
    agreement: Agreement | None = Agreement.objects.filter(review=review, approved_on__isnull=False).first()
    return agreement


def untell(act: Act, review: Review, notice: Notice) -> None:
    """The applicant was not told: the decision waits in the print queue again, and the review period runs on."""
    if obstacle := acted_on(review, notice):
        raise Refusal(f"{obstacle} So it cannot go back to the print queue, but you can correct the day.", "what")
    for copy in _copies_of(review, notice):
        _take_copy_back(act, copy)
    _take_out_of_effect(act, review, notice)
    letters = notice.paper.letters.waiting()
    letters.filter(to=notice.paper.addressee).update(informs=True)
    letters.exclude(to=notice.paper.addressee).update(cancelled=True)  # Copies go out once the applicant is told.
    clock.keep_time(act, review)
    act.record(events.NOT_TOLD, title=notice.paper.title)

    subject = f"Correction: {notice} has not taken effect"
    text = f"The village recorded by mistake that the applicant had been told of “{notice}”. Do not rely on it yet."
    tell_parties(act, subject, text)
    tell_staff(act, review.rules.steps.review, subject, f"{text}\n\n{clock.in_words(review)}")


def _copies_of(review: Review, notice: Notice) -> list[Notice]:
    """Where one letter said that the whole application was incomplete, each other review filed a copy of it."""
    if notice.kind != Notice.Kind.INCOMPLETE or not review.rules.steps.verify:
        return []
    others = Notice.objects.filter(review__application=review.application_id, kind=notice.kind, dropped=False)
    return list(others.filter(informed_at=notice.informed_at, paper__letters=None).exclude(review=review))


def _take_copy_back(act: Act, copy: Notice) -> None:
    """It is filed again when the letter goes."""
    review = copy.review
    if acted_on(review, copy):
        return
    _take_out_of_effect(act, review, copy)
    notices.drop_unsent(act, review)
    review.take_back()
    clock.keep_time(act, review)


def redate(act: Act, review: Review, notice: Notice, at: datetime) -> None:
    """The applicant was told at another time. If that was after the deadline, the plan is approved by default."""
    assert notice.informed_at
    old, new = local_day(notice.informed_at), local_day(at)
    if notice.answered_at and local_day(notice.answered_at) < new:
        raise Refusal(f"The applicant answered it on {words.day(notice.answered_at)}, before that day.", "day")
    met = _deadlines_met_by(review, notice)
    Notice.objects.filter(pk__in=[copy.pk for copy in _copies_of(review, notice)]).update(informed_at=at)
    notice.informed_at = at
    notice.save()
    if new == old:
        return
    act.record(events.TOLD_ON, title=notice.paper.title, old=old, new=new)

    subject = f"Correction: the date of {notice}"
    text = f"The applicant was told of “{notice}” on {words.day(new)}, not {words.day(old)}."
    missed = {kind: deadline for kind, deadline in met.items() if deadline.grace_until < at}
    if clock.DEEMED in missed and not acted_on(review, notice):
        _came_too_late(act, review, notice)
        return
    if missed:
        text += f" That was after {words.listed(_named(deadline) for deadline in missed.values())}."
    if clock.DEEMED in missed or clock.ARGUABLE in missed:
        text += " The applicant could argue that the plan was approved by default."
    tell_parties(act, subject, text)
    tell_staff(act, review.rules.steps.review, subject, text)
    _mark_missed(act, review, missed)


def _named(deadline: Deadline) -> str:
    return f"the deadline of {words.day(deadline.due_on)} ({deadline.cite})"


def _mark_missed(act: Act, review: Review, missed: dict[str, Deadline]) -> None:
    Deadline.objects.filter(pk__in=[deadline.pk for deadline in missed.values()]).update(
        outcome=Deadline.Outcome.PASSED
    )
    late = missed.get(clock.DEEMED) or missed.get(clock.ARGUABLE)
    if late:
        act.record(events.APPROVAL_ARGUABLE, number=review.number, period=late.period, cite=late.cite)


def _came_too_late(act: Act, review: Review, notice: Notice) -> None:
    """Leave the review undecided with its deadline behind it. The action's frame asks first, and then deems."""
    _take_out_of_effect(act, review, notice)
    notices.drop_unsent(act, review, events.TOLD_TOO_LATE)
    void(notice.paper, "It reached the applicant after the deadline, and has no effect.")
    review.take_back()
    clock.keep_time(act, review)
    notify(act, f"Correction: {notice} has no effect", f"“{notice}” went out after the village's time had run out.")


def _take_out_of_effect(act: Act, review: Review, notice: Notice) -> None:
    if permit := review.permit:
        _return_to_first_edition(act, permit, notice)
        permit.set_aside()
        permit.save()
        if agreement := _agreement_approved_with(review):
            if agreement.paper:
                void(agreement.paper, "It went out with a permit that had not taken effect.")
            agreement.unapprove()
            agreement.save()
    _run_on(act, review, notice)
    review.untell()
    review.save()
    notice.informed_at = None
    notice.save()


def _return_to_first_edition(act: Act, permit: Permit, notice: Notice) -> None:
    """The signed one is what tells the applicant. Once they are told, a new edition follows it again."""
    if permit.paper is None or permit.paper == notice.paper:
        return
    void(permit.paper, "It followed a permit that had not taken effect.")
    VoidMark.objects.filter(paper=notice.paper).delete()
    permit.paper = notice.paper
    assert notice.paper.addressee
    if not notice.paper.letters.waiting().exists():
        queue_letter(act, notice.paper, notice.paper.addressee)


def _run_on(act: Act, review: Review, notice: Notice) -> None:
    """Open again the deadlines that the telling was taken to have met. The caller saves the review."""
    telling = telling_of(notice)
    assert telling
    for deadline in _deadlines_met_by(review, notice).values():
        deadline.outcome = ""
        if deadline.grace_until >= telling.entered_at:  # Any other has fired already.
            deadline.fires_at = deadline.grace_until
            deadline.warns_at = next_warning(act.village, deadline, telling.entered_at)
        deadline.save()
        review.clock_started_at = deadline.started_at


def _deadlines_met_by(review: Review, notice: Notice) -> dict[str, Deadline]:
    """By kind, those of the round that the notice ended. There are none if no period was running."""
    met = Deadline.objects.of(review).filter(outcome=Deadline.Outcome.MET)
    answered = review.notices.filter(pk__lt=notice.pk, answered_at__isnull=False).order_by("id").last()
    if answered:
        met = met.filter(started_at__gte=answered.answered_at)
    if notice.answered_at:
        met = met.filter(started_at__lt=notice.answered_at)
    elif review.decided_from not in (State.AWAITING_FEE, *ON_THE_CLOCK):
        return {}
    return {deadline.kind: deadline for deadline in met.order_by("id")}


def follow_correction(act: Act, letter: Letter, was_sent_at: datetime) -> None:
    """If sending this letter is what told the applicant, the telling is corrected with it."""
    notice = Notice.objects.filter(paper=letter.paper, paper__addressee=letter.to, dropped=False).first()
    if not notice or not was_told_by(notice, was_sent_at):
        return
    assert act.by
    Who(notice.review.rules.steps.inform).require(act.by)
    if letter.sent_at:
        redate(act, notice.review, notice, letter.sent_at)
    else:
        untell(act, notice.review, notice)

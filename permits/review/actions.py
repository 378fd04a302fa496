"""The steps of a review."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime, timedelta

from accounts.models import User
from ordinances import words
from ordinances.wisconsin import local_day
from permits import events
from permits.applications import answers
from permits.plans import versions
from permits.plans.models import Finding
from permits.review import checklist, clock, moves, notices, through_the_clerk
from permits.review.models import Notice, Review
from permits.review.states import State
from records.act import Act
from records.documents.trays import Tray
from records.mail.outbox import tell_parties, tell_staff
from records.papers.actions import mark_sent
from records.papers.models import Delivery
from records.refusals import AsksFirst, Refusal

DISTANT = timedelta(days=3 * 365)
BY_PHONE = "phone"
WAYS_TO_TELL = {**dict(Delivery.choices), BY_PHONE: "by phone"}


def mark(review: Review, typed: Mapping[str, str], *, by: User, seen: int | None = None, form: str = "") -> None:
    with moves.MARK.making(review, by=by):
        answers.store(review.application, checklist.section(review), typed, by=by, seen=seen, form=form)


def approve(
    review: Review,
    *,
    by: User,
    judged: bool = False,
    conditions: Sequence[str] = (),
    authorization_ends: date | None = None,
    inspections: int | None = None,
    confirmed: bool = False,
) -> None:
    """With `judged`, the reviewer finds that every standard which is a plain matter of judgment is met."""
    with moves.APPROVE.making(review, by=by) as act:
        query_distant(act, authorization_ends, confirmed)
        if review.rules.cites.inspections and inspections is None:
            raise Refusal("Fix the least number of inspections.", "inspections")
        for line in (line for line in review.lines if line.awaits_judgment):
            if not judged:
                raise Refusal("These standards need your finding. They never pass by themselves.", "judged")
            Finding.objects.create(review=review, standard=line.key, basis=line.basis, kind=Finding.Kind.MET, by=by)
        if review.rules.steps.issue:
            through_the_clerk.approve_plan(act, review, conditions, inspections)
            return
        review.report = {"inspections": inspections}
        permit = notices.write(act, review, Notice.Kind.APPROVAL, conditions, authorization_ends=authorization_ends)
        notices.give(act, review, permit)


def query_distant(act: Act, day: date | None, confirmed: bool) -> None:
    if day and not confirmed and day > act.day + DISTANT:
        raise AsksFirst(f"The permit would last until {words.day(day)}. Check the year against the building permit.")


def disapprove(review: Review, *, by: User, items: Sequence[str]) -> None:
    _give(moves.DISAPPROVE, Notice.Kind.DISAPPROVAL, review, by, items)


def request_information(review: Review, *, by: User, items: Sequence[str]) -> None:
    """The answer starts the shorter clock afresh."""
    _give(moves.REQUEST_INFORMATION, Notice.Kind.INFORMATION_REQUEST, review, by, items)


def find_incomplete(review: Review, *, by: User, items: Sequence[str]) -> None:
    """The full clock starts when the missing items arrive."""
    _give(moves.FIND_INCOMPLETE, Notice.Kind.INCOMPLETE, review, by, items)


def _give(move: moves.Move, kind: Notice.Kind, review: Review, by: User, items: Sequence[str]) -> None:
    with move.making(review, by=by) as act:
        if not items:
            raise Refusal("The letter needs at least one item.", "items")
        notices.give(act, review, notices.write(act, review, kind, items))


def record_informed(review: Review, *, by: User, how: str, at: datetime | None = None, note: str = "") -> None:
    """After a call, the letter stays in the queue: the applicant is owed it in writing."""
    with moves.RECORD_INFORMED.making(review, by=by, at=at) as act:
        notice = review.notice
        assert notice
        if how == BY_PHONE and notice.kind == Notice.Kind.DEFICIENCIES:
            raise Refusal(f"This notice must be given in writing ({review.rules.cites.information}).", "how")
        if act.day < local_day(notice.paper.issued_at):
            raise Refusal(f"The letter was not written until {words.day(notice.paper.issued_at)}.", "day")
        tell(act, review, notice, how, note)


def tell(act: Act, review: Review, notice: Notice, how: str, note: str) -> None:
    letter = notice.paper.letters.filter(to=notice.paper.addressee).first()
    if letter and how != BY_PHONE:
        mark_sent(act, letter, Delivery(how))
    notices.inform(act, review, notice, str(WAYS_TO_TELL[how]), note)


def take_back(review: Review, *, by: User, reason: str, confirmed: bool = False) -> None:
    with moves.TAKE_BACK.making(review, by=by, confirmed=confirmed) as act:
        notices.drop_unsent(act, review, events.NOTICE_TAKEN_BACK, reason)
        review.take_back()
        clock.keep_time(act, review)


def answer_tray(review: Review, by: User) -> Tray:
    kinds = {key: kind.as_optional() for key, kind in review.pack.files_for([review.permit_kind], review.site).items()}
    return Tray(review.project, f"answer-{review.pk}", kinds, in_office=not review.project.has_member(by))


def answer(
    review: Review, replies: Sequence[str], *, by: User, at: datetime | None = None, confirmed: bool = False
) -> None:
    """What the village asked for has come: from the applicant online, or on paper to the office, on the day `at`."""
    with moves.ANSWER.making(review, by=by, at=at, confirmed=confirmed) as act:
        notice, tray = review.request, answer_tray(review, by)
        assert notice
        asked_on = local_day(notice.informed_at or review.items_received_at)
        if act.day < asked_on:
            raise Refusal(f"The village did not ask until {words.day(asked_on)}.", "day")
        if len(replies) != len(notice.items) or not (tray.in_office or all(replies)):
            raise Refusal("Answer every item.")
        notice.answers, notice.answered_at = list(replies), act.at
        notice.save()
        notice.paper.letters.waiting().update(cancelled=True)
        documents = tray.file(act)
        review.application.documents.add(*documents)
        how = "on paper" if tray.in_office else "online"
        said = [f"{item}\nAnswer: {reply or 'on paper'}" for item, reply in notice.exchange]
        files = f"Files: {words.listed(one.name for one in documents)}" if documents else ""
        act.record(events.ANSWERED, number=review.number, how=how, items=said, reason=files)

        versions.file_revision(act, review, documents, in_office=tray.in_office)

        review.after_information |= review.state == State.AWAITING_INFORMATION
        review.await_fee()
        review.review_days = None
        review.items_received_at, review.received_on_paper = act.at, tray.in_office
        clock.keep_time(act, review)
        subject = f"Answer received for {review.number}"
        tell_parties(act, subject, f"The village has what it asked for.\n\n{clock.in_words(review)}")
        tell_staff(act, review.owners, subject, clock.in_words(review))

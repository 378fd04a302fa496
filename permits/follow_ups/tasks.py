"""Putting a follow-up on the desk, and working out whether it still belongs there."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from ordinances import words
from ordinances.roles import Role
from ordinances.screening import Outcome
from permits.follow_ups.models import FollowUp
from permits.issued import authorization
from permits.issued.models import Permit
from permits.review.models import Review
from permits.review.states import OPEN, WITH_APPLICANT, State
from permits.screening.needs import Need, needs
from records.access import CASHIER
from records.act import Act
from records.deadlines.duties import Duty
from records.deadlines.reminders import DUTY
from records.mail.outbox import tell_staff
from records.money.models import Bill
from records.presence import OF_REVIEW, has_any
from records.projects.models import Project
from records.village.models import Village

Kind = FollowUp.Kind


def follow_up(
    act: Act,
    review: Review,
    kind: Kind,
    text: str,
    details: Sequence[str] = (),
    *,
    bill: Bill | None = None,
    before: dict[str, Any] | None = None,
) -> None:
    """Leave something for the office to decide, in place of any earlier follow-up of its kind. Used inside actions."""
    if bill and bill.pk == review.application.bill_id:
        bill = None
    review.follow_ups.filter(kind=kind, bill=bill).update(is_open=False)
    added = FollowUp.objects.create(
        review=review, kind=kind, text=text, details=list(details), notice=review.notice, bill=bill, before=before or {}
    )
    if kind != Kind.TERM or review.permit:  # A permit that has not gone out has no term yet.
        tell_staff(act, owners(added), f"To decide on {review}", "\n".join([text, *details]))


def latest(review: Review, kind: Kind) -> FollowUp | None:
    """The last of its kind, even if it has been settled."""
    return review.follow_ups.filter(kind=kind).order_by("id").last()


def query_term(act: Act, review: Review) -> None:
    """Ask for a permit to be reissued if its term was not set from the building permit's last day that is on file."""
    drop(review, Kind.TERM)
    permit: Permit | None = getattr(review, "granted", None)
    last_day = permit and authorization.other_last_day(act.village, permit)
    if permit and permit.last_day and last_day:
        text = (
            f"{review} runs through {words.day(permit.last_day)}, but the building permit's date on file gives "
            f"{words.day(last_day)}: check that date, and reissue the permit"
        )
        follow_up(act, review, Kind.TERM, text)


def drop(review: Review, *kinds: Kind) -> None:
    review.follow_ups.filter(kind__in=kinds, bill=None).update(is_open=False)


def owners(follow_up: FollowUp) -> Collection[Role]:
    if follow_up.is_about_money:
        return CASHIER.roles
    if follow_up.kind in (Kind.UNSENT, Kind.RECORDED, Kind.TERM):
        return follow_up.rules.roles("issue")
    if follow_up.kind in (Kind.UNAPPLIED, Kind.UNNEEDED):
        return follow_up.rules.roles("verify")
    return follow_up.rules.roles("review")


def is_live(review: Review) -> bool:
    """Whether it is still being decided, or has a permit under which work can go on."""
    if review.application.imported or review.came_to_nothing:
        return False
    return not (review.permit and review.permit.closed_on)


def lacks_an_application(need: Need) -> bool:
    """A question that the ordinance leaves to staff is not counted, because it has its own place on the desk."""
    return need.outcome not in (Outcome.NOT_REQUIRED, Outcome.STAFF_DECIDES) and not need.is_applied_for


def still_matters(follow_up: FollowUp) -> bool:
    if not follow_up.is_open:
        return False
    if follow_up.is_about_money:
        return _money_still_matters(follow_up)
    review = follow_up.review
    if follow_up.kind == Kind.RECORDED:
        return True
    if not is_live(review):
        return False
    if follow_up.kind in (Kind.UNAPPLIED, Kind.UNNEEDED):
        return _need_still_matters(follow_up)
    if follow_up.kind == Kind.TERM:
        return _term_still_matters(review.permit)
    if follow_up.kind == Kind.UNSENT and review.state != State.NOT_YET_INFORMED:
        return False
    if follow_up.kind == Kind.REQUEST and review.state not in WITH_APPLICANT:
        return False
    notice = review.notice
    return notice is None or notice.pk <= (follow_up.notice_id or 0)


def _term_still_matters(permit: Permit | None) -> bool:
    if not permit:
        return False
    return authorization.other_last_day(Village.objects.get(), permit) is not None


def _money_still_matters(follow_up: FollowUp) -> bool:
    review = follow_up.review
    bill = follow_up.bill or review.application.bill
    assert bill
    if follow_up.kind == Kind.OWED:
        # The desk already lists an application that waits for its fee.
        waiting = Review.objects.filter(application__bill=bill, state=State.AWAITING_FEE)
        return bill.balance > 0 and not waiting.exists()
    if follow_up.kind == Kind.LIEU:
        assert review.lieu_bill
        return review.came_to_nothing and (review.lieu_bill.balance > 0 or review.lieu_bill.held > 0)
    if follow_up.kind == Kind.REFUND:
        return bill.refundable > 0
    if follow_up.kind == Kind.OVERPAID:
        return bill.overpaid > 0
    if follow_up.kind == Kind.COLLECT:
        return bill.balance > 0 and review.state != State.WITHDRAWN
    return is_live(review)


def _need_still_matters(follow_up: FollowUp) -> bool:
    review = follow_up.review
    for need in needs(review.project, review.pack):
        if follow_up.kind == Kind.UNAPPLIED and lacks_an_application(need):
            return True
        if follow_up.kind == Kind.UNNEEDED and need.permit == review.permit_kind:
            return review.state in OPEN and need.outcome == Outcome.NOT_REQUIRED
    return False


def duties(village: Village, project: Project) -> Iterator[Duty]:
    if not has_any(FollowUp, project, OF_REVIEW):
        return
    waiting = FollowUp.objects.filter(review__application__project=project.pk, is_open=True)
    for follow_up in waiting.select_related("review__application").order_by("id"):
        if still_matters(follow_up):
            page = follow_up.get_absolute_url()
            number = follow_up.review.number
            yield Duty(
                DUTY, follow_up, follow_up.text, follow_up.rules.cite, page, owners=owners(follow_up), about=number
            )

"""Withdrawing a request for a variance, and taking back a withdrawal or a decision that was entered by mistake."""

from datetime import datetime

from accounts.models import User
from permits import events
from permits.plans.models import Finding
from permits.review.models import Review
from permits.review.states import GRANTED
from permits.review.states import State as ReviewState
from permits.variances.models import State, Variance, on_site
from records.act import Act
from records.mail.outbox import tell_staff
from records.moves import Move
from records.papers.issuing import notify, void


def why_over(review: Review) -> str:
    """Why no variance can be of use under this review any more. It is empty if one can."""
    if review.state == ReviewState.WITHDRAWN:
        return f"Application {review} was withdrawn."
    if review.permit and review.permit.closed_on:
        return f"Permit {review} is closed."
    return ""


def cannot_reopen(variance: Variance) -> str:
    """What keeps a request that was decided or withdrawn from being opened again."""
    review = variance.current_review
    if variance.state == State.GRANTED and (review.state in GRANTED or review.state == ReviewState.NOT_YET_INFORMED):
        return f"The village's decision on {review} already rests on this variance."
    rivals = on_site(review).filter(standard_key=variance.standard_key, state__in=[State.REQUESTED, State.GRANTED])
    if rivals.exclude(pk=variance.pk).exists():
        return "A variance from the same requirement has been asked for since."
    return why_over(review)


def _can_take_back(variance: Variance) -> str:
    if variance.paper and hasattr(variance.paper, "void_mark"):
        return "The board has changed this decision on appeal."
    return cannot_reopen(variance)


WITHDRAW = Move[Variance](
    "withdraw_variance", "Withdraw the request", ["intake"], transition=Variance.withdraw, members=True
)
# Where a board decides, these two are corrected on the page of its appeal.
RESTORE = Move[Variance](
    "restore_variance",
    "Undo the withdrawal",
    ["intake"],
    [State.WITHDRAWN],
    cannot_reopen,
    offered=lambda rules: rules.variance.decided_by == "reviewer",
)
TAKE_BACK = Move[Variance](
    "take_back_variance",
    "Take back the decision as a mistake",
    ["review"],
    [State.GRANTED, State.DENIED],
    _can_take_back,
    offered=lambda rules: rules.variance.decided_by == "reviewer",
)


def withdraw(variance: Variance, *, by: User, reason: str, at: datetime | None = None) -> None:
    """Withdraw a request that has not been decided. Any hearing on it is cancelled."""
    with WITHDRAW.making(variance, by=by, at=at) as act:
        end_request(act, variance, reason)


def end_request(act: Act, variance: Variance, reason: str) -> None:
    """End an undecided request inside an action, and tell the applicant and the reviewer."""
    variance.withdraw()
    variance.save()
    act.record(events.VARIANCE_WITHDRAWN, number=variance.review.number, standard=variance.subject, reason=reason)
    subject = f"Variance request withdrawn for {variance.review}"
    text = f"The request for a variance from {variance.subject} will not be decided. {reason}"
    notify(act, subject, text, topic=variance)
    tell_staff(act, variance.rules.roles("review"), subject, text)


def restore(variance: Variance, *, by: User, reason: str) -> None:
    """Undo a withdrawal that was entered by mistake, so that the request waits for a decision again."""
    with RESTORE.making(variance, by=by) as act:
        reopen(act, variance, reason)


def take_back(variance: Variance, *, by: User, reason: str) -> None:
    """Void a decision that was entered by mistake, so that the reviewer can enter the right one."""
    with TAKE_BACK.making(variance, by=by) as act:
        reopen(act, variance, reason)


def reopen(act: Act, variance: Variance, reason: str) -> None:
    """Make the request undecided again, inside an action. A standard that it resolved is open again too."""
    assert act.by
    if variance.paper:
        void(variance.paper, f"It was issued in error: {reason}")
    if variance.state == State.GRANTED:
        review = variance.current_review
        for line in review.lines:
            if line.key == variance.standard_key and line.finding and line.finding.kind == Finding.Kind.VARIANCE:
                # Findings are only added. One with no basis holds for no plan, so it leaves the standard unjudged.
                Finding.objects.create(
                    review=review, standard=line.key, basis="", kind=Finding.Kind.NOT_MET, reasons=reason, by=act.by
                )
    variance.reopen()
    variance.save()
    act.record(events.VARIANCE_REOPENED, number=variance.review.number, standard=variance.subject, reason=reason)
    text = f"The request for a variance from {variance.subject} is waiting for a decision again. {reason}"
    notify(act, f"Variance request reopened for {variance.review}", text, topic=variance)

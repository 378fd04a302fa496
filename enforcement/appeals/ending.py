"""Ends an appeal that has nothing left to decide, and puts back one that was ended by mistake."""

from django.db.models import Q, QuerySet

from accounts.models import User
from enforcement import events
from enforcement.appeals.models import PENDING, PERMIT_PAPERS, Appeal, State, violation_behind
from enforcement.violations.models import State as ViolationState
from permits.issued.models import Permit
from permits.review.models import Review
from permits.review.states import State as ReviewState
from permits.variances import ending as variances
from permits.variances.models import State as VarianceState
from records.act import Act
from records.history.models import Event
from records.mail.outbox import tell_staff
from records.moves import Move
from records.papers.issuing import notify_one, void
from records.papers.models import Paper, VoidMark
from records.presence import has_any


def of_withdrawn_application(paper: Paper) -> bool:
    """Whether this decision was about an application that has since been withdrawn."""
    withdrawn = Review.objects.filter(application__project=paper.project_id, state=ReviewState.WITHDRAWN)
    return any(review.number == paper.about for review in withdrawn)


def why_groundless(appeal: Appeal) -> str:
    """Why the whole matter is gone, so that nobody need be asked before the appeal ends. Empty if it is not."""
    if appeal.variance:
        if appeal.variance.state == VarianceState.WITHDRAWN:
            return "The request for a variance was withdrawn."
        return variances.why_over(appeal.variance.current_review)
    paper = appeal.against
    assert paper
    violation = violation_behind(paper)
    if violation is None:
        if of_withdrawn_application(paper):
            return f"Application {paper.about} was withdrawn."
        return ""
    if violation.state == ViolationState.DISMISSED and VoidMark.objects.filter(paper=paper).exists():
        return f"Violation {violation} was dismissed."
    return ""


def why_moot(appeal: Appeal) -> str:
    """Why what was appealed is no longer in force. The appellant may still want a ruling, as on a lifted order."""
    why = why_groundless(appeal)
    paper = appeal.against
    if why or not paper:
        return why
    reversal = appeal.earlier_reversal
    if reversal:
        return f"The {appeal.procedure.body} has already reversed it, in appeal {reversal}."
    if paper.kind in PERMIT_PAPERS:
        return _why_permit_is_over(appeal, paper)
    if VoidMark.objects.filter(paper=paper).exists():
        return f"“{paper}” is no longer in force."
    return ""


def _why_permit_is_over(appeal: Appeal, paper: Paper) -> str:
    """A permit's paper is void once it is reissued, so the permit itself is asked."""
    permits = Permit.objects.standing().of(appeal.project)
    for permit in permits.filter(deemed=paper.kind == "deemed_approval"):
        if permit.number not in paper.title:
            continue
        if permit.closed_on:
            return f"Permit {permit} is closed."
        return ""
    return f"“{paper}” is no longer in force."


def _is_moot(appeal: Appeal) -> str:
    if not why_moot(appeal):
        return "What was appealed is still in force."
    return ""


def _can_reinstate(appeal: Appeal) -> str:
    if appeal.variance:
        return variances.cannot_reopen(appeal.variance)
    return ""


SETTLE = Move[Appeal]("settle_appeal", "Close the appeal, or record that it goes on", ["intake"], PENDING, _is_moot)
REINSTATE = Move[Appeal](
    "reinstate_appeal",
    "Put the appeal back before the board",
    ["intake"],
    transition=Appeal.reinstate,
    guard=_can_reinstate,
)


def follow(act: Act) -> None:
    """Runs after every action, and ends each appeal whose whole matter was withdrawn or dismissed."""
    if not has_any(Appeal, act.project):
        return
    for appeal in Appeal.objects.filter(project=act.project, state__in=PENDING, goes_on=False).order_by("id"):
        why = why_groundless(appeal)
        if not why:
            continue
        if appeal.variance:
            end_as_withdrawn(act, appeal, why)
        else:
            _close(act, appeal, why)


def settle(appeal: Appeal, *, by: User, goes_on: bool, reason: str) -> None:
    """Record whether an appeal is still to be heard, now that what it was about is no longer in force."""
    with SETTLE.making(appeal, by=by) as act:
        if goes_on and not appeal.variance:
            appeal.goes_on = True
            appeal.save()
            act.record(events.GOES_ON, number=appeal.number, reason=reason)
        else:
            _close(act, appeal, f"{why_moot(appeal)} {reason}")


def _close(act: Act, appeal: Appeal, why: str) -> None:
    appeal.close()
    appeal.save()
    act.record(events.APPEAL_CLOSED, number=appeal.number, reason=why)
    text = f"{why} There will be no hearing. If you still want the board to hear the appeal, tell the village office."
    _call_off_hearing(act, appeal, f"Appeal {appeal} closed", text)


def end_as_withdrawn(act: Act, appeal: Appeal, reason: str) -> None:
    """Withdraw an appeal inside an action, and with it any request for a variance that it is about."""
    appeal.withdraw()
    appeal.save()
    if appeal.variance and appeal.variance.state == VarianceState.REQUESTED:
        variances.end_request(act, appeal.variance, reason)
    act.record(events.APPEAL_WITHDRAWN, number=appeal.number, reason=reason)
    _call_off_hearing(act, appeal, f"Appeal {appeal} withdrawn", f"There will be no hearing. {reason}")


def _call_off_hearing(act: Act, appeal: Appeal, subject: str, text: str) -> None:
    for paper in appeal.hearing_papers.all():
        void(paper, f"{subject}, so there is no hearing.")
    _tell(act, appeal, subject, text)


def _tell(act: Act, appeal: Appeal, subject: str, text: str) -> None:
    """Tell the office, and everyone who was told of a hearing. Before one is set, the appellant alone is waiting."""
    tell_staff(act, appeal.rules.roles("intake"), subject, text)
    parties = []
    if appeal.hearing_at:
        parties = appeal.parties
    elif not appeal.variance:  # The applicant is told about the request itself.
        parties = [appeal.appellant]
    for party in parties:
        notify_one(act, party, subject, text, topic=appeal)


def reinstate(appeal: Appeal, *, by: User, reason: str) -> None:
    """Put back an appeal that was withdrawn or closed. It keeps its filing date, and needs a new hearing."""
    with REINSTATE.making(appeal, by=by) as act:
        if appeal.variance:
            variances.reopen(act, appeal.variance, reason)
        was_closed = appeal.state == State.CLOSED
        appeal.goes_on = not appeal.variance and (was_closed or bool(why_moot(appeal)))
        _put_back(act, appeal, reason)


def _put_back(act: Act, appeal: Appeal, reason: str) -> None:
    _tell(act, appeal, f"Appeal {appeal} reinstated", f"The board will set a hearing. {reason}")
    appeal.reinstate()
    appeal.save()
    appeal.hearing_papers.clear()
    act.record(events.REINSTATED, number=appeal.number, reason=reason)


def follow_reinstatement(act: Act, review: Review, since: QuerySet[Event], reason: str) -> None:
    """An application was not withdrawn after all, so each appeal that ended with it goes back before the board."""
    closings = since.filter(code=events.APPEAL_CLOSED.code, data__reason=f"Application {review} was withdrawn.")
    closed_with_it = Q(state=State.CLOSED, number__in=[closing.data["number"] for closing in closings])
    withdrawn_with_it = Q(state=State.WITHDRAWN, variance__in=review.before_withdrawal.get("variances", []))
    for appeal in Appeal.objects.filter(closed_with_it | withdrawn_with_it, project=act.project).order_by("id"):
        _put_back(act, appeal, reason)

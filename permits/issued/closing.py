"""Closing a permit: because the work is finished, because it never began, or because a buyer's permit replaces it."""

from collections.abc import Iterator

from django.urls import reverse

from accounts.models import User
from ordinances import words
from ordinances.life import Milestone
from permits import events, paper_kinds
from permits.agreements.models import Agreement
from permits.changes.models import State as ChangeState
from permits.guarantees.models import Guarantee
from permits.issued.models import Permit
from permits.letters import letter
from records.act import Act
from records.deadlines.duties import Duty
from records.deadlines.reminders import DUTY
from records.holds import holds_on
from records.moves import Move
from records.papers.issuing import drop_news, send
from records.refusals import AsksFirst


def lacking(permit: Permit) -> list[str]:
    """What must happen before a permit whose work was done can close."""
    reached = {Milestone.FINISHED: permit.finished_at, Milestone.AS_BUILT: permit.notice_of(Milestone.AS_BUILT)}
    reasons = []
    for rule in permit.life.notices:
        if rule.marks in reached and not reached[rule.marks]:
            reasons.append(f"The village has not had this notice: {rule.label.lower()} ({rule.cite}).")
    return reasons + held(permit)


def held(permit: Permit) -> list[str]:
    """What else keeps the permit from closing, such as an open violation or a final inspection that is due."""
    return [hold.why for hold in holds_on(permit.project, permit.number)]


def cautions(permit: Permit) -> list[str]:
    """What is best done first, though the ordinance does not make closing wait for it."""
    agreement: Agreement | None = getattr(permit.review, "agreement", None)
    warnings = []
    if agreement and agreement.is_needed and not agreement.recorded_on:
        warnings.append(f"The {agreement.form.title.lower()} has not been recorded ({agreement.form.cite}).")
    for rule in permit.life.notices:
        if rule.marks == Milestone.STARTED and not (permit.imported or permit.notice_of(rule.marks)):
            warnings.append(f"The village was never told of the start of work ({rule.cite}).")
    return warnings


def _can_close(permit: Permit) -> str:
    return " ".join(lacking(permit))


def _can_close_unbuilt(permit: Permit) -> str:
    if permit.has_begun:
        return "The record shows that work began."
    return " ".join(held(permit))


def _can_close_transferred(permit: Permit) -> str:
    if not permit.changes.filter(arrangement="new_plan", state=ChangeState.APPROVED).exists():
        return "The village has not approved a transfer to a buyer who has a plan of their own."
    return " ".join(held(permit))


CLOSE = Move[Permit]("close", "Close the permit", steps=["review", "issue"], transition=Permit.close, guard=_can_close)
CLOSE_UNBUILT = Move[Permit](
    "close_unbuilt",
    "Close the permit: work never began",
    steps=["review", "issue"],
    transition=Permit.close,
    guard=_can_close_unbuilt,
)
CLOSE_TRANSFERRED = Move[Permit](
    "close_transferred",
    "Close the permit: a buyer's plan replaces it",
    steps=["review", "issue"],
    transition=Permit.close,
    guard=_can_close_transferred,
)


def close(permit: Permit, *, by: User, remarks: str = "") -> None:
    """Close a permit whose work is finished, once the village has the notices that it requires (`life.notices`)."""
    with CLOSE.making(permit, by=by) as act:
        _close(act, permit, "", remarks)


def close_unbuilt(permit: Permit, *, by: User, reason: str, confirmed: bool = False) -> None:
    """Close a permit whose work never began. The ordinance has no such step, so the letter says how to appeal."""
    with CLOSE_UNBUILT.making(permit, by=by) as act:
        begun = [str(other) for other in Permit.objects.standing().of(act.project) if other.has_begun]
        if begun and not confirmed:
            raise AsksFirst(f"Work has begun on this site under {words.listed(begun)}.")
        _close(act, permit, "the work never began", reason)


def close_transferred(permit: Permit, *, by: User, reason: str) -> None:
    """Close a permit whose land was transferred to a buyer with a plan of their own (`life.transfer`)."""
    with CLOSE_TRANSFERRED.making(permit, by=by) as act:
        _close(act, permit, "the land has passed to a buyer with a plan of their own", reason)


def _close(act: Act, permit: Permit, unbuilt: str, remarks: str) -> None:
    """Close the permit and send the close-out letter. `unbuilt` says why the work was not done, if it was not."""
    guarantee = Guarantee.objects.filter(review=permit.review).first()
    permit.before_closing = {
        "state": permit.state,
        "tracked": permit.tracked,
        "default_notice": guarantee and guarantee.default_notice_id,
        "practices": list(permit.practices.filter(retired=False).values_list("pk", flat=True)) if unbuilt else [],
    }
    permit.close(act.day)
    permit.save()
    Guarantee.objects.filter(review=permit.review).update(default_notice=None)  # Any default in the work is over.
    if unbuilt:
        permit.practices.update(retired=True)
    paper = letter(
        act,
        permit.review,
        paper_kinds.CLOSE_OUT,
        "Close-out letter",
        permit=permit,
        unbuilt=unbuilt,
        remarks=remarks,
        cautions=[] if unbuilt else cautions(permit),
        practices=permit.practices.filter(retired=False).order_by("id"),
        guarantee=Guarantee.objects.filter(review=permit.review).first(),
    )
    if unbuilt:
        act.record(events.CLOSED_UNBUILT, paper=paper, number=permit.number, why=unbuilt, reason=remarks)
    else:
        act.record(events.CLOSED, paper=paper, number=permit.number, reason=remarks)
    drop_news(act.project, permit)
    send(act, paper, f"{permit} is closed. It allows no more work.")


def duties(permit: Permit) -> Iterator[Duty]:
    """Staff have the task of closing a finished permit once nothing is in the way."""
    if not permit.finished_at or permit.finish_is_unchecked or lacking(permit):
        return
    page = reverse(CLOSE.route, args=[permit.pk])
    owners = CLOSE.who(permit).roles
    yield Duty(DUTY, permit, CLOSE.label, permit.rules.cite, page, owners=owners, about=permit.number, name="close")

"""Closing a permit out."""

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
from records.papers.issuing import send
from records.refusals import AsksFirst


def lacking(permit: Permit) -> list[str]:
    """What must happen before a permit whose work was done can close."""
    reached = {Milestone.FINISHED: permit.finished_at, Milestone.AS_BUILT: permit.notice_of(Milestone.AS_BUILT)}
    untold = [rule for rule in permit.life.notices if rule.marks in reached and not reached[rule.marks]]
    return [f"The village has not had this notice: {rule.label.lower()} ({rule.cite})." for rule in untold] + held(
        permit
    )


def held(permit: Permit) -> list[str]:
    return [hold.why for hold in holds_on(permit.project, permit.number)]


def cautions(permit: Permit) -> list[str]:
    """What is best done first, though the ordinance does not make closing wait for it."""
    agreement: Agreement | None = getattr(permit.review, "agreement", None)
    found = []
    if agreement and agreement.is_needed and not agreement.recorded_on:
        found.append(f"The {agreement.form.title.lower()} has not been recorded ({agreement.form.cite}).")
    for rule in permit.life.notices:
        if rule.marks == Milestone.STARTED and not (permit.imported or permit.notice_of(rule.marks)):
            found.append(f"The village was never told of the start of work ({rule.cite}).")
    return found


def _can_close_unbuilt(permit: Permit) -> str:
    return "The record shows that work began." if permit.has_begun else " ".join(held(permit))


CLOSE = Move[Permit](
    "close", "Close the permit", ["review", "issue"], transition=Permit.close, guard=lambda one: " ".join(lacking(one))
)
CLOSE_UNBUILT = Move[Permit](
    "close_unbuilt",
    "Close it: work never began",
    ["review", "issue"],
    transition=Permit.close,
    guard=_can_close_unbuilt,
)


def _can_close_transferred(permit: Permit) -> str:
    is_taken_over = permit.changes.filter(arrangement="new_plan", state=ChangeState.APPROVED).exists()
    return " ".join(held(permit)) if is_taken_over else "No buyer has a plan of their own."


CLOSE_TRANSFERRED = Move[Permit](
    "close_transferred",
    "Close it: a buyer's plan replaces it",
    ["review", "issue"],
    transition=Permit.close,
    guard=_can_close_transferred,
)


def close(permit: Permit, *, by: User, remarks: str = "") -> None:
    with CLOSE.making(permit, by=by) as act:
        _close(act, permit, "", remarks)


def close_unbuilt(permit: Permit, *, by: User, reason: str, confirmed: bool = False) -> None:
    with CLOSE_UNBUILT.making(permit, by=by) as act:
        begun = [str(one) for one in Permit.objects.standing().of(act.project) if one.has_begun]
        if begun and not confirmed:
            raise AsksFirst(f"Work has begun on this site under {words.listed(begun)}. Closing cannot be undone.")
        _close(act, permit, "the work never began", reason)


def close_transferred(permit: Permit, *, by: User, reason: str) -> None:
    with CLOSE_TRANSFERRED.making(permit, by=by) as act:
        _close(act, permit, "the land has passed to a buyer with a plan of their own", reason)


def _close(act: Act, permit: Permit, unbuilt: str, remarks: str) -> None:
    """`unbuilt` says why it ends with its work not done."""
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
    send(act, paper, f"{permit} is closed. It allows no more work.")


def duties(permit: Permit) -> Iterator[Duty]:
    if permit.finished_at and not lacking(permit):
        page, owners = reverse(CLOSE.route, args=[permit.pk]), CLOSE.who(permit).roles
        yield Duty(DUTY, permit, CLOSE.label, permit.rules.cite, page, owners=owners, about=permit.number, name="close")

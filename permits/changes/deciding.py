"""Deciding on a request, always in writing."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from django.db import models
from django.urls import reverse

from accounts.models import User
from ordinances import words
from permits import events, paper_kinds
from permits.changes import asking, moves
from permits.changes.models import Change, State
from permits.guarantees.models import Guarantee
from permits.issued.models import Permit
from permits.letters import letter
from permits.plans.pages import Contents
from permits.plans.versions import file_plan
from records.act import Act
from records.deadlines.duties import Duty
from records.deadlines.reminders import DUTY
from records.holds import Hold
from records.money.models import ZERO
from records.papers.issuing import queue_letter, send
from records.projects.models import Capacity, Involvement, Project
from records.refusals import AsksFirst, Refusal
from records.remembering import forget

Kind = Change.Kind


class Verdict(models.TextChoices):
    APPROVED = "approved", "approved"
    NOTED = "noted", "noted: it needs no approval"
    MUST_WAIT = "must_wait", "must be approved before it is carried out"
    DENIED = "denied", "denied"


def verdicts(change: Change) -> list[Verdict]:
    return [Verdict.APPROVED, Verdict.DENIED] if change.must_wait else list(Verdict)


def open_orders(change: Change) -> models.QuerySet[Change]:
    """The orders that this amendment may be the answer to."""
    orders = change.permit.changes.filter(kind=Kind.ORDER, state=State.OPEN, pk__lt=change.pk).order_by("id")
    return orders if change.kind == Kind.AMENDMENT else orders.none()


def decide(
    change: Change,
    *,
    by: User,
    verdict: str,
    reasons: str = "",
    conditions: Sequence[str] = (),
    days: int | None = None,
    buyers_permit: str = "",
    meets_order: bool = False,
    confirmed: bool = False,
) -> None:
    with moves.DECIDE.making(change, by=by) as act:
        permit, verdict = change.permit, Verdict(verdict)
        if verdict not in verdicts(change):
            raise Refusal("The ordinance says that this needs approval.", "verdict")
        if verdict in (Verdict.DENIED, Verdict.MUST_WAIT) and not reasons:
            raise Refusal("Give your reasons.", "reasons")
        if conditions and verdict != Verdict.APPROVED:
            raise Refusal("Only an approval can have conditions.", "conditions")
        granted = ""
        if verdict == Verdict.APPROVED:
            change.approve()
            if change.kind == Kind.EXTENSION:
                granted = _extend(change, days or change.days or 0, confirmed)
            elif change.kind == Kind.TRANSFER:
                granted = _transfer(act, change, buyers_permit, confirmed)
            permit.add_conditions(conditions, change.cite)
            permit.save()
        elif verdict == Verdict.NOTED:
            change.note()
        elif verdict == Verdict.DENIED:
            change.deny()
        else:
            change.must_wait = True
        if change.kind == Kind.AMENDMENT and change.state in (State.APPROVED, State.NOTED):
            _amend(act, change, meets_order)

        said = {"verdict": verdict.label, "granted": granted, "reasons": reasons, "conditions": conditions}
        change.paper = letter(
            act, permit.review, paper_kinds.CHANGE, f"Decision on {str(change).lower()}", change=change, **said
        )
        change.save()
        act.record(
            events.CHANGE_DECIDED,
            paper=change.paper,
            number=permit.number,
            what=str(change).lower(),
            verdict=verdict.label,
            items=list(conditions),
            reason=f"{granted} {reasons}".strip(),
        )
        send(act, change.paper, f"{change}: {verdict.label}. {granted} {reasons}")
        if change.buyer and verdict == Verdict.APPROVED and not change.buyer.email:
            queue_letter(act, change.paper, change.buyer)


def _extend(change: Change, days: int, confirmed: bool) -> str:
    permit = change.permit
    assert permit.last_day
    if not moves.EXTEND.is_in_step(permit):
        raise Refusal(permit.out_of_step)
    asking.within_limit(permit, days)
    last_day = permit.last_day + timedelta(days)
    change.days_granted = days
    if days > (change.days or 0) and not confirmed and not permit.has_expired:
        raise AsksFirst(f"They asked for only {change.days} days.")
    if permit.has_expired and not confirmed:
        raise AsksFirst(
            f"The permit expired after {words.day(permit.last_day)}, and the ordinance does not say whether it can "
            "be extended after that. The days would count from then."
        )
    permit.last_day, permit.extended_days = last_day, permit.extended_days + days
    return f"The permit is extended by {words.counted(days, 'day')}, through {words.weekday(last_day)}."


def _transfer(act: Act, change: Change, buyers_permit: str, confirmed: bool) -> str:
    assert change.buyer
    assert change.rules.life.transfer
    granted = f"{change.buyer} is subpermittee for their part, and must finish the plan there."
    if change.arrangement == "new_plan":
        others = Permit.objects.unclosed().filter(review__permit_kind=change.filed_under.permit_kind)
        if not (other := others.exclude(pk=change.permit_id).filter(number=buyers_permit.upper()).first()):
            raise Refusal(f"Enter the number of the buyer's own {change.rules.name.lower()}.", "buyers_permit")
        if not confirmed and change.buyer.name.casefold() not in (one.name.casefold() for one in other.project.parties):
            raise AsksFirst(f"{other} is for {other.project}, and does not name {change.buyer.name}.")
        granted = f"{change.buyer} goes on under their own plan, approved as {other}."
    elif change.arrangement == "surety":
        guarantee = Guarantee.objects.filter(review=change.filed_under).first()
        kinds = change.rules.life.transfer.sureties
        shares = (
            [one for one in guarantee.shares if one.instrument.kind in kinds]
            if guarantee and not guarantee.short
            else []
        )
        if not shares:
            raise Refusal(
                f"First require a guarantee, and record the {words.listed(kinds, 'or').lower()} that gives it."
            )
        held = words.money(sum((share.held for share in shares), ZERO))
        if not confirmed:
            raise AsksFirst(f"The village holds {held}. It must be enough to finish the work.")
        granted = f"The village holds {held} to finish the work."
    Involvement.objects.create(project=act.project, party=change.buyer, capacity=Capacity.BUYER)
    forget(act.project, "parties")
    return granted


def _amend(act: Act, change: Change, meets_order: bool) -> None:
    review, plan = change.filed_under, change.filed_under.plan
    if documents := list(change.documents.all()):
        file_plan(act, review, Contents.of(plan), documents)
    for order in open_orders(change) if meets_order else ():
        order.meet()
        order.save()


def duties(permit: Permit) -> Iterator[Duty]:
    waiting = list(permit.changes.filter(state=State.OPEN).order_by("id"))
    for change in waiting:
        if not change.is_order:
            label, owners = f"Decide on the {str(change).lower()}", permit.rules.roles("review")
            yield Duty(DUTY, change, label, change.cite, change.deciding_url, owners=owners, about=permit.number)
        elif not any(one.kind == Kind.AMENDMENT and one.pk > change.pk for one in waiting):
            label, page = f"Amend the plan: {change.text}", reverse(moves.AMEND.route, args=[permit.pk])
            yield Duty(DUTY, change, label, change.cite, page, change.due_on, about=permit.number)


def holds(project: Project) -> Iterator[Hold]:
    for change in Change.objects.filter(permit__in=Permit.objects.of(project), state=State.OPEN).order_by("id"):
        yield Hold(f"The {str(change).lower()} of {words.day(change.asked_at)} is still open.", change.permit.number)

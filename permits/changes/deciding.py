"""Deciding on a request to amend, extend or transfer a permit. Every decision goes out as a letter."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from decimal import Decimal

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
    """The decisions that the reviewer can make on this request."""
    if change.must_wait:
        return [Verdict.APPROVED, Verdict.DENIED]
    return list(Verdict)


def open_orders(change: Change) -> models.QuerySet[Change]:
    """The orders that this amendment may be the answer to."""
    orders = change.permit.changes.filter(kind=Kind.ORDER, state=State.OPEN, pk__lt=change.pk).order_by("id")
    if change.kind != Kind.AMENDMENT:
        return orders.none()
    return orders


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
    """Decide on a request, apply what is approved to the permit, and send the decision letter.

    The rules are the pack's `life.amendment`, `life.extension` and `life.transfer`. Where an amendment needs only
    notice, the reviewer may simply note it, or may say that this one must wait for approval.
    """
    with moves.DECIDE.making(change, by=by) as act:
        permit = change.permit
        verdict = Verdict(verdict)
        if verdict not in verdicts(change):
            raise Refusal("This request needs approval. Either approve it or deny it.", "verdict")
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

        change.paper = letter(
            act,
            permit.review,
            paper_kinds.CHANGE,
            f"Decision on {str(change).lower()}",
            change=change,
            verdict=verdict.label,
            granted=granted,
            reasons=reasons,
            conditions=conditions,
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
    """Move the permit's last day, and return the sentence that says so in the letter."""
    permit = change.permit
    assert permit.last_day
    if not moves.EXTEND.is_in_step(permit):
        raise Refusal(permit.out_of_step)
    asking.within_limit(permit, days)
    last_day = permit.last_day + timedelta(days)
    change.days_granted = days
    if days > (change.days or 0) and not confirmed and not permit.has_expired:
        raise AsksFirst(f"The permittee asked for only {words.counted(change.days or 0, 'day')}.")
    if permit.has_expired and not confirmed:
        raise AsksFirst(
            f"The permit expired after {words.day(permit.last_day)}, and the ordinance does not say whether it can "
            "be extended after that. The extra days would count from that date."
        )
    permit.last_day = last_day
    permit.extended_days += days
    return f"The permit is extended by {words.counted(days, 'day')}, through {words.weekday(last_day)}."


def _transfer(act: Act, change: Change, buyers_permit: str, confirmed: bool) -> str:
    """Add the buyer to the project, and return the sentence that says how the plan will be finished."""
    assert change.buyer
    if change.arrangement == "new_plan":
        other = _find_buyers_permit(change, buyers_permit, confirmed)
        granted = f"{change.buyer} goes on under their own plan, approved as {other}."
    elif change.arrangement == "surety":
        held = words.money(_surety_held(change))
        if not confirmed:
            raise AsksFirst(f"The village holds {held}. That must be enough to finish the work.")
        granted = f"The village holds {held} to finish the work."
    else:
        granted = f"{change.buyer} is subpermittee for their part, and must finish the plan there."
    Involvement.objects.create(project=act.project, party=change.buyer, capacity=Capacity.BUYER)
    forget(act.project, "parties")
    return granted


def _find_buyers_permit(change: Change, number: str, confirmed: bool) -> Permit:
    assert change.buyer
    same_kind = Permit.objects.unclosed().filter(review__permit_kind=change.filed_under.permit_kind)
    permit: Permit | None = same_kind.exclude(pk=change.permit_id).filter(number=number.upper()).first()
    if permit is None:
        raise Refusal(f"Enter the number of the buyer's own {change.rules.name.lower()}.", "buyers_permit")
    names = [party.name.casefold() for party in permit.project.parties]
    if not confirmed and change.buyer.name.casefold() not in names:
        raise AsksFirst(f"{permit} is for {permit.project}, and does not name {change.buyer.name}.")
    return permit


def _surety_held(change: Change) -> Decimal:
    """How much the village holds in the kinds of guarantee that the ordinance accepts for a transfer."""
    assert change.rules.life.transfer
    kinds = change.rules.life.transfer.sureties
    guarantee = Guarantee.objects.filter(review=change.filed_under).first()
    held = ZERO
    if guarantee and not guarantee.short:
        for share in guarantee.shares:
            if share.instrument.kind in kinds:
                held += share.held
    if not held:
        raise Refusal(f"First require a guarantee, and record the {words.listed(kinds, 'or').lower()} that gives it.")
    return held


def _amend(act: Act, change: Change, meets_order: bool) -> None:
    """File the amended sheets as a new version of the plan, and close any order that they comply with."""
    review = change.filed_under
    documents = list(change.documents.all())
    if documents:
        file_plan(act, review, Contents.of(review.plan), documents)
    if meets_order:
        for order in open_orders(change):
            order.meet()
            order.save()


def duties(permit: Permit) -> Iterator[Duty]:
    """The reviewer must decide each open request, and the permittee must answer each open order."""
    open_changes = list(permit.changes.filter(state=State.OPEN).order_by("id"))
    for change in open_changes:
        if not change.is_order:
            label = f"Decide on the {str(change).lower()}"
            owners = permit.rules.roles("review")
            yield Duty(DUTY, change, label, change.cite, change.deciding_url, owners=owners, about=permit.number)
        elif not _is_answered(change, open_changes):
            label = f"Amend the plan: {change.text}"
            page = reverse(moves.AMEND.route, args=[permit.pk])
            yield Duty(DUTY, change, label, change.cite, page, due=change.due_on, about=permit.number)


def _is_answered(order: Change, open_changes: list[Change]) -> bool:
    """Whether an amendment filed since the order is waiting for a decision."""
    return any(change.kind == Kind.AMENDMENT and change.pk > order.pk for change in open_changes)


def holds(project: Project) -> Iterator[Hold]:
    """A permit cannot be closed while a request or an order is open."""
    for change in Change.objects.filter(permit__in=Permit.objects.of(project), state=State.OPEN).order_by("id"):
        yield Hold(f"The {str(change).lower()} of {words.day(change.asked_at)} is still open.", change.permit.number)

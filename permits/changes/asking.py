"""Asking for a change, and ordering one."""

from datetime import date, datetime, timedelta
from typing import Any

from django.utils import timezone

from accounts.models import User
from ordinances import words
from permits import events, paper_kinds
from permits.changes import moves
from permits.changes.models import Change
from permits.issued.models import Permit
from permits.letters import letter
from records.act import Act
from records.documents.trays import Tray
from records.mail.outbox import tell_parties, tell_staff
from records.papers.issuing import notify, send, void
from records.projects.details import Contact
from records.refusals import Refusal

Kind = Change.Kind


def amendment_tray(permit: Permit, by: User) -> Tray:
    key, plan = next(iter(permit.rules.files.items()))
    kinds = {key: plan.as_optional().model_copy(update={"hint": "The sheets that change."})}
    return Tray(permit.project, f"amendment-{permit.pk}", kinds, in_office=not permit.project.has_member(by))


def request_amendment(permit: Permit, *, by: User, text: str, at: datetime | None = None) -> Change:
    with moves.AMEND.making(permit, by=by, at=at) as act:
        assert permit.life.amendment
        documents = amendment_tray(permit, by).file(act)
        must_wait = permit.life.amendment.needs_approval
        change = _ask(act, permit, Kind.AMENDMENT, text, [one.name for one in documents], must_wait=must_wait)
        change.documents.set(documents)
        return change


def request_extension(permit: Permit, *, by: User, days: int, text: str, at: datetime | None = None) -> Change:
    with moves.EXTEND.making(permit, by=by, at=at) as act:
        within_limit(permit, days)
        return _ask(act, permit, Kind.EXTENSION, text, days=days)


def within_limit(permit: Permit, days: int) -> None:
    assert permit.life.extension
    if not 1 <= days <= (left := moves.days_left(permit)):
        raise Refusal(f"It can be extended by 1 to {left} more days ({permit.life.extension.cite}).", "days")
    if permit.last_day and (last_day := permit.last_day + timedelta(days)) < timezone.localdate():
        raise Refusal(
            f"The days count from its last day, so they would end on {words.day(last_day)}, which has passed.", "days"
        )


def request_transfer(
    permit: Permit,
    *,
    by: User,
    contact: Contact,
    text: str,
    arrangement: str,
    buyer_told_on: date,
    buyer_told: str,
    at: datetime | None = None,
) -> Change:
    """The request is also the seller's notice to the village that the buyer has been told how things stand."""
    with moves.TRANSFER.making(permit, by=by, at=at) as act:
        assert permit.life.transfer
        if arrangement not in permit.life.transfer.arrangements:
            raise Refusal("The ordinance has no such arrangement.", "arrangement")
        buyer = contact.as_party()
        return _ask(
            act,
            permit,
            Kind.TRANSFER,
            text,
            buyer=buyer,
            arrangement=arrangement,
            buyer_told_on=buyer_told_on,
            buyer_told=buyer_told,
        )


def _ask(act: Act, permit: Permit, kind: Kind, text: str, files: list[str] | None = None, **more: Any) -> Change:
    if act.day < permit.issued_on:
        raise Refusal(f"The permit dates only from {words.day(permit.issued_on)}.", "at")
    change: Change = Change.objects.create(permit=permit, kind=kind, asked_at=act.at, text=text, **more)
    items = [f"{label}: {value}" for label, value in change.particulars] + (files or [])
    act.record(events.CHANGE_ASKED, number=permit.number, what=kind.label.lower(), reason=text, items=items)
    subject = f"{kind.label} asked for, {permit}"
    until = "Until the village approves it in writing, the permit stands as it is."
    tell_parties(act, subject, f"The village has your request. {until * change.must_wait}")
    tell_staff(act, permit.rules.roles("review"), subject, text)
    return change


def withdraw(change: Change, *, by: User, reason: str) -> None:
    with moves.WITHDRAW.making(change, by=by) as act:
        change.withdraw()
        change.save()
        act.record(events.CHANGE_WITHDRAWN, number=change.permit.number, what=str(change).lower(), reason=reason)


def order_amendment(permit: Permit, *, by: User, text: str, due_on: date) -> Change:
    with moves.ORDER.making(permit, by=by) as act:
        if due_on < act.day:
            raise Refusal("This date has passed.", "due_on")
        order: Change = Change(permit=permit, kind=Kind.ORDER, asked_at=act.at, text=text, due_on=due_on)
        order.paper = letter(act, permit.review, paper_kinds.AMENDMENT_ORDER, str(order), change=order)
        order.save()
        act.record(events.AMENDMENT_ORDERED, paper=order.paper, number=permit.number, due=due_on, reason=text)
        send(act, order.paper, f"You must amend your plan by {words.weekday(due_on)}:\n\n{text}")
        return order


def lift_order(order: Change, *, by: User, reason: str) -> None:
    with moves.LIFT.making(order, by=by) as act:
        assert order.paper
        order.withdraw()
        order.save()
        void(order.paper, f"The village lifted it on {words.day(act.day)}.")
        act.record(events.ORDER_LIFTED, number=order.permit.number, reason=reason)
        notify(act, f"You need not amend the plan for {order.permit}", reason)

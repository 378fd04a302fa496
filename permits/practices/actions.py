"""Keeping the inventory of stormwater practices and of who must maintain them (the pack's `life.maintenance`)."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from accounts.models import User
from ordinances import words
from ordinances.permit_rules import PermitRules
from permits import events, paper_kinds
from permits.changes.transfers import people_on
from permits.issued.models import STANDING, Permit
from permits.letters import letter
from permits.practices import keepers
from permits.practices.listing import first_keeper, present_keeper
from permits.practices.models import Handover, Practice
from records.moves import Move
from records.papers.issuing import send_to, void
from records.projects.corrections import change_contact
from records.projects.details import Contact
from records.refusals import Refusal


def _maintained(rules: PermitRules) -> object:
    return rules.life.maintenance


def _can_strike(handover: Handover) -> str:
    if handover.struck:
        return "This transfer has already been removed as a mistake."
    return ""


def _is_in_doubt(practice: Practice) -> str:
    if not keepers.buyer_to_settle(practice):
        return "No sale of land has put that in doubt."
    return ""


ADD = Move[Permit]("add_practice", "Add a stormwater practice", ["review", "intake"], STANDING, offered=_maintained)
HAND_OVER = Move[Permit](
    "hand_over", "Change the responsible party", ["review", "issue"], STANDING, offered=_maintained
)
EDIT = Move[Practice]("edit_practice", "Edit the details", ["review", "intake", "inspect"])
STRIKE = Move[Handover]("strike_handover", "Remove this transfer as a mistake", ["review", "issue"], guard=_can_strike)
READDRESS = Move[Practice]("readdress_keeper", "Correct the responsible party's address", ["review", "intake"])
STAYS = Move[Practice]("keeper_stays", "The responsible party stays the same", ["review", "issue"], guard=_is_in_doubt)


def add(permit: Permit, *, by: User, **particulars: Any) -> Practice:
    """Add a practice by hand, for a plan that came on paper or was amended. `particulars` are fields of `Practice`."""
    with ADD.making(permit, by=by) as act:
        practice = Practice.objects.create(permit=permit, keeper=present_keeper(permit), **particulars)
        act.record(events.PRACTICE_ADDED, name=practice.name)
        return practice


def edit(practice: Practice, *, by: User, reason: str, **particulars: Any) -> None:
    """Give new values to some fields of a practice. The fields that are left out of `particulars` stay as they are."""
    with EDIT.making(practice, by=by) as act:
        if all(getattr(practice, name) == value for name, value in particulars.items()):
            raise Refusal("Nothing was changed.")
        was_retired = practice.retired
        for name, value in particulars.items():
            setattr(practice, name, value)
        practice.save()
        if practice.retired and not was_retired:
            keepers.release(act, practice.keeper, [practice], f"It is off the village's inventory: {reason}")
        elif was_retired and not practice.retired:
            keepers.tell_new_keeper(act, practice.keeper, [practice])
        act.record(events.PRACTICE_CHANGED, name=practice.name, items=_described(practice), reason=reason)


def _described(practice: Practice) -> list[str]:
    details = [practice.kind, practice.drainage_area, practice.schedule]
    if practice.owner:
        details.append(f"Owned by {practice.owner}")
    if practice.inspect_on:
        details.append(f"Next inspection on {words.day(practice.inspect_on)}")
    if practice.retired:
        details.append("No longer exists")
    return [detail for detail in details if detail]


def readdress(practice: Practice, *, by: User, contact: Contact, reason: str) -> None:
    """Correct the contact details of the party responsible for maintenance. It is still the same party."""
    with READDRESS.making(practice, by=by) as act:
        keeper, old_email = practice.keeper, practice.keeper.email
        change_contact(act, keeper, contact)
        act.record(events.KEEPER_READDRESSED, name=contact.name, reason=reason)
        if keeper.email and keeper.email != old_email:
            keepers.tell_new_keeper(act, keeper, list(keeper.kept.standing()))


def confirm_keeper(practice: Practice, *, by: User, reason: str) -> None:
    """Record that a sale of land here has not changed who maintains this practice."""
    with STAYS.making(practice, by=by) as act:
        practice.settled_for = keepers.latest_buyer(act.project)
        practice.save()
        act.record(events.KEEPER_STAYS, keeper=str(practice.keeper), name=practice.name, reason=reason)


def hand_over(
    permit: Permit,
    *,
    by: User,
    contact: Contact,
    day: date,
    authority: str,
    practices: Sequence[int | str] = (),
    is_approved: bool = True,
) -> None:
    """Record that someone else is now responsible for maintaining these practices, and send them a letter.

    `authority` names the agreement or deed. The maintenance portion of a guarantee becomes due for release only if
    the village approved that agreement, which `is_approved` says.
    """
    with HAND_OVER.making(permit, by=by) as act:
        existing = permit.practices.filter(retired=False).order_by("id")
        chosen = list(existing.filter(pk__in=practices))
        if existing and not chosen:
            raise Refusal("Choose at least one stormwater practice.", "practices")
        for practice in chosen:
            if contact.name == practice.keeper.name and contact.firm == practice.keeper.firm:
                raise Refusal(f"This party is already responsible for {practice}.", "contact_name")
        if not permit.issued_on <= day <= act.day:
            issued = words.day(permit.issued_on)
            raise Refusal(f"Enter a date between {issued}, when the permit was issued, and today.", "day")
        later = permit.handovers.filter(struck=False, practices__in=chosen, day__gt=day).order_by("day").last()
        if later:
            raise Refusal(
                f"Responsibility was transferred to {later.to} after that date, on {words.day(later.day)}.", "day"
            )

        to = contact.among(people_on(act.project))
        handover = Handover.objects.create(permit=permit, to=to, day=day, authority=authority, is_approved=is_approved)
        handover.practices.set(chosen)
        existing.filter(pk__in=practices).update(keeper=to, settled_for=keepers.latest_buyer(act.project))
        paper = letter(
            act,
            permit.review,
            paper_kinds.HANDOVER,
            "Responsibility for maintenance",
            to=handover.to,
            handover=handover,
            practices=chosen,
            to_correct=keepers.to_correct(chosen),
        )
        handover.paper = paper
        handover.save()
        names = [practice.name for practice in chosen]
        act.record(events.HANDED_OVER, paper=paper, name=str(handover.to), day=day, items=names, reason=authority)
        send_to(act, paper, to, keepers.news_for_new_keeper(chosen))
        why = f"{to} has been responsible since {words.day(day)}, under {authority}."
        for old_keeper, theirs in keepers.by_keeper(chosen).items():  # `chosen` was read before the change.
            keepers.release(act, old_keeper, theirs, why)


def strike(handover: Handover, *, by: User, reason: str) -> None:
    """Remove a transfer that was entered by mistake. Each practice goes back to whoever was responsible before."""
    with STRIKE.making(handover, by=by) as act:
        assert handover.paper
        handover.struck = True
        handover.save()
        returned = list(handover.practices.filter(keeper=handover.to).order_by("id"))
        for practice in returned:
            practice.settled_for = None
            last = practice.handovers.filter(struck=False).order_by("id").last()
            if last:
                practice.keeper = last.to
            else:
                practice.keeper = first_keeper(handover.permit)
            practice.save()
        void(handover.paper, f"It was issued in error: {reason}")
        act.record(events.HANDOVER_STRUCK, name=str(handover.to), reason=reason)
        if returned:
            keepers.release(act, handover.to, returned, f"The letter that named you was a mistake: {reason}")
        for keeper, theirs in keepers.by_keeper(returned).items():
            keepers.tell_new_keeper(act, keeper, theirs)

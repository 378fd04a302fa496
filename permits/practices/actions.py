from collections.abc import Sequence
from datetime import date
from typing import Any

from accounts.models import User
from ordinances import words
from ordinances.permit_rules import PermitRules
from permits import events, paper_kinds
from permits.issued.models import STANDING, Permit
from permits.letters import letter
from permits.practices.listing import first_keeper
from permits.practices.models import Handover, Practice
from records.moves import Move
from records.papers.issuing import send_to, void
from records.projects.details import CONTACT_FIELDS, Contact
from records.refusals import Refusal


def _maintained(rules: PermitRules) -> object:
    return rules.life.maintenance


ADD = Move[Permit]("add_practice", "Add a practice", ["review", "intake"], STANDING, offered=_maintained)
HAND_OVER = Move[Permit](
    "hand_over", "Change the responsible party", ["review", "issue"], STANDING, offered=_maintained
)
EDIT = Move[Practice]("edit_practice", "Change its details", ["review", "intake", "inspect"])
STRIKE = Move[Handover](
    "strike_handover", "Strike it", ["review", "issue"], guard=lambda one: "It is struck." * one.struck
)
READDRESS = Move[Practice]("readdress_keeper", "Correct the party's address", ["review", "intake"])


def add(permit: Permit, *, by: User, **particulars: Any) -> Practice:
    """For a plan that came on paper, or was amended."""
    with ADD.making(permit, by=by) as act:
        practice = Practice.objects.create(permit=permit, keeper=first_keeper(permit), **particulars)
        act.record(events.PRACTICE_ADDED, name=practice.name)
        return practice


def edit(practice: Practice, *, by: User, reason: str, **particulars: Any) -> None:
    with EDIT.making(practice, by=by) as act:
        if all(getattr(practice, name) == value for name, value in particulars.items()):
            raise Refusal("Nothing was changed.")
        for name, value in particulars.items():
            setattr(practice, name, value)
        practice.save()
        now = [
            practice.kind,
            practice.drainage_area,
            practice.schedule,
            practice.owner and f"Owned by {practice.owner}",
        ]
        now += [f"Next inspection on {words.day(practice.inspect_on)}"] if practice.inspect_on else []
        now += ["No longer exists"] * practice.retired
        act.record(events.PRACTICE_CHANGED, name=practice.name, items=list(filter(None, now)), reason=reason)


def readdress(practice: Practice, *, by: User, contact: Contact, reason: str) -> None:
    with READDRESS.making(practice, by=by) as act:
        for name in CONTACT_FIELDS:
            setattr(practice.keeper, name, getattr(contact, name))
        practice.keeper.save()
        act.record(events.KEEPER_READDRESSED, name=contact.name, reason=reason)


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
    with HAND_OVER.making(permit, by=by) as act:
        standing = permit.practices.filter(retired=False).order_by("id")
        chosen = list(standing.filter(pk__in=practices))
        if standing and not chosen:
            raise Refusal("Choose at least one.", "practices")
        if any((contact.name, contact.firm) == (one.keeper.name, one.keeper.firm) for one in chosen):
            raise Refusal("They already answer for it.", "contact_name")
        if not permit.issued_on <= day <= act.day:
            raise Refusal(f"It must be from {words.day(permit.issued_on)}, when the permit issued, to today.", "day")
        if later := permit.handovers.filter(struck=False, practices__in=chosen, day__gt=day).order_by("day").last():
            raise Refusal(f"It passed to {later.to} after that, on {words.day(later.day)}.", "day")
        handover = Handover.objects.create(
            permit=permit, to=contact.as_party(), day=day, authority=authority, is_approved=is_approved
        )
        handover.practices.set(chosen)
        standing.filter(pk__in=practices).update(keeper=handover.to)
        paper = letter(
            act,
            permit.review,
            paper_kinds.HANDOVER,
            "Responsibility for maintenance",
            to=handover.to,
            handover=handover,
            practices=chosen,
        )
        handover.paper = paper
        handover.save()
        names = [practice.name for practice in chosen]
        act.record(events.HANDED_OVER, paper=paper, name=str(handover.to), day=day, items=names, reason=authority)
        send_to(act, paper, handover.to, "The village's records now name you as responsible for the upkeep.")


def strike(handover: Handover, *, by: User, reason: str) -> None:
    with STRIKE.making(handover, by=by) as act:
        assert handover.paper
        handover.struck = True
        handover.save()
        for practice in handover.practices.all():
            last = practice.handovers.filter(struck=False).order_by("id").last()
            practice.keeper = last.to if last else first_keeper(handover.permit)
            practice.save()
        void(handover.paper, f"It was issued in error: {reason}")
        act.record(events.HANDOVER_STRUCK, name=str(handover.to), reason=reason)

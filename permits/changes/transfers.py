"""What an approved transfer does: who holds the permit, who owns the land, and who is told (`life.transfer`)."""

from collections.abc import Iterator
from decimal import Decimal

from django.db.models import Q, QuerySet
from django.urls import reverse

from accounts.models import User
from ordinances import words
from permits import events
from permits.changes import moves
from permits.changes.models import Change, State
from permits.guarantees.models import Guarantee
from permits.issued.models import Permit
from records.act import Act
from records.deadlines.duties import Duty, owed
from records.deadlines.models import Deadline
from records.deadlines.reminders import DUTY
from records.holds import stops_on
from records.money.models import ZERO
from records.papers.issuing import notify_one
from records.projects.corrections import change_contact, changes_between, contact_in_words
from records.projects.details import Contact
from records.projects.models import BY_TRANSFER, Capacity, Involvement, Party, Project
from records.projects.responsible import responsible_for
from records.refusals import AsksFirst, Refusal
from records.remembering import forget

NEW_PLAN, SURETY = "new_plan", "surety"
OWN_PERMIT = "their own permit"  # Such a buyer answers under none of this project's permits.

# For each party who owes tasks: the numbers of the permits under which they do, and whether they hold each.
Places = dict[Party, dict[str, bool]]


def transfers_on(project: Project) -> QuerySet[Change]:
    changes: QuerySet[Change] = Change.objects.filter(permit__in=Permit.objects.of(project))
    return changes.filter(kind=Change.Kind.TRANSFER).select_related("buyer", "permit").order_by("id")


def people_on(project: Project) -> list[Party]:
    """Everyone whom the project already knows, so that a buyer or a keeper who is named again is one party."""
    buyers = transfers_on(project).values("buyer")
    keepers = Permit.objects.of(project).values("practices__keeper")
    return [*project.parties, *Party.objects.filter(Q(pk__in=buyers) | Q(pk__in=keepers)).order_by("id")]


def approve(act: Act, change: Change, buyers_permit: str, confirmed: bool) -> str:
    """Put the buyer in their place, and return the sentences that say so in the letter."""
    assert change.buyer
    if change.arrangement == NEW_PLAN:
        other = _find_buyers_permit(change, buyers_permit, confirmed)
        granted = f"{change.buyer} goes on under their own plan, approved as {other}."
    elif change.arrangement == SURETY:
        held = words.money(_surety_held(change))
        if not confirmed:
            raise AsksFirst(f"The village holds {held}. That must be enough to finish the work.")
        granted = f"The village holds {held} to finish the work."
    elif change.is_of_the_whole_site:
        granted = f"{change.buyer} is subpermittee for all of the land, and must finish the plan."
    else:
        granted = f"{change.buyer} is subpermittee for their part, and must finish the plan there."
    if change.buyer_holds:
        granted += f" The village's records now name {change.buyer} as the holder of {change.permit}."
    change.save()
    name_buyers(act)
    return granted


def set_extent(change: Change, extent: str, buyer_holds: bool) -> None:
    """Only a buyer of all the land can hold the permit, and not one who has a permit of their own."""
    change.extent = extent
    change.buyer_holds = bool(buyer_holds) and change.is_of_the_whole_site and change.arrangement != NEW_PLAN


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


def name_buyers(act: Act) -> None:
    """Work the project's buyers, holders and present owner out afresh from its approved transfers."""
    # A later transfer takes the same place as an earlier one, except that each buyer of a part has their own.
    places: dict[tuple[Capacity, str, int | None], Party | None] = {}
    for transfer in transfers_on(act.project).filter(state=State.APPROVED):
        number = transfer.permit.number
        if transfer.is_resale and transfer.extent == Change.Extent.ALL:
            places.pop((Capacity.BUYER, number, transfer.asked_by_id), None)
        if transfer.is_of_the_whole_site:
            places[Capacity.NEW_OWNER, "", None] = transfer.buyer
        elif transfer.arrangement == NEW_PLAN:
            places[Capacity.BUYER, OWN_PERMIT, transfer.buyer_id] = transfer.buyer
        else:
            places[Capacity.BUYER, number, transfer.buyer_id] = transfer.buyer
        if transfer.buyer_holds:
            places[Capacity.HOLDER, number, None] = transfer.buyer

    act.project.involvements.filter(capacity__in=BY_TRANSFER).delete()
    for (capacity, about, _), buyer in places.items():
        assert buyer
        Involvement.objects.create(project=act.project, party=buyer, capacity=capacity, about=about)
    forget(act.project, "parties")


def places_on(project: Project) -> Places:
    places: Places = {}
    for permit in Permit.objects.unclosed().of(project):
        responsible = responsible_for(project, permit.number)
        for party in responsible.doers:
            places.setdefault(party, {})[permit.number] = party == responsible.holder
    return places


def tell_of_new_places(act: Act, before: Places, why: str = "") -> None:
    """Tell each party who has just become responsible what is due. With `why`, tell each who no longer is, too."""
    now = places_on(act.project)
    for party in now | before:
        old, new = before.get(party, {}), now.get(party, {})
        if any(number not in old or (holds and not old[number]) for number, holds in new.items()):
            news = [_what_is_due(act.project, number, holds) for number, holds in new.items()]
            news += [f"Work on this site must stop. {stop.why}" for stop in stops_on(act.project)]
            notify_one(act, party, "What you are now responsible for", "\n\n".join(news), topic=party)
        lost = words.listed(number for number in old if number not in new)
        if lost and why:
            text = f"The village's records no longer name you as responsible for the work under {lost}. {why}"
            notify_one(act, party, f"You are no longer named on {lost}", text, topic=None if new else party)


def _what_is_due(project: Project, number: str, holds: bool) -> str:
    if holds:
        text = f"The village's records now name you as the holder of {number}. You must keep to its conditions."
    else:
        text = f"The village's records now name you as responsible for the work on your land under {number}."
    tasks = []
    for task in owed(project=project, about=number):
        if task.is_permittees:
            tasks.append(f"{task.label} (by {task.when})" if isinstance(task, Deadline) else task.label)
    if tasks:
        text += f" This is still to be done:\n\n{words.numbered(tasks)}"
    return text


def what_rests_on(transfer: Change) -> Iterator[str]:
    """What was entered about the buyer since, and does not go away by itself if the transfer does."""
    if not (transfer.buyer and transfer.state == State.APPROVED):
        return
    for practice in transfer.buyer.kept.filter(retired=False):
        yield f"{transfer.buyer} will still be responsible for {practice}, until you change that on its page."
    for violation in transfer.buyer.violations.all():
        yield f"{transfer.buyer} will still be named on violation {violation}, until you change that on its page."


def correct(change: Change, *, by: User, contact: Contact, extent: str, buyer_holds: bool = False, reason: str) -> None:
    """Correct the buyer's name or address, or how much of the land they took. It is still the same buyer."""
    with moves.CORRECT_TRANSFER.making(change, by=by) as act:
        buyer = change.buyer
        assert buyer
        before, old_email, was = places_on(act.project), buyer.email, _particulars(change)
        change_contact(act, buyer, contact)
        set_extent(change, extent, buyer_holds)
        change.save()
        corrected = changes_between(was, _particulars(change))
        act.record(events.TRANSFER_CORRECTED, number=change.permit.number, items=corrected, reason=reason)

        name_buyers(act)
        if buyer.email and buyer.email != old_email:
            before.pop(buyer, None)  # What was sent to the wrong address is sent again.
        tell_of_new_places(act, before, reason)


def _particulars(change: Change) -> dict[str, str]:
    assert change.buyer
    holds = "yes" if change.buyer_holds else "no"
    return contact_in_words(change.buyer) | {"Transferred": change.get_extent_display(), "The buyer holds it": holds}


def duties(permit: Permit) -> Iterator[Duty]:
    """What staff must settle once land has been sold."""
    if not (permit.life.transfer and permit.project.has_changed_hands):
        return

    def task(name: str, label: str, route: str, subject: Permit | Change) -> Duty:
        assert permit.life.transfer
        page, owners = reverse(route, args=[subject.pk]), permit.rules.roles("review")
        if route == moves.TRANSFER.route:
            owners = permit.rules.roles("intake")
        return Duty(
            DUTY, subject, label, permit.life.transfer.cite, page, owners=owners, about=permit.number, name=name
        )

    own = list(permit.changes.filter(kind=Change.Kind.TRANSFER, state__in=[State.OPEN, State.APPROVED]))
    for transfer in own:
        if transfer.state != State.APPROVED:
            continue
        if not transfer.extent:
            label = f"Say whether {transfer.buyer} took all of the land, or part of it"
            yield task("extent", label, moves.CORRECT_TRANSFER.route, transfer)
        elif transfer.is_of_the_whole_site and transfer.arrangement == NEW_PLAN:
            label = f"Close the permit: {transfer.buyer} has all of the land, under a plan of their own"
            yield task("replaced", label, "close_transferred", permit)

    owner = permit.project.party(Capacity.NEW_OWNER)
    if owner and not permit.finished_at and owner not in [transfer.buyer for transfer in own]:
        label = f"{owner} now owns the land. Have {permit} transferred too"
        yield task(f"sold to {owner.pk}", label, moves.TRANSFER.route, permit)

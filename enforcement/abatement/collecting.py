"""Billing the village's work, and collecting it once: from the party, the guarantee or the tax roll."""

from datetime import date
from decimal import Decimal

from django.utils import timezone

from accounts.models import User
from enforcement import events, paper_kinds
from enforcement.abatement.actions import guarantee_of
from enforcement.abatement.models import Abatement, Levy, State
from enforcement.appeals.models import appeals_against, pending_against
from enforcement.letters import letter
from enforcement.measures.moves import has_party
from ordinances import words
from ordinances.clocks import last_day_with_grace
from ordinances.wisconsin import SPECIAL_ASSESSMENT_CITE
from permits.guarantees import spending
from permits.guarantees.moves import DRAW
from records.act import Act
from records.money import ledger
from records.money.models import Bill, Entry
from records.moves import Move
from records.paper_kinds import MESSAGE
from records.papers.issuing import issue, send_to
from records.projects.models import Parcel
from records.refusals import AsksFirst, Refusal
from records.village.models import Village

BILLED = [State.BILLED]


def _can_bill(abatement: Abatement) -> str:
    guarantee = guarantee_of(abatement.violation)
    if not abatement.account:
        return "The account is empty."
    if abatement.power.guarantee_first and guarantee and (obstacle := DRAW.obstacle(guarantee)):
        return f"The cost comes first from the guarantee ({abatement.power.cite}). {obstacle}"
    return has_party(abatement.violation)


def _is_owed(abatement: Abatement) -> str:
    if waiting := appeals_against(abatement.violation).filter(awaits_office=True).first():
        return f"The board's decision in appeal {waiting} must be carried out first."
    return "" if abatement.bill and abatement.bill.owed_today > 0 else "Nothing is owed on the bill."


def _can_draw(abatement: Abatement) -> str:
    guarantee = guarantee_of(abatement.violation)
    return _is_owed(abatement) or (DRAW.obstacle(guarantee) if guarantee else "The village holds no guarantee here.")


def _can_levy(abatement: Abatement) -> str:
    assert abatement.due_on
    assert abatement.bill_paper
    if obstacle := _is_owed(abatement):
        return obstacle
    if abatement.power.guarantee_first and guarantee_of(abatement.violation):
        return f"It comes first from the guarantee ({abatement.power.cite})."
    if abatement.bill_paper.letters.waiting().exists():
        return "The bill has not been recorded as sent."
    last_day = last_day_with_grace(abatement.due_on, Village.objects.get().calendar)
    return f"The party has until {words.weekday(last_day)} to pay." if timezone.localdate() <= last_day else ""


BILL = Move[Abatement](
    "bill_work", "Close the account and bill it", ["enforce"], transition=Abatement.close_account, guard=_can_bill
)
APPLY = Move[Abatement]("apply_guarantee", "Take it from the guarantee", ["secure"], BILLED, _can_draw)
LEVY = Move[Abatement]("levy", "Put it on the tax roll", ["enforce", "intake"], BILLED, _can_levy)
REMOVE = Move[Levy](
    "remove_levy", "Take it off the roll", ["enforce", "intake"], guard=lambda one: "It is off the roll." * one.removed
)


def bill(
    abatement: Abatement,
    *,
    by: User,
    party: int | str,
    completed_on: date,
    due_on: date,
    interest_from: date | None = None,
    confirmed: bool = False,
) -> Bill:
    """It keeps today's rate of interest, which by default runs from the day on which it is due."""
    with BILL.making(abatement, by=by) as act:
        violation, power, rate = abatement.violation, abatement.power, act.village.interest_percent
        debtor = next((one for one in violation.responsible if str(one.pk) == str(party)), None)
        if debtor is None:
            raise Refusal("Choose a responsible party.", "party")
        if not violation.first_day <= completed_on <= act.day:
            raise Refusal(f"It must be from {words.day(violation.first_day)} to today.", "completed_on")
        if due_on < act.day:
            raise Refusal("This date has passed.", "due_on")
        if due_on == act.day and not confirmed:
            raise AsksFirst("The bill would be due today, before it can have reached them.")
        due_on = last_day_with_grace(due_on, act.village.calendar)
        if interest_from and interest_from < act.day:
            raise Refusal("Interest cannot run from before the bill.", "interest_from")
        if power.interest and rate is None and not confirmed:
            raise AsksFirst(
                f"{power.cite} gives interest, but the village has entered no rate. This bill will have none."
            )
        interest = (
            {"interest_percent": rate, "interest_from": interest_from or due_on} if power.interest and rate else {}
        )
        abatement.bill = Bill.objects.create(
            project=act.project,
            title=f"Village work for {violation}",
            debtor=debtor,
            page=abatement.get_absolute_url(),
            **interest,
        )
        abatement.close_account()
        abatement.completed_on, abatement.due_on = completed_on, due_on
        ledger.charge(act, abatement.bill, abatement.total, f"{power.label} ({power.cite})")
        if power.guarantee_first:
            _draw(act, abatement)
        abatement.bill_paper = letter(
            act,
            violation,
            paper_kinds.WORK_BILL,
            "Bill for village work",
            to=debtor,
            abatement=abatement,
            bill=abatement.bill,
        )
        abatement.save()
        act.record(events.BILLED, paper=abatement.bill_paper, number=violation.number, name=debtor.name, due=due_on)
        owed = words.money(abatement.bill.balance)
        send_to(act, abatement.bill_paper, debtor, f"You owe {owed}, by {words.weekday(due_on)}.", by_letter=True)
        return abatement.bill


def apply_guarantee(abatement: Abatement, *, by: User) -> None:
    with APPLY.making(abatement, by=by) as act:
        _draw(act, abatement)


def _draw(act: Act, abatement: Abatement) -> None:
    guarantee, account = guarantee_of(abatement.violation), abatement.bill
    assert account
    ledger.post_interest(act, account)
    for share in sorted(guarantee.shares, key=lambda share: share.portion) if guarantee else ():
        if guarantee and not share.instrument.has_lapsed and (amount := min(share.held, account.balance)) > 0:
            paper = spending.take(act, guarantee, share, amount, f"{account}: {abatement.work}", confirmed=False)
            ledger.enter(act, account, Entry.Kind.GUARANTEE, amount, receipt=paper)


def levy(
    abatement: Abatement,
    *,
    by: User,
    parcel: str,
    year: int,
    amount: Decimal,
    kind: str = "",
    basis: str = "",
    resolution: str = "",
    confirmed: bool = False,
) -> Levy:
    """To spread it over several parcels, do this for each."""
    with LEVY.making(abatement, by=by) as act:
        account, power = abatement.bill, abatement.power
        assert account
        assert account.debtor
        assert abatement.completed_on
        kind, basis = (power.collected_as, power.basis) if power.collected_as else (kind, basis)
        if not (kind and basis):
            raise Refusal("The ordinance names no way to collect this. Say which the attorney advises.", "basis")
        if kind == Levy.Kind.SPECIAL_ASSESSMENT and not resolution:
            raise Refusal(
                f"A special assessment needs a resolution of the village board ({SPECIAL_ASSESSMENT_CITE}).",
                "resolution",
            )
        if not abatement.completed_on.year <= year <= act.day.year + 1:
            raise Refusal(f"It must be from {abatement.completed_on.year} to {act.day.year + 1}.", "year")
        ledger.post_interest(act, account)
        if amount > account.balance:
            raise Refusal(f"Only {words.money(account.balance)} is owed.", "amount")
        if not confirmed and (doubts := _doubts(abatement, parcel, year)):
            raise AsksFirst(doubts)
        entry = ledger.enter(act, account, Entry.Kind.TAX_ROLL, amount, memo=f"{year}, parcel {parcel}")
        made = Levy.objects.create(
            abatement=abatement, entry=entry, year=year, parcel=parcel, kind=kind, basis=basis, resolution=resolution
        )
        act.record(events.LEVIED, amount=amount, year=year, parcel=parcel, what=made.get_kind_display(), reason=basis)
        text = (
            f"{words.money(amount)} for the village's work is unpaid. It goes on the {year} tax roll against "
            f"parcel {parcel}, as a {made.get_kind_display()} ({basis}). Pay it with the tax bill, not to the office."
        )
        for party in dict.fromkeys(filter(None, [account.debtor, act.project.owner])):
            paper = issue(act, MESSAGE, "Entered on the tax roll", to=party, text=text)
            send_to(act, paper, party, text)
        return made


def _doubts(abatement: Abatement, parcel: str, year: int) -> str:
    assert abatement.completed_on
    own = [Parcel.key_of(number) for number in abatement.project.parcel_numbers]
    power, of_work = abatement.power, abatement.completed_on.year
    doubts = {
        f"{power.cite} puts it with the taxes for {of_work}, when the work was done.": power.in_year_of_work
        and year != of_work,
        f"Parcel {parcel} is not on this site's file.": own and Parcel.key_of(parcel) not in own,
        "An appeal is pending.": pending_against(abatement.violation).exists(),
    }
    return " ".join(doubt for doubt, holds in doubts.items() if holds)


def remove_levy(made: Levy, *, by: User, reason: str) -> None:
    with REMOVE.making(made, by=by) as act:
        take_off_the_roll(act, made, reason)


def take_off_the_roll(act: Act, made: Levy, reason: str) -> None:
    made.removed = True
    made.save()
    ledger.restore(act, made.entry, reason)
    act.record(events.LEVY_REMOVED, amount=made.entry.amount, year=made.year, reason=reason)

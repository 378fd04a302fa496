"""Requiring a guarantee, and taking in the instruments that give it."""

from datetime import date, datetime
from decimal import Decimal
from typing import Any

from accounts.models import User
from ordinances import words
from permits import events, paper_kinds
from permits.guarantees import ledger, moves
from permits.guarantees.models import Guarantee, GuaranteeLine, Instrument, Portion
from permits.letters import letter
from permits.review import actions as reviews
from permits.review import guards
from permits.review.models import Review
from permits.review.moves import ANSWER, ISSUE, REQUEST_INFORMATION
from permits.review.states import State
from records.act import Act
from records.deadlines.duties import keep_duties
from records.mail.outbox import tell_parties, tell_staff
from records.money.models import ZERO
from records.papers.issuing import send
from records.refusals import Refusal

LABELS = {
    "kind": "Kind",
    "issuer": "Issuer",
    "number": "Number",
    "amount": "Amount",
    "expires_on": "Last day",
    "kept_at": "Where the original is kept",
}


def can_stop_clock(review: Review, by: User) -> bool:
    return REQUEST_INFORMATION.who(review).includes(by) and not REQUEST_INFORMATION.obstacle(review)


def demand(
    review: Review,
    *,
    by: User,
    construction: Decimal,
    basis: str,
    maintenance: Decimal = ZERO,
    stop_clock: bool = False,
) -> Guarantee:
    """It replaces any earlier demand, and one for nothing lifts it. By itself it stops no clock."""
    with moves.DEMAND.making(review, by=by) as act:
        guarantee = Guarantee.objects.filter(review=review).first() or Guarantee(
            review=review, construction=ZERO, maintenance=ZERO
        )
        if min(construction, maintenance) < 0 or (maintenance and not guarantee.rule.portions):
            raise Refusal("The ordinance allows no such amount.", "construction")
        if [construction, maintenance] == ([*map(guarantee.still_required, Portion)] if guarantee.pk else [ZERO, ZERO]):
            raise Refusal("That changes nothing." if guarantee.pk else "Enter more than zero.", "construction")
        if review.permit and not guarantee.rule.after_issue and construction > guarantee.construction:
            raise Refusal(f"It cannot be raised once the permit has issued ({guarantee.rule.cite}).", "construction")
        guarantee.construction, guarantee.maintenance = construction, maintenance
        guarantee.demanded_after = guarantee.ledger[-1].pk if guarantee.pk and guarantee.ledger else 0
        guarantee.save()
        paper = letter(
            act, review, paper_kinds.GUARANTEE_DEMAND, "Financial guarantee required", guarantee=guarantee, basis=basis
        )
        act.record(
            events.GUARANTEE_DEMANDED, paper=paper, number=review.number, amount=guarantee.required, reason=basis
        )
        send(act, paper, f"The village requires a financial guarantee of {words.money(guarantee.required)}.")
        if stop_clock and guarantee.short:
            item = f"A financial guarantee of {words.money(guarantee.required)} ({guarantee.rule.cite})."
            reviews.request_information(review, by=by, items=[item])
            guarantee.request = review.notice
            guarantee.save()
        return guarantee


def receive(
    guarantee: Guarantee, *, by: User, at: datetime | None = None, confirmed: bool = False, **particulars: Any
) -> Instrument:
    """As much of it as this permit needs is pledged to it. The rest can serve another."""
    with moves.RECEIVE.making(guarantee, by=by, at=at, confirmed=confirmed) as act:
        instrument = Instrument(project=act.project, **particulars)
        _refuse_twin(instrument)
        instrument.save()
        _pledge(act, guarantee, instrument, confirmed)
        return instrument


def pledge(
    guarantee: Guarantee, *, by: User, instrument: Instrument, at: datetime | None = None, confirmed: bool = False
) -> None:
    with moves.PLEDGE.making(guarantee, by=by, at=at, confirmed=confirmed) as act:
        _pledge(act, guarantee, Instrument.objects.get(pk=instrument.pk), confirmed)


def _pledge(act: Act, guarantee: Guarantee, instrument: Instrument, confirmed: bool) -> None:
    assert act.by
    review, before = guarantee.review, guarantee.held
    if instrument.kind not in guarantee.rule.kinds:
        raise Refusal(f"{guarantee.rule.cite} takes only: {guarantee.kinds_taken}.", "kind")
    if instrument.has_lapsed:
        raise Refusal("It has lapsed, so it secures nothing.", "expires_on")
    if instrument.unpledged <= 0:
        raise Refusal("None of it is free to pledge.", "amount")
    for portion in Portion:
        amount = min(guarantee.ungiven(portion), instrument.unpledged)
        ledger.enter(act, guarantee, instrument, portion, GuaranteeLine.Kind.PLEDGE, amount)
    amount = guarantee.held - before
    act.record(events.GUARANTEE_RECEIVED, number=review.number, amount=amount, instrument=str(instrument))
    rest = f"{words.money(guarantee.short)} more is required." if guarantee.short else "Nothing more is required."
    tell_parties(act, f"Guarantee received for {review}", f"The village holds {words.money(guarantee.held)}. {rest}")
    if guarantee.short:
        return
    if guarantee.request and guarantee.request == review.request and not ANSWER.obstacle(review):
        # It is what the village asked for, so the clock runs again from its receipt.
        reviews.answer(review, [str(instrument)], by=act.by, at=act.at, confirmed=confirmed)
    elif review.state == State.PLAN_APPROVED and not guards.can_issue(review):
        tell_staff(act, ISSUE.who(review).roles, f"{review} can be issued", "The guarantee has been received.")


def _refuse_twin(instrument: Instrument) -> None:
    twins = Instrument.objects.filter(issuer__iexact=instrument.issuer, number__iexact=instrument.number)
    if twins.exclude(pk=instrument.pk).exists():
        raise Refusal("That instrument is already on file. Choose “Use one already on file”.", "number")


def amend(guarantee: Guarantee, *, by: User, instrument: Instrument, reason: str, **particulars: Any) -> None:
    """It was renewed, replaced by another, or entered wrongly. Every permit that it covers is told."""
    with moves.AMEND.making(guarantee, by=by) as act:
        instrument = Instrument.objects.get(pk=instrument.pk)
        changed = {name: value for name, value in particulars.items() if getattr(instrument, name) != value}
        if not changed:
            raise Refusal("Nothing was changed.")
        lines = [
            f"{LABELS[name]}: from {_spell(getattr(instrument, name))} to {_spell(changed[name])}" for name in changed
        ]
        for name, value in changed.items():
            setattr(instrument, name, value)
        _refuse_twin(instrument)
        if instrument.amount < instrument.held:
            raise Refusal(f"{words.money(instrument.held)} of it is still held. Release some first.", "amount")
        if any(instrument.kind not in one.rule.kinds for one in instrument.guarantees):
            raise Refusal("A permit that it covers does not allow that kind.", "kind")
        instrument.save()
        for project in {one.project for one in instrument.guarantees}:
            there = Act(act.village, project, by, act.at)
            there.record(events.INSTRUMENT_AMENDED, instrument=str(instrument), items=lines, reason=reason)
            keep_duties(act.village, project)


def _spell(value: object) -> str:
    if isinstance(value, Decimal):
        return words.money(value)
    return words.day(value) if isinstance(value, date) else f"“{value}”" if value else "none"

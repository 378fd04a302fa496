"""Authorizes the village to do work at a party's cost, and keeps the list of what that work cost."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from accounts.models import User
from enforcement import events, paper_kinds
from enforcement.abatement import preconditions
from enforcement.abatement.models import Abatement, Cost, State
from enforcement.letters import letter
from enforcement.measures.moves import OPEN, given
from enforcement.parties import first_party
from enforcement.violations.models import Violation
from ordinances import words
from ordinances.wisconsin import local_day
from permits.guarantees import spending
from permits.guarantees.models import Guarantee
from records.act import Act
from records.moves import Move
from records.papers.issuing import notify_one, send_to, void
from records.refusals import Refusal

AUTHORIZED = [State.AUTHORIZED]


def _account_is_open(cost: Cost) -> str:
    if cost.struck:
        return "This cost has already been removed as a mistake."
    if cost.abatement.state != State.AUTHORIZED:
        return "A cost cannot be removed once the work has been billed or cancelled."
    return ""


AUTHORIZE = Move[Violation](
    "authorize_work", "Authorize village work", ["enforce"], OPEN, offered=given(lambda powers: powers.abatement)
)
ADD_COST = Move[Abatement]("add_cost", "Add a cost", ["enforce", "intake"], AUTHORIZED)
STRIKE_COST = Move[Cost]("strike_cost", "Remove this cost as a mistake", ["enforce", "intake"], guard=_account_is_open)
CANCEL = Move[Abatement]("cancel_work", "Cancel the village's work", ["enforce"], transition=Abatement.cancel)


def guarantee_of(violation: Violation) -> Guarantee | None:
    """The financial guarantee for the violation's permit, if any part of it can still be drawn."""
    if not violation.permit:
        return None
    guarantee = Guarantee.objects.filter(review=violation.permit.review).first()
    if guarantee and any(not share.instrument.has_lapsed for share in guarantee.shares):
        return guarantee
    return None


def claim_on(guarantee: Guarantee) -> str:
    """Why the guarantee cannot be released yet, if village work under its permit is still to be paid for."""
    review = guarantee.review
    works = Abatement.objects.filter(violation__project=review.project_id, violation__permit_kind=review.permit_kind)
    unsettled = [work.violation.number for work in works if work.is_unsettled]
    if not unsettled:
        return ""
    return f"The village's work under {words.listed(unsettled)} is not yet paid for."


def authorize(violation: Violation, power_key: str, *, by: User, work: str, findings: Sequence[str] = ()) -> Abatement:
    """Authorize the village to do the work, under one of the powers in `enforcement.abatement`, and tell the parties.

    `findings` answer, in order, the questions that this power and any pending appeal raise.
    """
    with AUTHORIZE.making(violation, by=by) as act:
        power = violation.powers.abatement.get(power_key)
        if power is None:
            raise Refusal("The ordinance gives no such power.")
        obstacle = preconditions.unmet(act.village, violation, power)
        if obstacle:
            raise Refusal(obstacle)
        questions = list(preconditions.findings_needed(act.village, violation, power))
        answers = [finding for finding in findings if finding]
        if len(answers) < len(questions):
            raise Refusal(f"This work needs a written finding. {questions[-1]}")

        answered = list(zip(questions, findings, strict=False))
        abatement: Abatement = Abatement(
            violation=violation, power_key=power_key, authorized_on=act.day, work=work, findings=answered
        )
        to = first_party(violation.responsible)
        abatement.paper = letter(
            act, violation, paper_kinds.WORK_AUTHORIZED, "Village work authorized", to=to, abatement=abatement
        )
        abatement.save()
        act.record(events.AUTHORIZED, paper=abatement.paper, number=violation.number, cite=power.cite, reason=work)
        if answered:
            items = [f"{question} {answer}" for question, answer in answered]
            act.record(events.FOUND, number=violation.number, items=items)
        for party in violation.responsible:
            send_to(act, abatement.paper, party, f"The village will do this at your cost: {work}")
        if power.guarantee_first:
            _give_notice_of_default(violation, by)
        return abatement


def _give_notice_of_default(violation: Violation, by: User) -> None:
    """Give the notice that comes before a draw on the guarantee, unless one was given since the violation began."""
    guarantee = guarantee_of(violation)
    if not guarantee:
        return
    notice = guarantee.default_notice
    if notice and local_day(notice.issued_at) >= violation.first_day:
        return
    spending.give_notice(guarantee, by=by, failures=[violation.description])


def add_cost(abatement: Abatement, *, by: User, day: date, what: str, amount: Decimal, is_legal: bool = False) -> None:
    """Add one cost of the village's work. A legal cost is allowed only where the power has `legal_costs`."""
    with ADD_COST.making(abatement, by=by) as act:
        if amount <= 0:
            raise Refusal("The amount must be more than zero.", "amount")
        if is_legal and not abatement.power.legal_costs:
            raise Refusal(f"{abatement.power.cite} does not allow legal costs.", "is_legal")
        first_day = _first_chargeable_day(abatement)
        if not first_day <= day <= act.day:
            raise Refusal(f"Only work from {words.day(first_day)} to today can be charged.", "day")
        _refuse_if_after_reversal(abatement, day)
        Cost.objects.create(abatement=abatement, day=day, what=what, amount=amount, is_legal=is_legal)
        act.record(events.COST, number=abatement.violation.number, amount=amount, what=what)


def _first_chargeable_day(abatement: Abatement) -> date:
    """Only work that needs no notice, such as in an emergency, can be done first and authorized afterwards."""
    if abatement.power.needs == ("permit",):
        return abatement.violation.first_day
    return abatement.authorized_on


def _refuse_if_after_reversal(abatement: Abatement, day: date) -> None:
    """Work that rests on a stop-work order cannot be charged for any day after the board reversed that order."""
    if "posted_order" not in abatement.power.needs:
        return
    order = abatement.violation.measures.filter(kind="stop_work").order_by("id").last()
    if order and order.state == "reversed" and order.ended_at and day > local_day(order.ended_at):
        raise Refusal(f"The order on which this work rests was reversed on {words.day(order.ended_at)}.", "day")


def strike_cost(cost: Cost, *, by: User, reason: str) -> None:
    """Remove a cost that was entered by mistake, before the work is billed."""
    with STRIKE_COST.making(cost, by=by) as act:
        cost.struck = True
        cost.save()
        act.record(events.COST_STRUCK, number=cost.filed_under.number, amount=cost.amount, reason=reason)


def cancel(abatement: Abatement, *, by: User, reason: str) -> None:
    """Cancel work that has not been billed. None of its costs will be charged."""
    with CANCEL.making(abatement, by=by) as act:
        call_off(act, abatement, reason)


def call_off(act: Act, abatement: Abatement, reason: str) -> None:
    """Cancel the work and void the letter that authorized it, inside an action."""
    assert abatement.paper
    abatement.cancel()
    abatement.save()
    void(abatement.paper, f"It was cancelled: {reason}")
    act.record(events.CANCELLED, number=abatement.violation.number, reason=reason)
    text = f"The village will not do this work, or charge for it: {abatement.work}\n\n{reason}"
    for party in abatement.violation.responsible:
        notify_one(act, party, "Village work cancelled", text)

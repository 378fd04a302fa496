"""Authorizing the village's work, and keeping its account."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from accounts.models import User
from enforcement import events, paper_kinds
from enforcement.abatement import preconditions
from enforcement.abatement.models import Abatement, Cost, State
from enforcement.letters import letter
from enforcement.measures.moves import OPEN, given
from enforcement.violations.models import Violation
from ordinances import words
from ordinances.wisconsin import local_day
from permits.guarantees import spending
from permits.guarantees.models import Guarantee
from records.act import Act
from records.moves import Move
from records.papers.issuing import send_to, void
from records.refusals import Refusal

AUTHORIZED = [State.AUTHORIZED]


def _account_is_open(cost: Cost) -> str:
    return "That line cannot be struck now." * (cost.struck or cost.abatement.state != State.AUTHORIZED)


AUTHORIZE = Move[Violation](
    "authorize_work", "Authorize village work", ["enforce"], OPEN, offered=given(lambda one: one.abatement)
)
ADD_COST = Move[Abatement]("add_cost", "Add a cost", ["enforce", "intake"], AUTHORIZED)
STRIKE_COST = Move[Cost]("strike_cost", "Strike", ["enforce", "intake"], guard=_account_is_open)
CANCEL = Move[Abatement]("cancel_work", "Cancel it", ["enforce"], transition=Abatement.cancel)


def guarantee_of(violation: Violation) -> Guarantee | None:
    """One that holds something that can still be drawn."""
    guarantee = Guarantee.objects.filter(review=violation.permit.review).first() if violation.permit else None
    return guarantee if guarantee and any(not share.instrument.has_lapsed for share in guarantee.shares) else None


def claim_on(guarantee: Guarantee) -> str:
    review = guarantee.review
    works = Abatement.objects.filter(violation__project=review.project_id, violation__permit_kind=review.permit_kind)
    unsettled = [one.violation.number for one in works if one.is_unsettled]
    return f"The village's work under {words.listed(unsettled)} is not yet paid for." if unsettled else ""


def authorize(violation: Violation, power_key: str, *, by: User, work: str, findings: Sequence[str] = ()) -> Abatement:
    """`findings` answer, in order, the questions that this power and any pending appeal raise."""
    with AUTHORIZE.making(violation, by=by) as act:
        power = violation.powers.abatement.get(power_key)
        if power is None:
            raise Refusal("The ordinance gives no such power.")
        if obstacle := preconditions.unmet(act.village, violation, power):
            raise Refusal(obstacle)
        questions = list(preconditions.findings_needed(act.village, violation, power))
        if len(list(filter(None, findings))) < len(questions):
            raise Refusal(f"This needs a finding. {questions[-1]}")
        found = list(zip(questions, findings, strict=False))
        abatement: Abatement = Abatement(
            violation=violation, power_key=power_key, authorized_on=act.day, work=work, findings=found
        )
        to = next(iter(violation.responsible), None)
        abatement.paper = letter(
            act, violation, paper_kinds.WORK_AUTHORIZED, "Village work authorized", to=to, abatement=abatement
        )
        abatement.save()
        act.record(events.AUTHORIZED, paper=abatement.paper, number=violation.number, cite=power.cite, reason=work)
        if found:
            act.record(
                events.FOUND, number=violation.number, items=[f"{question} {answer}" for question, answer in found]
            )
        for party in violation.responsible:
            send_to(act, abatement.paper, party, f"The village will do this at your cost: {work}")
        guarantee = guarantee_of(violation)
        notice = guarantee.default_notice if guarantee else None
        if power.guarantee_first and guarantee and not (notice and local_day(notice.issued_at) >= violation.first_day):
            spending.give_notice(guarantee, by=by, failures=[violation.description])
        return abatement


def add_cost(abatement: Abatement, *, by: User, day: date, what: str, amount: Decimal, is_legal: bool = False) -> None:
    with ADD_COST.making(abatement, by=by) as act:
        if amount <= 0:
            raise Refusal("The amount must be more than zero.", "amount")
        if is_legal and not abatement.power.legal_costs:
            raise Refusal(f"{abatement.power.cite} does not allow legal costs.", "is_legal")
        # Only work that needs no notice can be written up after it was done.
        first = abatement.violation.first_day if abatement.power.needs == ("permit",) else abatement.authorized_on
        if not first <= day <= act.day:
            raise Refusal(f"Only work from {words.day(first)} to today can be charged.", "day")
        orders = abatement.violation.measures.filter(kind="stop_work").order_by("id")
        order = orders.last() if "posted_order" in abatement.power.needs else None
        if order and order.state == "reversed" and order.ended_at and day > local_day(order.ended_at):
            raise Refusal(f"The order on which this work rests was reversed on {words.day(order.ended_at)}.", "day")
        Cost.objects.create(abatement=abatement, day=day, what=what, amount=amount, is_legal=is_legal)
        act.record(events.COST, number=abatement.violation.number, amount=amount, what=what)


def strike_cost(cost: Cost, *, by: User, reason: str) -> None:
    with STRIKE_COST.making(cost, by=by) as act:
        cost.struck = True
        cost.save()
        act.record(events.COST_STRUCK, number=cost.filed_under.number, amount=cost.amount, reason=reason)


def cancel(abatement: Abatement, *, by: User, reason: str) -> None:
    with CANCEL.making(abatement, by=by) as act:
        call_off(act, abatement, reason)


def call_off(act: Act, abatement: Abatement, reason: str) -> None:
    assert abatement.paper
    abatement.cancel()
    abatement.save()
    void(abatement.paper, f"It was cancelled: {reason}")
    act.record(events.CANCELLED, number=abatement.violation.number, reason=reason)

"""What the board's decision does to the order, application or permit, inside the action that records it.

Each gives its effect in words, or None where the office must carry the decision out by its own steps.
One that does only a part of it sets `awaits_office`.
"""

from django.db.models import Q

from enforcement import events
from enforcement.abatement.actions import call_off
from enforcement.abatement.collecting import take_off_the_roll
from enforcement.abatement.models import Abatement
from enforcement.abatement.models import State as WorkState
from enforcement.appeals.models import Appeal, Outcome
from enforcement.measures import ending
from enforcement.measures.models import SANCTIONS, Measure
from ordinances import words
from permits.changes.models import Change
from permits.changes.models import State as ChangeState
from permits.issued.models import Permit
from permits.issued.models import State as PermitState
from permits.plans.models import Finding
from permits.review import guards, notices
from permits.review.models import Notice
from permits.review.states import OPEN, State
from permits.screening.needs import latest_reviews
from permits.variances import actions as variances
from permits.variances.models import State as VarianceState
from permits.variances.models import Variance
from records.act import Act
from records.money import ledger
from records.money.models import Bill, Entry
from records.papers.issuing import void
from records.papers.models import VoidMark


def take(act: Act, appeal: Appeal) -> str | None:
    if appeal.variance:
        variances.settle(act, appeal.variance, appeal.terms if appeal.outcome == Outcome.GRANTED else None)
        return "It is not a permit. The plan must still be approved." if appeal.outcome == Outcome.GRANTED else ""
    if appeal.outcome in (Outcome.AFFIRMED, Outcome.DISMISSED):
        return "It stands as it was."
    paper = appeal.against
    assert paper
    # It may have been reissued since.
    if paper.kind in ("permit", "deemed_approval"):
        # A deemed approval that was set aside shares its number with the permit that followed.
        same = {"review__permit_kind": appeal.permit_kind, "deemed": paper.kind == "deemed_approval"}
        permit = Permit.objects.unclosed().of(act.project).filter(**same).last()
        return _on_permit(appeal, permit) if permit and paper.title.endswith(permit.number) else None
    if VoidMark.objects.filter(paper=paper).exists():
        return "It had already ended."
    if work := Abatement.objects.filter(Q(paper=paper) | Q(bill_paper=paper)).first():
        return _on_work(act, appeal, work)
    if measure := Measure.objects.filter(paper=paper).first():
        return _on_measure(act, appeal, measure)
    if notice := Notice.objects.filter(paper=paper, kind=Notice.Kind.DISAPPROVAL).first():
        return _on_disapproval(act, appeal, notice)
    if variance := Variance.objects.filter(paper=paper).first():
        return _on_variance(act, appeal, variance)
    if order := Change.objects.filter(paper=paper, kind=Change.Kind.ORDER, state=ChangeState.OPEN).first():
        return _on_order_to_amend(appeal, order)
    return None


def _why(appeal: Appeal) -> str:
    return f"The {appeal.procedure.body} reversed it, in appeal {appeal}."


def _on_measure(act: Act, appeal: Appeal, measure: Measure) -> str | None:
    what = str(measure).lower()
    if appeal.outcome == Outcome.MODIFIED:
        if measure.kind != Measure.Kind.STOP_WORK:
            return None
        measure.scope = f"As the {appeal.procedure.body} modified it: {appeal.terms}"
        measure.save()
        appeal.awaits_office = True
        return "The stop-work order stands on those terms, which the village will post beside it."
    measure.reverse_on_appeal()
    ending.end(act, measure, _why(appeal))
    act.record(events.ENDED, number=measure.violation.number, what=what, outcome="reversed on appeal")
    for work in measure.violation.abatements.exclude(state=WorkState.CANCELLED):
        if measure.kind == Measure.Kind.STOP_WORK and "posted_order" in work.power.needs:
            if work.account:
                appeal.awaits_office = True  # Whether what was already done can be charged is for people to settle.
            else:
                call_off(act, work, _why(appeal))
    later = [str(one).lower() for one in measure.violation.standing(*SANCTIONS) if one.pk > measure.pk]
    if later:
        appeal.awaits_office = True
        return f"The {what} is no longer in force. The village will reconsider the {words.listed(later)} that followed."
    return f"The {what} is no longer in force."


def _on_work(act: Act, appeal: Appeal, work: Abatement) -> str | None:
    if appeal.outcome == Outcome.MODIFIED:
        return None
    if not work.bill:
        call_off(act, work, _why(appeal))
        return "The village's work is cancelled."
    assert work.bill_paper
    levies = list(work.levies.filter(removed=False))
    for levy in levies:
        take_off_the_roll(act, levy, _why(appeal))
    bill = Bill.objects.get(abatement=work)
    ledger.post_interest(act, bill)
    if bill.balance > 0:
        ledger.enter(act, bill, Entry.Kind.WAIVER, bill.balance, memo=_why(appeal))
    void(work.bill_paper, _why(appeal))
    appeal.awaits_office = bool(levies or bill.held or any(one.kind == Entry.Kind.GUARANTEE for one in bill.ledger))
    return "Nothing more is owed on the bill." + " The village will undo what it has collected." * appeal.awaits_office


def _on_disapproval(act: Act, appeal: Appeal, notice: Notice) -> str | None:
    review = notice.review
    if (
        latest_reviews(act.project)[review.permit_kind] != review
        or review.state != State.DISAPPROVED
        or guards.is_secured(review)
    ):
        return None
    void(notice.paper, _why(appeal))
    review.overrule()
    office = f"recording the decision of the {appeal.procedure.body} in appeal {appeal}"
    approval = notices.write(act, review, Notice.Kind.APPROVAL, appeal.terms.splitlines(), office=office)
    review.decide()
    notices.inform(act, review, approval, f"by the {appeal.procedure.body}'s decision")
    return f"The application is approved, and permit {review} is issued."


def _on_permit(appeal: Appeal, permit: Permit) -> str:
    if appeal.outcome == Outcome.MODIFIED:
        permit.add_conditions(list(filter(None, appeal.terms.splitlines())), f"Appeal {appeal}")
    elif permit.state != PermitState.REVERSED:
        permit.reverse_on_appeal()
        assert permit.paper
        void(permit.paper, _why(appeal))
    permit.save()
    return (
        f"Those terms are now conditions of {permit}."
        if appeal.outcome == Outcome.MODIFIED
        else f"{permit} is no longer in force."
    )


def _on_order_to_amend(appeal: Appeal, order: Change) -> str:
    assert order.paper
    if appeal.outcome == Outcome.MODIFIED:
        order.text = appeal.terms
    else:
        order.withdraw()
        void(order.paper, _why(appeal))
    order.save()
    return (
        "The plan must be amended on those terms."
        if appeal.outcome == Outcome.MODIFIED
        else "The plan need not be amended."
    )


def _on_variance(act: Act, appeal: Appeal, variance: Variance) -> str | None:
    assert act.by
    assert variance.paper
    void(variance.paper, f"The {appeal.procedure.body} changed it, in appeal {appeal}.")
    if variance.state == VarianceState.DENIED or (
        variance.state == VarianceState.GRANTED and appeal.outcome == Outcome.MODIFIED
    ):
        variances.settle(act, variance, appeal.terms or variance.alternative)
        return "The variance is granted."
    if variance.state != VarianceState.GRANTED:
        return "The variance had already ended."
    variance.reverse_on_appeal()
    variance.save()
    review = latest_reviews(act.project)[variance.review.permit_kind]
    for line in (line for line in review.lines if line.key == variance.standard_key):
        Finding.objects.create(
            review=review,
            standard=line.key,
            basis=line.basis,
            kind=Finding.Kind.NOT_MET,
            reasons=_why(appeal),
            by=act.by,
        )
    # A permit that already rests on it needs a person's attention.
    return "The variance is no longer in force." if review.state in OPEN else None

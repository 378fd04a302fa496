"""What the board's decision does to the order, application or permit, inside the action that records it.

Each `_on_` function returns its effect in words, or None if staff must carry out the decision themselves. One that does
only part of what is needed sets `awaits_office`.
"""

from django.db.models import Q

from enforcement import events
from enforcement.abatement.actions import call_off
from enforcement.abatement.collecting import take_off_the_roll, waive_the_rest
from enforcement.abatement.models import Abatement
from enforcement.appeals.ending import why_moot
from enforcement.appeals.loose_ends import ACCUSING, later_sanctions, loose_ends, work_resting_on
from enforcement.appeals.models import PERMIT_PAPERS, Appeal, Outcome
from enforcement.measures import ending
from enforcement.measures.models import Measure
from enforcement.violations.models import FOUNDED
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
from records.money.models import Bill, Entry
from records.papers.issuing import void
from records.papers.models import Paper, VoidMark


def take(act: Act, appeal: Appeal) -> str | None:
    """Put the board's decision into effect on whatever was appealed."""
    if appeal.variance:
        return _on_request_for_variance(act, appeal, appeal.variance)
    if appeal.outcome in (Outcome.AFFIRMED, Outcome.DISMISSED):
        return why_moot(appeal) or "The village's decision is unchanged."
    paper = appeal.against
    assert paper
    if appeal.earlier_reversal:
        return why_moot(appeal)
    # A permit's paper is void once the permit has been reissued, though the permit itself is still in force.
    if paper.kind in PERMIT_PAPERS:
        permit = _permit_behind(act, appeal, paper)
        if permit is None:
            return None
        return _on_permit(appeal, permit)
    if VoidMark.objects.filter(paper=paper).exists():
        if measure := Measure.objects.filter(paper=paper).first():
            return _on_ended_measure(act, appeal, measure)
        return "The village's decision was already no longer in force."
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


def _permit_behind(act: Act, appeal: Appeal, paper: Paper) -> Permit | None:
    # A deemed approval that was set aside shares its number with the permit that followed.
    is_deemed = paper.kind == "deemed_approval"
    permits = Permit.objects.unclosed().of(act.project)
    permit: Permit | None = permits.filter(review__permit_kind=appeal.permit_kind, deemed=is_deemed).last()
    if permit and paper.title.endswith(permit.number):
        return permit
    return None


def _on_request_for_variance(act: Act, appeal: Appeal, variance: Variance) -> str:
    if appeal.outcome == Outcome.GRANTED:
        variances.settle(act, variance, appeal.terms)
        return "A variance is not a permit. The plan must still be approved."
    variances.settle(act, variance, None)
    return ""


def why_reversed(appeal: Appeal) -> str:
    return f"The {appeal.procedure.body} reversed it, in appeal {appeal}."


def _on_measure(act: Act, appeal: Appeal, measure: Measure) -> str | None:
    what = str(measure).lower()
    if appeal.outcome == Outcome.MODIFIED:
        if measure.kind != Measure.Kind.STOP_WORK:
            return None
        measure.scope = f"As the {appeal.procedure.body} modified it: {appeal.terms}"
        measure.save()
        appeal.awaits_office = True
        return "The stop-work order stays in force on those terms, which the village will post beside it."
    measure.reverse_on_appeal()
    ending.end(act, measure, why_reversed(appeal))
    act.record(events.ENDED, number=measure.violation.number, what=what, outcome="reversed on appeal")
    return " ".join([f"The {what} is no longer in force.", *_follow_reversal(act, appeal, measure)])


def _on_ended_measure(act: Act, appeal: Appeal, measure: Measure) -> str:
    """An order that was lifted before the hearing can still have left a bill, and days of offense."""
    effects = [f"The {str(measure).lower()} was already no longer in force."]
    if appeal.outcome == Outcome.REVERSED:
        effects.extend(_follow_reversal(act, appeal, measure))
    return " ".join(effects)


def _follow_reversal(act: Act, appeal: Appeal, measure: Measure) -> list[str]:
    """Stop whatever rested on a reversed measure until staff have looked at it, and say what was stopped."""
    assert appeal.decided_on
    violation = measure.violation
    effects = []
    if measure.kind in ACCUSING and violation.state in FOUNDED:
        violation.questioned_on = violation.questioned_on or max(appeal.decided_on, violation.first_day)
        violation.save()
        effects.append("The village will decide whether the violation stands. Until then, no more days are counted.")
    later = [str(sanction).lower() for sanction in later_sanctions(measure)]
    if later:
        effects.append(f"The village will reconsider the {words.listed(later)} that followed.")
    for work in work_resting_on(measure):
        if not work.account:
            call_off(act, work, why_reversed(appeal))
            continue
        effects.append("The village will reconsider the charge for its work, and collects nothing until then.")
        for levy in work.levies.filter(removed=False):
            take_off_the_roll(act, levy, why_reversed(appeal))
    if loose_ends(appeal):
        appeal.awaits_office = True
    return list(dict.fromkeys(effects))


def _on_work(act: Act, appeal: Appeal, work: Abatement) -> str | None:
    if appeal.outcome == Outcome.MODIFIED:
        return None
    if not work.bill:
        call_off(act, work, why_reversed(appeal))
        return "The village's work is cancelled."
    assert work.bill_paper
    levies = list(work.levies.filter(removed=False))
    for levy in levies:
        take_off_the_roll(act, levy, why_reversed(appeal))
    bill = Bill.objects.get(abatement=work)
    waive_the_rest(act, bill, why_reversed(appeal))
    void(work.bill_paper, why_reversed(appeal))
    drew_on_guarantee = any(entry.kind == Entry.Kind.GUARANTEE for entry in bill.ledger)
    appeal.awaits_office = bool(levies or bill.held or drew_on_guarantee)
    if appeal.awaits_office:
        return "Nothing more is owed on the bill. The village will undo what it has collected."
    return "Nothing more is owed on the bill."


def _on_disapproval(act: Act, appeal: Appeal, notice: Notice) -> str | None:
    """Approve the application, if it is still the latest and the permit can be issued at once."""
    review = notice.review
    if (
        latest_reviews(act.project)[review.permit_kind] != review
        or review.state != State.DISAPPROVED
        or guards.is_secured(review)
    ):
        return None
    void(notice.paper, why_reversed(appeal))
    review.overrule()
    office = f"recording the decision of the {appeal.procedure.body} in appeal {appeal}"
    approval = notices.write(act, review, Notice.Kind.APPROVAL, appeal.terms.splitlines(), office=office)
    review.decide()
    notices.inform(act, review, approval, f"by the {appeal.procedure.body}'s decision")
    return f"The application is approved, and permit {review} is issued."


def _on_permit(appeal: Appeal, permit: Permit) -> str:
    if appeal.outcome == Outcome.MODIFIED:
        conditions = [line for line in appeal.terms.splitlines() if line]
        permit.add_conditions(conditions, f"Appeal {appeal}")
        permit.save()
        return f"Those terms are now conditions of {permit}."
    if permit.state != PermitState.REVERSED:
        permit.reverse_on_appeal()
        assert permit.paper
        void(permit.paper, why_reversed(appeal))
    permit.save()
    return f"{permit} is no longer in force."


def _on_order_to_amend(appeal: Appeal, order: Change) -> str:
    assert order.paper
    if appeal.outcome == Outcome.MODIFIED:
        order.text = appeal.terms
        order.save()
        return "The plan must be amended on those terms."
    order.withdraw()
    void(order.paper, why_reversed(appeal))
    order.save()
    return "The plan need not be amended."


def _on_variance(act: Act, appeal: Appeal, variance: Variance) -> str | None:
    """Reverse or modify a decision that staff made on a variance."""
    assert act.by
    assert variance.paper
    void(variance.paper, f"The {appeal.procedure.body} changed it, in appeal {appeal}.")
    has_new_terms = variance.state == VarianceState.GRANTED and appeal.outcome == Outcome.MODIFIED
    if variance.state == VarianceState.DENIED or has_new_terms:
        variances.settle(act, variance, appeal.terms or variance.alternative)
        return "The variance is granted."
    if variance.state != VarianceState.GRANTED:
        return "The variance had already ended."
    variance.reverse_on_appeal()
    variance.save()
    review = latest_reviews(act.project)[variance.review.permit_kind]
    for line in review.lines:
        if line.key != variance.standard_key:
            continue
        Finding.objects.create(
            review=review,
            standard=line.key,
            basis=line.basis,
            kind=Finding.Kind.NOT_MET,
            reasons=why_reversed(appeal),
            by=act.by,
        )
    if review.state not in OPEN:
        return None  # A permit may already rest on the variance, so staff must look at it.
    return "The variance is no longer in force."

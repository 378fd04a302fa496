"""What a reversal leaves for staff to undo or to decide. It is worked out from the record each time."""

from collections.abc import Iterator
from dataclasses import dataclass

from enforcement.abatement.models import Abatement
from enforcement.abatement.models import State as WorkState
from enforcement.appeals.models import Appeal, Outcome, violation_behind
from enforcement.court.models import State as CitationState
from enforcement.measures.models import SANCTIONS, Measure, measures_in_force
from enforcement.violations.models import State, Violation
from ordinances import words
from ordinances.permit_rules import Step

Kind = Measure.Kind
# Each of these says that there is a violation, so its reversal puts that in question.
ACCUSING = (Kind.WARNING, Kind.NOTICE, Kind.STOP_WORK, Kind.NOTIFICATION)
# The precondition of village work that each kind of measure fulfils.
FULFILS: dict[str, str] = {
    Kind.STOP_WORK: "posted_order",
    Kind.INTENT: "notice_of_intent",
    Kind.NOTICE: "notice_overdue",
    Kind.NOTIFICATION: "cure_over",
}


@dataclass(frozen=True)
class LooseEnd:
    """One that `may_stand` can be left as it is, for a written reason. Any other must be undone."""

    name: str
    label: str
    page: str
    about: str
    may_stand: bool = False
    step: Step = "enforce"


def work_resting_on(measure: Measure) -> list[Abatement]:
    """The village's work that needed a measure of this kind, and for which this was the latest."""
    violation = measure.violation
    resting = []
    for work in violation.abatements.exclude(state=WorkState.CANCELLED).order_by("id"):
        if FULFILS.get(measure.kind) not in work.power.needs:
            continue
        earlier = violation.measures.filter(kind=measure.kind, paper__pk__lt=work.paper_id or 0)
        if earlier.order_by("id").last() == measure:
            resting.append(work)
    return resting


def later_sanctions(measure: Measure) -> list[Measure]:
    return [sanction for sanction in measures_in_force(measure.violation, *SANCTIONS) if sanction.pk > measure.pk]


def loose_ends(appeal: Appeal) -> list[LooseEnd]:
    paper = appeal.against
    if appeal.outcome != Outcome.REVERSED or not paper:
        return []
    violation = violation_behind(paper)
    if not violation:
        return []
    measure = violation.measures.filter(paper=paper).first()
    if measure:
        return list(_of_measure(violation, measure))
    ends: list[LooseEnd] = []
    for work in violation.abatements.all():
        if paper.pk in (work.paper_id, work.bill_paper_id):
            ends.extend(_levies_of(work))
            ends.extend(_collected_for(work))
    return ends


def _of_measure(violation: Violation, measure: Measure) -> Iterator[LooseEnd]:
    number = violation.number
    page = violation.get_absolute_url()
    if violation.questioned_on:
        label = f"Decide whether to dismiss violation {violation}, now that its {str(measure).lower()} is reversed"
        yield LooseEnd("violation", label, page, number, may_stand=True)
    for sanction in later_sanctions(measure):
        label = f"Decide whether to retract the {str(sanction).lower()} in {violation}"
        yield LooseEnd(f"sanction {sanction.pk}", label, page, number, may_stand=True)

    resting = work_resting_on(measure)
    for work in violation.abatements.order_by("id"):
        if work in resting:
            yield from _levies_of(work)
        is_charged = work.is_unsettled or work.was_drawn_for or (work.bill and work.bill.held > 0)
        if is_charged and (work in resting or violation.questioned_on):
            label = f"Decide whether the village's work under {violation} is still to be charged"
            yield LooseEnd(f"work {work.pk}", label, work.get_absolute_url(), number, may_stand=True)

    if violation.questioned_on and violation.state != State.DISMISSED:
        for citation in violation.citations.filter(state=CitationState.PENDING).order_by("id"):
            label = f"Ask the attorney whether citation {citation.number} should go on"
            yield LooseEnd(f"citation {citation.pk}", label, page, number, may_stand=True)


def _levies_of(work: Abatement) -> Iterator[LooseEnd]:
    for levy in work.levies.filter(removed=False).order_by("id"):
        label = f"Take {words.money(levy.entry.amount)} off the {levy.year} tax roll"
        yield LooseEnd(f"levy {levy.pk}", label, work.get_absolute_url(), work.violation.number)


def _collected_for(work: Abatement) -> Iterator[LooseEnd]:
    """Nothing may be kept, or owed, on a bill that the board has reversed."""
    if not work.bill:
        return
    page = work.get_absolute_url()
    number = work.violation.number
    if work.bill.held > 0:
        yield LooseEnd("refund", f"Refund what was paid for the work under {number}", page, number, step="intake")
    if work.was_drawn_for:
        yield LooseEnd(
            "draw", f"Undo the draw on the guarantee for the work under {number}", page, number, step="secure"
        )
    if work.bill.owed_today > 0:
        yield LooseEnd("waive", f"Waive what is owed for the work under {number}", page, number, step="intake")

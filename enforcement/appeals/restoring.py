"""Puts back what a reversal ended, when the board made no such reversal. It runs inside the correcting action.

Only the thing that was appealed is put back, and only while nothing has taken its place.
"""

from enforcement import events
from enforcement.appeals.effects import why_reversed
from enforcement.appeals.models import PERMIT_PAPERS, Appeal
from enforcement.measures.models import SANCTIONS, Measure
from enforcement.measures.models import State as MeasureState
from enforcement.violations.models import FOUNDED
from permits.changes.models import Change
from permits.changes.models import State as ChangeState
from permits.issued.models import Permit
from permits.issued.models import State as PermitState
from permits.screening.needs import latest_reviews
from records.act import Act
from records.papers.models import Paper, VoidMark

Restorable = Measure | Permit | Change


def restorable(appeal: Appeal) -> Restorable | None:
    """The notice, order or permit that this appeal's reversal ended, if it can be put back as it was."""
    paper = appeal.against
    if not paper or appeal.earlier_reversal:
        return None
    # The mark on its paper shows that this appeal ended it, and nothing else did.
    ended = Paper.objects.filter(project=appeal.project_id, void_mark__why__endswith=why_reversed(appeal))
    if paper.kind in PERMIT_PAPERS:
        permit = Permit.objects.filter(paper__in=ended, state=PermitState.REVERSED).first()
        if permit and latest_reviews(appeal.project)[permit.review.permit_kind] == permit.review:
            return permit  # type: ignore[no-any-return]
        return None
    if paper not in ended:
        return None
    measure: Measure | None = Measure.objects.filter(paper=paper, state=MeasureState.REVERSED).first()
    if measure:
        return measure if _has_its_place(measure) else None
    orders = Change.objects.filter(paper=paper, kind=Change.Kind.ORDER, state=ChangeState.WITHDRAWN)
    order: Change | None = orders.filter(permit__state__in=[PermitState.ACTIVE, PermitState.SUSPENDED]).first()
    return order


def _has_its_place(measure: Measure) -> bool:
    violation = measure.violation
    if violation.state not in FOUNDED or violation.measures.filter(kind=measure.kind, pk__gt=measure.pk).exists():
        return False
    permit = measure.permit
    if not permit:
        return True
    if measure.kind == Measure.Kind.SUSPENSION:
        return bool(permit.state == PermitState.ACTIVE)
    if measure.kind == Measure.Kind.REVOCATION:
        return permit.state in (PermitState.ACTIVE, PermitState.SUSPENDED)
    return not permit.closed_on


def named(row: Restorable) -> str:
    if isinstance(row, Permit):
        return f"Permit {row}"
    return f"“{row.paper}”"


def restore(act: Act, appeal: Appeal, row: Restorable) -> None:
    """Put it back in force, with its own paper, and with any letter that the reversal took out of the print queue."""
    assert row.paper
    row.undo_reversal()
    row.save()
    VoidMark.objects.filter(paper=row.paper).delete()
    row.paper.letters.filter(sent_at=None, dropped=False).update(cancelled=False)
    if isinstance(row, Permit):
        _apply_sanctions(row)
    elif isinstance(row, Measure) and row.kind in SANCTIONS and row.permit:
        _apply_sanctions(row.permit)
    act.record(events.RESTORED, number=appeal.number, what=named(row))


def _apply_sanctions(permit: Permit) -> None:
    in_force = Measure.objects.filter(permit=permit, state=MeasureState.STANDING)
    if in_force.filter(kind=Measure.Kind.REVOCATION).exists():
        permit.revoke()
    elif in_force.filter(kind=Measure.Kind.SUSPENSION).exists():
        permit.suspend()
    permit.save()

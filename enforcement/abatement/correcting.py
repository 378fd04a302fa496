"""Withdraws a bill for the village's work, or undoes the work's cancellation, where either was a mistake."""

from accounts.models import User
from enforcement import events, paper_kinds
from enforcement.abatement import preconditions
from enforcement.abatement.collecting import waive_the_rest
from enforcement.abatement.models import Abatement
from enforcement.appeals.models import Appeal, Outcome
from enforcement.letters import letter
from enforcement.parties import first_party
from enforcement.violations.models import FOUNDED
from records.moves import Move
from records.papers.issuing import notify_one, send_to, void
from records.village.models import Village


def _was_reversed(abatement: Abatement) -> str:
    papers = [pk for pk in (abatement.paper_id, abatement.bill_paper_id) if pk]
    appeal = Appeal.objects.filter(against__in=papers, outcome=Outcome.REVERSED).first()
    if appeal:
        return f"The board reversed this in appeal {appeal}."
    if abatement.violation.state not in FOUNDED:
        return "The violation was dismissed."
    return ""


def _can_withdraw_bill(abatement: Abatement) -> str:
    assert abatement.bill
    if abatement.bill.on_tax_roll:
        return "First take the charge off the tax roll."
    if abatement.was_drawn_for:
        return "First undo the draw on the guarantee."
    if abatement.bill.held > 0:
        return "First void or refund what was paid on the bill."
    return _was_reversed(abatement)


def _can_restore(abatement: Abatement) -> str:
    """Work that has cost something was done while it was authorized. Any other needs its grounds as of today."""
    obstacle = _was_reversed(abatement)
    if obstacle or abatement.account:
        return obstacle
    return preconditions.unmet(Village.objects.get(), abatement.violation, abatement.power)


WITHDRAW_BILL = Move[Abatement](
    "withdraw_work_bill",
    "Withdraw the bill, to correct or cancel it",
    ["enforce"],
    transition=Abatement.reopen_account,
    guard=_can_withdraw_bill,
)
RESTORE = Move[Abatement](
    "restore_work", "Undo the cancellation", ["enforce"], transition=Abatement.restore, guard=_can_restore
)


def withdraw_bill(abatement: Abatement, *, by: User, reason: str) -> None:
    """Void a bill and waive it in full. The costs can then be corrected and billed again, or the work cancelled."""
    with WITHDRAW_BILL.making(abatement, by=by) as act:
        bill = abatement.bill
        assert bill
        assert bill.debtor
        assert abatement.bill_paper
        text = f"The village has withdrawn “{abatement.bill_paper}”. Do not pay it. {reason}"
        waive_the_rest(act, bill, f"The bill was withdrawn: {reason}")
        void(abatement.bill_paper, f"It was withdrawn: {reason}")
        abatement.reopen_account()
        abatement.save()
        act.record(events.BILL_WITHDRAWN, number=abatement.violation.number, reason=reason)
        notify_one(act, bill.debtor, "Bill withdrawn", text)


def restore(abatement: Abatement, *, by: User, reason: str) -> None:
    """Undo a cancellation. The work keeps its costs and the day it was authorized, and the parties get a new letter."""
    with RESTORE.making(abatement, by=by) as act:
        violation = abatement.violation
        abatement.restore()
        to = first_party(violation.responsible)
        abatement.paper = letter(
            act, violation, paper_kinds.WORK_AUTHORIZED, "Village work authorized", to=to, abatement=abatement
        )
        abatement.save()
        act.record(events.WORK_RESTORED, paper=abatement.paper, number=violation.number, reason=reason)
        for party in violation.responsible:
            send_to(act, abatement.paper, party, f"This work is at your cost after all: {abatement.work}\n\n{reason}")

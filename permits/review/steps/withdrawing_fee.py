"""Taking back a fee in lieu that was agreed by mistake, or for the wrong amount."""

from accounts.models import User
from ordinances import words
from permits import events
from permits.applications import fees
from permits.follow_ups import bills, tasks
from permits.follow_ups.models import FollowUp
from permits.plans.models import Finding
from permits.review.models import Review
from permits.review.states import DECIDABLE
from permits.review.steps.base import ReviewPage
from records.access import CASHIER
from records.mail.outbox import tell_staff
from records.moves import Move
from records.papers.issuing import notify, void
from records.refusals import Refusal
from ui.forms import ReasonForm


def has_fee_in_lieu(review: Review) -> str:
    return "" if review.lieu_bill_id else "No fee in lieu has been agreed."


WITHDRAW_FEE = Move[Review](
    "withdraw_fee_in_lieu", "Withdraw the fee in lieu", steps=["review"], states=DECIDABLE, guard=has_fee_in_lieu
)


def withdraw_fee_in_lieu(review: Review, *, by: User, reason: str) -> None:
    """Cancel the fee and void its letter. Whatever was paid is owed back, and another fee can be agreed."""
    with WITHDRAW_FEE.making(review, by=by) as act:
        resting = [line for line in review.lines if line.finding and line.finding.kind == Finding.Kind.FEE_IN_LIEU]
        if resting:
            titles = words.listed(f"“{line.check.standard.title}”" for line in resting)
            raise Refusal(f"Your finding on {titles} rests on this fee. Make another finding first.")
        bill = review.lieu_bill
        assert bill
        fees.take_off(act, bill, bill.balance + bill.held, "The fee in lieu was withdrawn.")
        review.lieu_bill = None
        review.save()
        tasks.drop(review, FollowUp.Kind.LIEU)
        agreed = act.project.history.filter(code=events.FEE_IN_LIEU_AGREED.code, data__number=review.number)
        letter = agreed.latest("id").paper
        assert letter
        void(letter, f"The fee in lieu was withdrawn: {reason}")
        act.record(events.FEE_IN_LIEU_WITHDRAWN, number=review.number, reason=reason)

        subject = f"The fee in lieu for {review} is withdrawn"
        text = f"It is no longer owed: {reason}"
        if bill.overpaid:
            text += f"\n\n{words.money(bill.overpaid)} of it was paid, and is owed back."
            tell_staff(act, CASHIER.roles, subject, text)
            bills.query_overpayment(act, review, bill)
        notify(act, subject, text, about=review.number)


class WithdrawFee(ReviewPage):
    move = WITHDRAW_FEE
    action = withdraw_fee_in_lieu
    form_class = ReasonForm
    lead = "Its letter becomes void, and anything that was paid is owed back. You can then agree another amount."
    button = "Withdraw the fee"
    warning_button = True
    done = "The fee in lieu is withdrawn."
